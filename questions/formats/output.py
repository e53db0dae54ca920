"""The one way that a command writes its output: whole, or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copymode
from typing import BinaryIO
from uuid import uuid4

from questions.core.errors import UserError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only if the block ends well.

    Enter it before any long work, so that a path that cannot be written is reported at once.
    """
    if path.exists() and not path.is_file():
        raise UserError(f"{path} cannot be written: it is a folder or a device, not a file.")
    final = path.resolve()
    draft = final.with_name(f".{uuid4().hex}.part")
    try:
        file = draft.open("xb")
    except OSError as error:
        raise UserError(f"{path} cannot be written: {error.strerror}.") from error
    try:
        with file:
            if final.exists():
                copymode(final, draft)
            yield file
        draft.replace(final)
    except OSError as error:
        raise UserError(f"{path} was not written: {error}.") from error
    finally:
        draft.unlink(missing_ok=True)
