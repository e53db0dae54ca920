"""``qgplatform web``: the web server and the sweep, for a site whose workers run apart."""

import argparse

from qgplatform.serving import site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    site.add_address_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    site.stop_cleanly_on_signals()
    site.serve_until_stopped(site.listen(arguments.host, arguments.port))
