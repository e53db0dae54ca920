"""Putting a quiz into the Canvas module that its questions came from."""

from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel

from lti.canvas.client import Client
from lti.canvas.engine import Engine
from lti.canvas.routes import Route
from questions.core.question import Question


class Module(BaseModel):
    id: int
    name: str


class _ModuleItem(BaseModel):
    type: str
    content_id: int | None = None


def list_modules(client: Client, course_id: int) -> list[Module]:
    return client.read_all(Module, Route.MODULES, course_id)


def matching_module(modules: Sequence[Module], questions: Sequence[Question]) -> Module | None:
    """The module named like the innermost section that holds most of the questions.

    Names are all there is to go by: an export's identifiers are not the API's ids.
    """
    by_name = {_folded(module.name): module for module in modules}
    paths = [question.source.path for question in questions if question.source.path]
    counts = Counter(path[:depth] for path in paths for depth in range(1, len(path) + 1))
    holding_most = [section for section, count in counts.items() if 2 * count > len(paths)]
    names = (_folded(section[-1]) for section in sorted(holding_most, key=len, reverse=True))
    return next((by_name[name] for name in names if name in by_name), None)


def place_in_module(engine: Engine, quiz_id: int, module_id: int) -> bool:
    """Add the quiz unless it is there. Returns False if the module has been deleted."""
    client, course_id = engine.client, engine.course_id
    if all(module.id != module_id for module in list_modules(client, course_id)):
        return False
    item = _ModuleItem(type=engine.module_item_type, content_id=quiz_id)
    # Not `include[]=items`, which Canvas drops for a large module or a scoped key.
    if item not in client.read_all(_ModuleItem, Route.MODULE_ITEMS, course_id, module_id):
        body = {"module_item": item.model_dump()}
        client.read(_ModuleItem, Route.ADD_MODULE_ITEM, course_id, module_id, json=body)
    return True


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
