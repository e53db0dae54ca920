from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from questions.accounts import api
from questions.accounts.models import User


class Command(BaseCommand):
    help = "Print a new token for the REST API."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="whom it acts as; by default the first administrator")

    def handle(self, *args: Any, username: str | None, **options: Any) -> str:
        user = User.objects.filter(username__iexact=username).first() if username else api.site_owner()
        if user is None:
            raise CommandError(f"Nobody has the username “{username}”.")
        return api.create_token(user, "Made on the command line")[1]
