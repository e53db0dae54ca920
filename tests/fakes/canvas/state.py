"""What a Canvas holds. Tests read and change these objects as a teacher or a student would."""

from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

import lxml.html

new_id = count(1001).__next__


@dataclass
class User:
    name: str
    id: int = field(default_factory=new_id)


@dataclass
class Page:
    title: str
    body: str
    published: bool = True
    id: int = field(default_factory=new_id)


@dataclass
class File:
    name: str
    content: bytes
    hidden: bool = False
    id: int = field(default_factory=new_id)


@dataclass
class Module:
    name: str
    items: list = field(default_factory=list)
    """Pairs of a module item type and the id of what it points at."""
    published: bool = True
    id: int = field(default_factory=new_id)


@dataclass
class Quiz:
    engine: str
    settings: dict
    questions: list = field(default_factory=list)
    """In order, each as the API returns it."""
    published: bool = False
    taken: bool = False
    snapshot: list = field(default_factory=list)
    id: int = field(default_factory=new_id)

    def set_published(self, published):
        if published and not self.published:
            self.press_save()
        self.published = published

    def press_save(self):
        self.snapshot = deepcopy(self.questions)

    @property
    def graded(self):
        if self.engine == "classic":
            return self.settings["quiz_type"] == "assignment"
        return not self.settings["omit_from_final_grade"]

    def stems(self):
        return _stems(self.questions)

    def stems_for_students(self):
        """Classic Quizzes serves the snapshot taken at publishing; New Quizzes serves the items."""
        if not self.published:
            return []
        return _stems(self.snapshot if self.engine == "classic" else self.questions)

    def edit_stem(self, index, html):
        question = self.questions[index]
        if self.engine == "classic":
            question["question_text"] = html
        else:
            question["entry"]["item_body"] = html


def _stems(questions):
    bodies = [each["entry"]["item_body"] if "entry" in each else each["question_text"] for each in questions]
    return [lxml.html.fragment_fromstring(body, create_parent=True).text_content().strip() for body in bodies]


@dataclass
class Course:
    name: str
    teachers: list
    modules: dict = field(default_factory=dict)
    pages: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    outcomes: list = field(default_factory=list)
    quizzes: dict = field(default_factory=dict)
    id: int = field(default_factory=new_id)

    def module(self, name):
        """The module of that name, added if it is not there."""
        known = [module for module in self.modules.values() if module.name == name]
        return known[0] if known else self._add(self.modules, Module(name))

    def add_page(self, title, body, *, module=None, published=True):
        return self._add(self.pages, Page(title, body, published), module, "Page")

    def add_file(self, name, content, *, module=None, hidden=False):
        return self._add(self.files, File(name, content, hidden), module, "File")

    def add_quiz(self, engine, settings):
        return self._add(self.quizzes, Quiz(engine, settings))

    def only_quiz(self):
        (quiz,) = self.quizzes.values()
        return quiz

    def _add(self, table, thing, module=None, item_type=None):
        table[thing.id] = thing
        if module:
            self.module(module).items.append((item_type, thing.id))
        return thing

    def copy(self, name):
        """Canvas's course copy: the same content under new ids, and no submissions."""
        copy, new_ids = deepcopy(self), {}
        copy.name, copy.id, copy.teachers = name, new_id(), list(self.teachers)
        for table in (copy.modules, copy.pages, copy.files, copy.quizzes):
            for old_id in list(table):
                thing = table.pop(old_id)
                thing.id = new_ids[old_id] = new_id()
                table[thing.id] = thing
        for module in copy.modules.values():
            module.items = [(item_type, new_ids[old_id]) for item_type, old_id in module.items]
        for quiz in copy.quizzes.values():
            quiz.taken = False
            for question in quiz.questions:
                question["id"] = type(question["id"])(new_id())
        return copy
