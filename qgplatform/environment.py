"""Reads the settings that come from environment variables and the data folder."""

import fcntl
import os
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from cryptography.fernet import Fernet
from platformdirs import user_data_path

from questions.core.errors import UserError

DEFAULT_PORT = 8000
KEY_FILES = {"QG_SECRET_KEY": "secret.key", "QG_ENCRYPTION_KEY": "encryption.key"}


def flag(variable: str) -> bool:
    value = os.environ.get(variable, "").lower()
    if value not in ("", "0", "false", "1", "true"):
        raise UserError(f"{variable} must be 1 or 0, not {value!r}.")
    return value in ("1", "true")


def retention_days() -> int | None:
    value = os.environ.get("QG_RETENTION_DAYS", "").strip()
    if value and not (value.isdecimal() and 30 <= int(value) <= 36500):
        raise UserError(f"QG_RETENTION_DAYS must be a number of days from 30 to 36500, not {value!r}.")
    return int(value) if value else None


def data_folder() -> Path:
    folder = Path(os.environ.get("QG_DATA_DIR") or user_data_path("qgplatform")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            f"The data folder {folder} cannot be made ({error.strerror}); set QG_DATA_DIR."
        ) from error
    if not os.access(folder, os.W_OK):
        raise UserError(f"The data folder {folder} cannot be written to; set QG_DATA_DIR.")
    return folder


@contextmanager
def sole_use_of(folder: Path) -> Iterator[None]:
    with (folder / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(f"QG Platform is already running with the data in {folder}.") from None
        yield


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}
    try:
        return dict(dj_database_url.parse(url))
    except ValueError:
        # The address is not repeated, since it holds a password.
        raise UserError(
            "DATABASE_URL must look like postgres://user:password@host/name, "
            "with any punctuation in the password percent-encoded."
        ) from None


def base_url() -> str:
    url = os.environ.get("QG_BASE_URL", "").rstrip("/") or f"http://localhost:{DEFAULT_PORT}"
    parts = urlsplit(url)
    if (
        parts.scheme not in ("http", "https")
        or not parts.hostname
        or url != f"{parts.scheme}://{parts.netloc}"
    ):
        raise UserError(f"QG_BASE_URL must look like https://questions.example.edu, with no path, not {url}.")
    return url


def key(variable: str, folder: Path, *, random_bytes: int = 32) -> str:
    """Return the key in the variable, else the one in its file, which is made on first use."""
    if given := os.environ.get(variable):
        return given
    file = folder / KEY_FILES[variable]
    if not file.exists():
        # A link appears whole or not at all and never replaces a file, so racing processes agree on one key.
        with NamedTemporaryFile(dir=folder) as draft, suppress(FileExistsError):
            draft.write(urlsafe_b64encode(os.urandom(random_bytes)))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    return file.read_text().strip()


def encryption_key(folder: Path) -> str:
    """A bad one is refused now, not when the first secret is stored."""
    # Fernet takes only the URL-safe alphabet, which openssl does not write.
    found = key("QG_ENCRYPTION_KEY", folder).translate(str.maketrans("+/", "-_"))
    try:
        Fernet(found)
    except ValueError:
        raise UserError(
            "QG_ENCRYPTION_KEY, or else encryption.key, must be 32 bytes in base64, "
            "as from “openssl rand -base64 32”."
        ) from None
    return found
