"""``qgplatform backup FILE``: the database, the uploads and the keys, in one zip file."""

import argparse
import os
import sys
from pathlib import Path

import django

from questions.core.errors import UserError
from questions.formats.output import replacing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="the zip file to write, or - for standard output")


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    from qgplatform.operations.backup import write_backup

    if arguments.file == "-":
        gaps = write_backup(sys.stdout.buffer)
    else:
        with replacing(Path(arguments.file)) as file:
            os.fchmod(file.fileno(), 0o600)  # It holds the keys.
            gaps = write_backup(file)
            file.flush()
            os.fsync(file.fileno())
    if gaps:
        advice = "Run this with the web server's data folder and settings."
        raise UserError(" ".join(["The backup was written, but is not whole.", *gaps, advice]))
