"""Read an OpenStax book: a collection that lists CNXML modules."""

import posixpath
from dataclasses import replace

from questions.core.course import Course, Section, Tier
from questions.core.question import Source
from questions.formats.builder import CourseBuilder
from questions.formats.openstax.module import read_module
from questions.formats.package import Package
from questions.formats.parsing import Element, text_of


def recognises(package: Package) -> bool:
    return bool(package.with_suffix(".cnxml"))


def read(package: Package) -> Course:
    book = _Book(package)
    collections = _collections(package, book.builder)
    for file in collections:
        if book.is_read:
            book.builder.skip(file, "it is another book of the same bundle")
            continue
        with book.builder.skipping_broken_files():
            book.add_collection(file)
    book.add_the_rest()
    return book.builder.build()


def _collections(package: Package, builder: CourseBuilder) -> list[str]:
    """The collection files, in the order that a bundle's list of books gives."""
    listed = []
    if books := package.named("books.xml"):
        with builder.skipping_broken_files():
            listed = [
                package.find(book.get("href", ""), beside=books) for book in package.xml(books).iter("book")
            ]
    return list(dict.fromkeys([*filter(None, listed), *package.with_suffix("collection.xml")]))


class _Book:
    def __init__(self, package: Package) -> None:
        self.builder = CourseBuilder(package.title, "openstax")
        self.is_read = False
        self._package = package
        self._files: dict[str, str] = {}
        for file in package.with_suffix(".cnxml"):
            self._files.setdefault(_module_id(file), file)
        self._unread = dict(self._files)

    def add_collection(self, file: str) -> None:
        root = self._package.xml(file)
        self.builder.title = text_of(root.find("metadata/title")) or self.builder.title
        self._add_children(root, None, file)
        self.is_read = True

    def add_the_rest(self) -> None:
        """With no collection to order them, the modules are the book."""
        for id, file in list(self._unread.items()):
            if self.is_read:
                self.builder.skip(file, "it is not in the book's table of contents")
            else:
                self._add_module(id, None)

    def _add_children(self, collection: Element, parent: Section | None, file: str) -> None:
        for child in collection.iterfind("content/*"):
            id = child.get("document", "")
            if child.tag == "subcollection":
                tier = Tier.MODULE if child.find(".//subcollection") is None else Tier.UNIT
                section = self.builder.add_section(text_of(child.find("title")), tier, parent=parent)
                self._add_children(child, section, file)
            elif id in self._unread:
                self._add_module(id, parent)
            elif id not in self._files:
                self.builder.skip(file, f'it lists "{id}", which is not in the package')

    def _add_module(self, id: str, parent: Section | None) -> None:
        file = self._unread.pop(id)
        with self.builder.skipping_broken_files():
            module = read_module(id, self._package.xml(file))
            objectives = {objective.id: objective for objective in module.objectives}
            self.builder.objectives |= objectives
            section = self.builder.add_section(
                module.title,
                Tier.TOPIC,
                parent=parent,
                key=id,
                objectives=objectives,
                file=file,
                blocks=module.blocks,
                media=module.media,
            )
            source = Source(path=section.path, section=section.key)
            self.builder.questions += [replace(question, source=source) for question in module.questions]


def _module_id(file: str) -> str:
    """A module is ``<id>/index.cnxml``, or a lone file."""
    folder, name = posixpath.split(file)
    return (
        posixpath.basename(folder) if folder and name.lower().startswith("index") else name.rpartition(".")[0]
    )
