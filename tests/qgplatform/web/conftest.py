import pytest

from tests import factories


@pytest.fixture
def course(db):
    return factories.make_course()


@pytest.fixture
def instructor(client, course):
    """The course's instructor, whom ``client`` is signed in as."""
    user = factories.instructor_of(course)
    client.force_login(user)
    return user


@pytest.fixture
def quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
