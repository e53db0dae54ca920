"""``qgplatform restore FILE``: bring a backup back, on the same kind of database or the other."""

import argparse
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

import django
from django.conf import settings

from qgplatform.environment import sole_use_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=argparse.FileType("rb"), help="the backup, or - for standard input")
    parser.add_argument("--replace", action="store_true", help="delete what the site holds now")


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    from qgplatform.operations.restore import restore_backup

    with sole_use_of(settings.DATA_DIR), _seekable(arguments.file) as source:
        restore_backup(source, name=arguments.file.name, replace=arguments.replace)
    print("Restored. Start the site, then run “qgplatform doctor”.", file=sys.stderr)


@contextmanager
def _seekable(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """A zip file's index is at its end, so a pipe has to be stored first."""
    with file, TemporaryFile() as copy:
        if not file.seekable():
            shutil.copyfileobj(file, copy)
        yield file if file.seekable() else copy
