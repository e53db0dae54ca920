"""``qgplatform link``: the way into a site that has no password yet."""

import argparse

import django
from django.conf import settings
from django.urls import reverse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    print(administrator_link())


def administrator_link() -> str:
    from questions.accounts import api as accounts

    token = accounts.make_sign_in_link(accounts.site_owner())
    # The whole site's URLs would import the admin, the API and LTI too.
    return f"{settings.BASE_URL}{reverse('link', urlconf='qgplatform.web.urls', args=[token])}"
