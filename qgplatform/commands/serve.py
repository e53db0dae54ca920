"""``qgplatform serve``: the whole site on one computer."""

import argparse
import sys

from django.conf import settings
from django.core.management import call_command

from qgplatform.commands.link import administrator_link
from qgplatform.environment import sole_use_of
from qgplatform.serving import site
from workers.runtime.catalogue import chosen_model, fetch_models


def add_arguments(parser: argparse.ArgumentParser) -> None:
    site.add_address_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    with site.listen(arguments.host, arguments.port) as listener, sole_use_of(settings.DATA_DIR):
        # These define models, so they can be imported only once Django is set up.
        from qgplatform.serving.supervisor import workers_running
        from questions.jobs.bell import prepare_broker

        print(f"Starting, with the data in {settings.DATA_DIR}", file=sys.stderr)
        call_command("migrate", interactive=False, verbosity=0)
        fetch_models(chosen_model())
        prepare_broker()
        link = administrator_link()
        site.stop_cleanly_on_signals()
        with workers_running():
            print(f"\nQG Platform is running. Sign in with this link, which works once:\n\n    {link}\n")
            print("Ctrl-C stops it.", flush=True)
            site.serve_until_stopped(listener)
