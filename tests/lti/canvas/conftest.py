import pytest

from lti.canvas.models import EngineName
from tests.fakes.canvas.fixtures import canvas, school  # noqa: F401


@pytest.fixture(params=list(EngineName))
def engine(request):
    return request.param
