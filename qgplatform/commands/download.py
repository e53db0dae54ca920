"""``qgplatform download``: fetch the models ahead of time, as for a server that will be offline."""

import argparse

from huggingface_hub.constants import HF_HOME

from workers.runtime.catalogue import checkpoint, chosen_model, missing_models


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="more models, beside those that the site needs"
    )


def run(arguments: argparse.Namespace) -> None:
    # Unlike a worker, this does not ask whether they fit in memory: they may be meant for another machine.
    for name in *missing_models(chosen_model()), *arguments.names:
        checkpoint(name)
    print(f"The models are in {HF_HOME}")
