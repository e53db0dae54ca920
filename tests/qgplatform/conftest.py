from copy import deepcopy

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.test import override_settings
from requests import Session

from lti.outbound import LmsError
from tests.qgplatform.world import World


@pytest.fixture(scope="module")
def _worlds(django_db_setup, django_db_blocker, tmp_path_factory):
    with (
        django_db_blocker.unblock(),
        override_settings(MEDIA_ROOT=tmp_path_factory.mktemp("world")),
        transaction.atomic(),
    ):
        yield World("-qqours"), World("-zztheirs")
        transaction.set_rollback(True)


@pytest.fixture
def worlds(_worlds, db, no_network):
    """Two courses that have nothing in common. Built once a module; each test runs in a savepoint."""
    ours, theirs = deepcopy(_worlds)
    for world in (ours, theirs):
        default_storage.save(world.upload.file.name, ContentFile(world.mark.encode()))
    return ours, theirs


@pytest.fixture
def no_network(monkeypatch):
    """Every LMS is away, and no name is even looked up."""

    def refuse(*_, **__):
        raise LmsError("The LMS could not be reached.")

    monkeypatch.setattr(Session, "request", refuse)
    monkeypatch.setattr(Session, "send", refuse)
