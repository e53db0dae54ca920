import pytest
from rest_framework.test import APIClient

from questions.accounts import api as accounts


@pytest.fixture
def client_for(db):
    """Makes a client that sends JSON with a real token of this user's."""

    def make(user):
        client = APIClient()
        client.default_format = "json"
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {accounts.create_token(user, 'test')[1]}")
        return client

    return make
