import pytest
from django.contrib.sessions.backends import db

from qgplatform.web.sessions import SessionStore


@pytest.mark.django_db
def test_a_session_stored_by_django_is_read_until_it_ends():
    stored = db.SessionStore()
    stored["who"] = 1
    stored.save()
    assert SessionStore(stored.session_key)["who"] == 1
    stored.set_expiry(-1)
    stored.save()
    ended = SessionStore(stored.session_key)
    assert (ended.load(), ended.session_key) == ({}, None)
