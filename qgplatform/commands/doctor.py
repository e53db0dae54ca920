"""``qgplatform doctor``: check the server and its LMS registrations, and say what to mend."""

import argparse
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

import django

from questions.core.errors import UserError

if TYPE_CHECKING:
    from lti.doctor import Finding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", nargs="?", default="", help="check only registrations with this in their name"
    )


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    from lti import doctor
    from lti.models import Registration
    from qgplatform.operations import checkup

    failures = _report("Disks", checkup.check_disks())
    if _report("Database", checkup.check_database()):
        sys.exit("The other checks have to wait until that is mended.")
    registrations = Registration.objects.filter(name__icontains=arguments.name)
    if arguments.name and not registrations:
        raise UserError(f"No registration has “{arguments.name}” in its name.")
    failures += _report("This site", [*checkup.check_server(), *doctor.check_site()])
    for registration in registrations:
        failures += _report(registration.name, doctor.check_registration(registration))
    if failures:
        sys.exit(f"Checks failed: {failures}.")


def _report(heading: str, findings: Iterable["Finding"]) -> int:
    """Returns how many are failures."""
    print(heading, flush=True)
    failures = 0
    for finding in findings:
        print(f"  {finding.status:<5} {finding.text}", flush=True)
        failures += finding.status.name == "FAIL"
    return failures
