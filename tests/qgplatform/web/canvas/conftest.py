from tests.fakes.canvas.fixtures import canvas, school  # noqa: F401
