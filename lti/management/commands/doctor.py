from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from lti import doctor
from lti.models import Registration


class Command(BaseCommand):
    help = "Check this site and its LMS registrations, and say what to mend."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "name", nargs="?", default="", help="check only registrations with this in their name"
        )

    def handle(self, *arguments: Any, name: str, **options: Any) -> None:
        registrations = Registration.objects.filter(name__icontains=name)
        if name and not registrations:
            raise CommandError(f"No registration has “{name}” in its name.", returncode=2)
        failures = self._report("This site", doctor.check_site())
        for registration in registrations:
            failures += self._report(registration.name, doctor.check_registration(registration))
        if failures:
            raise CommandError(f"Checks failed: {failures}.")

    def _report(self, heading: str, findings: Iterable[doctor.Finding]) -> int:
        self.stdout.write(heading)
        failures = 0
        for finding in findings:
            self.stdout.write(f"  {finding.status:<5} {finding.text}")
            failures += finding.status == doctor.Status.FAIL
        return failures
