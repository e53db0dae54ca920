import pytest

from tests import factories
from tests.practising import open_class


@pytest.fixture
def course(db):
    return factories.make_course()


@pytest.fixture
def instructor(course):
    return factories.instructor_of(course)


@pytest.fixture
def course_class(course):
    return open_class(course)
