"""Read an OLI package: place its pages by its organization, or by its folders where it has none."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from questions.core.course import Course, Section, Tier
from questions.core.question import Question, Source
from questions.formats.builder import CourseBuilder
from questions.formats.documents.kinds import read_document
from questions.formats.documents.outline import add_document, name_of, with_title
from questions.formats.errors import BrokenFile
from questions.formats.logistics import logistics_reason
from questions.formats.oli.resources import Page, Resources, read_resources
from questions.formats.package import Package
from questions.formats.parsing import Element, text_of

_TIERS = {"unit": Tier.UNIT, "module": Tier.MODULE, "section": Tier.TOPIC}
_FOLDER_NUMBERING = re.compile(r"[um]?\d+[a-z]?", re.IGNORECASE)
_FILES_TO_SNIFF = 20


def recognises(package: Package) -> bool:
    files = package.with_suffix(".xml")
    if any("x-oli-" in file.lower() for file in files):
        return True
    for file in files[:_FILES_TO_SNIFF]:
        with suppress(BrokenFile):
            if re.search(
                r"<workbook_page\b|//DTD Content (?:Package|Organization)", package.text(file)[:2000]
            ):
                return True
    return False


def read(package: Package) -> Course:
    resources = read_resources(package)
    builder = CourseBuilder(resources.title or package.title, "oli")
    builder.objectives = resources.objectives
    builder.skipped += resources.skipped
    outline = _Outline(builder, resources, package)
    if file := _choose_organization(resources):
        outline.follow_organization(file)
    else:
        outline.follow_folders()
    for other in resources.organizations:
        if other != file:
            builder.skip(other, f"the outline comes from {file}" if file else "it lists none of the pages")
    for document in outline.unread_documents:
        builder.skip(document, "no page of the course links to it")
    builder.questions += _placed_questions(resources, outline.homes)
    return builder.build()


def _choose_organization(resources: Resources) -> str | None:
    """The one called "default", else the one that lists the most pages."""
    listed = {
        file: sum(reference.get("idref") in resources.pages for reference in root.iter("resourceref"))
        for file, root in resources.organizations.items()
    }
    usable = (file for file, pages in listed.items() if pages)
    return max(usable, key=lambda file: ("default" in file.lower().split("/"), listed[file]), default=None)


class _Outline:
    def __init__(self, builder: CourseBuilder, resources: Resources, package: Package) -> None:
        self._builder = builder
        self._resources = resources
        self._package = package
        self.unread_documents = dict.fromkeys(package.with_suffix(".pdf", ".docx", ".pptx"))
        self._unplaced = dict(resources.pages)
        self._listed: set[str | None] = set()
        self.homes: dict[str, Section] = {}
        """The section in which each assessment is met first."""

    def follow_organization(self, file: str) -> None:
        root = self._resources.organizations[file]
        self._listed = {reference.get("idref") for reference in root.iter("resourceref")}
        self._add_children(root, None, file)
        for page in list(self._unplaced.values()):
            if page.blocks:
                self._add_page(page, self._builder.unlisted)
            else:
                self._builder.skip(page.file, "it has no text, and is not in the course's organization")

    def follow_folders(self) -> None:
        sections: dict[tuple[str, ...], Section] = {}
        for page in self._resources.pages.values():
            folders, parent = _outline_folders(page.file), None
            for depth, tier in enumerate((Tier.UNIT, Tier.MODULE)[: len(folders)], start=1):
                if (place := folders[:depth]) not in sections:
                    title, key = _folder_title(place[-1]), "/".join(place)
                    sections[place] = self._builder.add_section(title, tier, parent=parent, key=key)
                parent = sections[place]
            self._add_page(page, parent, logistics_reason(page.file))

    def _add_children(self, element: Element, parent: Section | None, file: str, left_out: str = "") -> None:
        for child in element:
            if tier := _TIERS.get(str(child.tag)):
                title, key = text_of(child.find("title")), child.get("id", "")
                section = self._builder.add_section(title, tier, parent=parent, key=key, left_out=left_out)
                self._add_children(child, section, file)
            elif child.tag == "resourceref":
                self._add_item(child.get("idref", ""), parent, file, left_out)
            else:
                is_private = child.get("audience") == "instructor"
                self._add_children(child, parent, file, "It is for instructors." if is_private else left_out)

    def _add_item(self, id: str, parent: Section | None, file: str, left_out: str) -> None:
        if id in self._unplaced:
            page = self._unplaced[id]
            self._add_page(page, parent, left_out)
            # Students reach these through the page, though the organization does not list them.
            for linked in page.references:
                if linked in self._unplaced and linked not in self._listed:
                    self._add_page(self._unplaced[linked], parent, left_out)
        elif id not in self._resources.ids:
            self._builder.skip(file, f'it lists "{id}", which is not in the package')
        elif parent:
            self.homes.setdefault(id, parent)

    def _add_page(self, page: Page, parent: Section | None, left_out: str = "") -> None:
        del self._unplaced[page.id]
        section = self._builder.add_section(
            page.title,
            Tier.TOPIC,
            parent=parent,
            key=page.id,
            objectives=page.objectives,
            file=page.file,
            left_out=left_out,
            blocks=page.blocks,
            media=page.media,
        )
        for id in page.references:
            self.homes.setdefault(id, section)
        for link in page.links:
            file = self._package.find(link.partition("#")[0], beside=page.file)
            if file and file in self.unread_documents:
                self._add_document(file, section)

    def _add_document(self, file: str, page: Section) -> None:
        del self.unread_documents[file]
        with self._builder.skipping_broken_files():
            document = with_title(read_document(self._package, file))
            add_document(self._builder, document, file, title=document.title or name_of(file), parent=page)


def _outline_folders(file: str) -> tuple[str, ...]:
    """The folders between "content" and the one named for the kind of resource."""
    folders = list(takewhile(lambda name: not name.lower().startswith("x-"), file.split("/")[:-1]))
    return tuple(folders[folders.index("content") + 1 :] if "content" in folders else folders)


def _folder_title(folder: str) -> str:
    """Turn "_u2_levels_of_org" into "Levels of org"."""
    words = (word for word in re.split(r"[_\s-]+", folder) if word and not _FOLDER_NUMBERING.fullmatch(word))
    title = " ".join(words) or folder
    return title[0].upper() + title[1:]


def _placed_questions(resources: Resources, homes: dict[str, Section]) -> Iterator[Question]:
    """Every question, listed or not, with the section and the objective that it belongs to."""
    objective_of = {skill.id: goal.id for goal in resources.objectives.values() for skill in goal.skills}
    for assessment in resources.assessments:
        if assessment.id in homes:
            homes |= {pool: homes[assessment.id] for pool in assessment.pools if pool not in homes}
    for assessment in resources.assessments:
        home = homes.get(assessment.id)
        source = Source(path=home.path, section=home.key) if home else Source()
        for assessed in assessment.questions:
            objective = next(filter(None, map(objective_of.get, assessed.skills)), None)
            yield replace(assessed.question, source=source, objective=objective)
