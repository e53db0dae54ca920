"""Read a cartridge: its modules in order, then whatever lies in no module."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from html import unescape

from questions.core.course import Course, Section, Tier
from questions.core.errors import UserError
from questions.core.question import Source
from questions.formats import qti
from questions.formats.builder import CourseBuilder
from questions.formats.cartridge.canvas import Settings, why_page_is_unseen
from questions.formats.cartridge.manifest import Item, Manifest, Resource, read_manifest
from questions.formats.documents.kinds import is_document, read_document, suffix_of, why_unread
from questions.formats.documents.outline import add_document, name_of, with_title
from questions.formats.errors import BrokenFile
from questions.formats.foreign import refuse_foreign_export
from questions.formats.logistics import UNPUBLISHED, strongest
from questions.formats.package import Package
from questions.formats.parsing import parse_html

_MANIFEST = "imsmanifest.xml"
_LINKS = {"imswl": "it is a link to a web page", "imsbasiclti": "it is a link to an external tool"}
_UNREAD_TYPES = _LINKS | {
    "imsdt": "it is a discussion or an announcement",
    "assignment": "it is an assignment",
}
_ATTACHMENTS = {".pdf", ".docx", ".pptx"}
_GRADED = "It is attached to a quiz or an assignment."
_FILE_LINK = re.compile(r"(?:\$|%24)IMS[-_]CC[-_]FILEBASE(?:\$|%24)/((?:(?!&quot;)[^\"?#<>])+)")
_QUIZ_EXPORT_TITLE = re.compile(r'QTI Quiz Export for course "(.*)"')


def recognises(package: Package) -> bool:
    return package.named(_MANIFEST) is not None


def read(package: Package) -> Course:
    manifest = read_manifest(package, package.named(_MANIFEST) or _MANIFEST)
    course = _Cartridge(package, manifest).read()
    if not (course.passages or course.questions):
        refuse_foreign_export(package)
    has_links = any(resource.type.startswith(tuple(_LINKS)) for resource in manifest.resources)
    has_content = any(resource.type == "webcontent" for resource in manifest.resources)
    if has_links and not (has_content or course.passages or course.questions):
        raise UserError(f"{package.name} holds only links, and not the pages or files that they lead to.")
    return course


class _Cartridge:
    def __init__(self, package: Package, manifest: Manifest) -> None:
        self._package = package
        self._manifest = manifest
        self._settings = Settings(package, manifest.file)
        self._builder = CourseBuilder(
            _QUIZ_EXPORT_TITLE.sub(r"\1", manifest.title) or package.title,
            "cartridge",
            has_typed_questions=True,
        )
        self._by_id = {resource.id: resource for resource in reversed(manifest.resources)}
        self._by_file = {resource.files[0]: resource for resource in manifest.resources if resource.files}
        self._listed = {item.resource for item in _all(manifest.items)}
        self._published = {item.resource for item in _all(manifest.items, self._settings.why_unseen)}
        self._done: set[str] = set()

    def read(self) -> Course:
        self._builder.objectives = {outcome.id: outcome for outcome in self._settings.outcomes()}
        self._add_items(self._manifest.items, None)
        for resource in self._manifest.resources:
            self._add_resource(resource, None)
        folder = posixpath.join(posixpath.dirname(self._manifest.file), "")
        for path in self._package.paths:
            if not path.startswith(folder):
                self._builder.skip(path, f"it lies outside the export in {folder}; upload it separately")
        self._builder.questions = qti.distinct(self._builder.questions)
        return self._builder.build()

    @cached_property
    def _no_module(self) -> Section:
        return self._builder.add_section(
            "Not in a module", Tier.MODULE, key=f"{self._builder.title}/no-module"
        )

    @cached_property
    def _attached_to_graded_work(self) -> set[str]:
        """Ids of the files that a quiz or an assignment links to, and that no module lists."""
        attached: set[str] = set()
        for resource in self._manifest.resources:
            is_graded = "qti" in resource.type or _is_assignment(resource)
            for file in resource.files:
                if file.lower().endswith(".qti") or (is_graded and suffix_of(file) in {".html", ".xml"}):
                    # A quiz that is broken is reported when its turn comes, and must not cost this file.
                    with suppress(BrokenFile):
                        attached.update(linked.id for linked in self._linked_files(self._package.text(file)))
        return attached

    def _add_items(self, items: Sequence[Item], parent: Section | None) -> None:
        for item in items:
            # An item with nothing in it is an empty module at the top, and a mere label below that.
            is_folder = bool(item.children) or not (parent or item.resource)
            home = self._add_folder(item, parent) if is_folder else parent
            is_draft = UNPUBLISHED in (self._settings.why_unseen(item.id), home.left_out if home else "")
            # A page that is in two modules is read where students see it.
            if item.resource in self._by_id and not (is_draft and item.resource in self._published):
                self._add_resource(self._by_id[item.resource], home, item)
            self._add_items(item.children, home)

    def _add_folder(self, item: Item, parent: Section | None) -> Section:
        is_unit = parent is None and any(child.children for child in item.children)
        is_module = parent is None or parent.tier is Tier.UNIT
        tier = Tier.UNIT if is_unit else Tier.MODULE if is_module else Tier.TOPIC
        return self._builder.add_section(
            item.title, tier, parent=parent, key=item.id, left_out=self._settings.why_unseen(item.id)
        )

    def _add_resource(self, resource: Resource, module: Section | None, item: Item | None = None) -> None:
        if not resource.files or resource.files[0] in self._done or resource.type == "variant":
            return
        file = resource.files[0]
        self._done.add(file)
        unread = next((why for kind, why in _UNREAD_TYPES.items() if resource.type.startswith(kind)), "")
        with self._builder.skipping_broken_files():
            if unread or _is_assignment(resource):
                self._builder.skip(file, unread or _UNREAD_TYPES["assignment"])
            elif "qti" in resource.type or file.lower().endswith(".qti"):
                self._add_quiz(resource, module, item)
            elif resource.type.startswith("associatedcontent") and suffix_of(file) in {".xml", ".txt"}:
                pass  # Settings that belong to the course or to another resource.
            elif is_document(self._package, file):
                self._add_document(resource, module, item)
            else:
                self._builder.skip(file, why_unread(file))
        # Moodle and Blackboard put a page's attachments, or a whole folder, in one resource.
        for other in resource.files[1:] if resource.type == "webcontent" else ():
            if suffix_of(other) in _ATTACHMENTS and other not in self._by_file:
                attached = replace(resource, id=f"{resource.id}/{name_of(other)}", files=(other,))
                self._add_resource(attached, module, item and replace(item, title=""))

    def _add_quiz(self, resource: Resource, module: Section | None, item: Item | None) -> None:
        # Canvas writes a quiz twice, and only the copy outside the standard has every kind of question.
        files = sorted(resource.files, key=lambda path: not path.lower().endswith(".qti"))
        self._done.update(files)
        file = next(
            (path for path in files if self._package.find(path) and qti.holds_qti(self._package, path)), None
        )
        if file is None:
            raise BrokenFile(files[0], "the quiz's questions are missing, or are not QTI 1.2")
        source = Source(path=(*module.path, item.title), section=module.key) if module and item else None
        self._builder.questions += qti.read_questions(self._package.xml(file), source)

    def _add_document(self, resource: Resource, module: Section | None, item: Item | None) -> None:
        file = resource.files[0]
        document = read_document(self._package, file)
        html = self._package.text(file) if suffix_of(file) in {".html", ".htm"} else ""
        names = (item.title if item else "", self._settings.names.get(resource.id), html and document.title)
        name = next(filter(None, names), file)
        left_out = strongest(
            self._settings.why_unseen(resource.id, file),
            self._settings.why_unseen(item.id) if item else "",
            why_page_is_unseen(parse_html(html)),
            "It is for instructors only." if resource.is_for_instructors else "",
            _GRADED if not item and resource.id in self._attached_to_graded_work else "",
        )
        add_document(
            self._builder,
            document if html else with_title(document),
            file,
            title=name_of(name) if suffix_of(name) == suffix_of(file) else name,
            parent=module or (self._no_module if document.has_prose and not item else None),
            key=resource.id,
            left_out=left_out,
            whole=bool(html),
        )
        # A module's slides are as often linked from one of its pages as listed in it.
        if module and item:
            for linked in self._linked_files(html):
                self._add_resource(linked, module, replace(item, title=""))

    def _linked_files(self, html: str) -> Iterator[Resource]:
        """The files that a page links to, but for those that have a place in a module already."""
        for link in _FILE_LINK.findall(html):
            path = self._package.find(f"web_resources/{unescape(link)}", beside=self._manifest.file)
            if path in self._by_file and self._by_file[path].id not in self._listed:
                yield self._by_file[path]


def _is_assignment(resource: Resource) -> bool:
    return resource.type.startswith("assignment") or any(
        path.endswith("assignment_settings.xml") for path in resource.files
    )


def _all(items: Sequence[Item], passing_over: Callable[[str], str] = lambda id: "") -> Iterator[Item]:
    for item in items:
        if not passing_over(item.id):
            yield item
            yield from _all(item.children, passing_over)
