"""The ``qgplatform`` command. It imports only the command asked for, so that each starts quickly."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from questions.core.errors import UserError

COMMANDS = {
    "serve": "start the site and its workers",
    "outline": "show what is read from a course",
    "generate": "write questions for a course",
    "score": "check and score a file of questions",
    "train": "train one of the two papers' models",
    "export": "turn a file of questions into a quiz for an LMS",
    "web": "run the web server alone",
    "worker": "run one worker alone",
    "link": "print a one-time sign-in link for the administrator",
    "doctor": "check the site, and say what to mend",
    "backup": "write the database, uploads and keys to one file",
    "restore": "bring a backup back, on SQLite or PostgreSQL",
    "download": "fetch the models ahead of time",
}
"""Each is a module in ``qgplatform.commands`` with ``add_arguments(parser)`` and ``run(arguments)``."""


def main(argv: Sequence[str] | None = None) -> int:
    name, *rest = (sys.argv[1:] if argv is None else argv) or ["--help"]
    os.environ["DJANGO_SETTINGS_MODULE"] = "qgplatform.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        if name in ("-h", "--help"):
            print(_usage())
        elif name in COMMANDS:
            _run(name, rest)
        else:
            from django.core.management import execute_from_command_line

            execute_from_command_line(["qgplatform", name, *rest])
        sys.stdout.flush()
    except UserError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except Exception as error:
        from django.db import OperationalError  # Some commands have no other use for Django.

        if not isinstance(error, OperationalError):
            raise
        reason = str(error).partition("\n")[0]
        print(
            f"The database cannot be used ({reason}); “qgplatform doctor” says what to mend.", file=sys.stderr
        )
        return 1
    return 0


def _run(name: str, arguments: Sequence[str]) -> None:
    command = import_module(f"qgplatform.commands.{name}")
    parser = argparse.ArgumentParser(prog=f"qgplatform {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    command.run(parser.parse_args(arguments))


def _usage() -> str:
    rows = {**COMMANDS, "help": "list Django's own commands, which work here too"}
    table = "\n".join(f"  {name:<10}{summary}" for name, summary in rows.items())
    return f"usage: qgplatform COMMAND [--help]\n\n{table}"
