"""A fake Canvas: a real HTTP server on loopback with the OAuth and REST behaviour of the real one.

with FakeCanvas() as canvas:
    course = canvas.add_course("Biology", modules=["Cells"])
    register(canvas)  # from tests.fakes.canvas.setup: what an admin enters in Django admin
    ...
    assert course.only_quiz().stems() == ["Which organelle makes most of a cell's ATP?"]
"""

from tests.fakes.canvas.server import FakeCanvas

__all__ = ["FakeCanvas"]
