"""Read every file of an OLI package. Resources refer to one another by id, never by path."""

from dataclasses import dataclass, field

from questions.core.course import Medium, Objective, Skill, Skipped
from questions.formats.errors import BrokenFile
from questions.formats.markup import Block, media_in, to_blocks
from questions.formats.oli.assessments import AssessedQuestion, read_questions
from questions.formats.oli.content import rewrite_as_html
from questions.formats.package import Package
from questions.formats.parsing import Element, text_of

_UNREAD_KINDS = {
    "feedback": "it is a survey",
    **dict.fromkeys(
        ("embed_activity", "linked_activity", "ctat"), "it is an interactive activity with no text"
    ),
}


@dataclass(frozen=True, slots=True)
class Page:
    id: str
    file: str
    title: str
    objectives: list[str]
    blocks: list[Block]
    media: tuple[Medium, ...]
    references: list[str]
    """The ids of the assessments that it embeds and the pages that it links to."""
    links: list[str]
    """The addresses of its links, some of which are attached documents."""


@dataclass(frozen=True, slots=True)
class Assessment:
    id: str
    questions: list[AssessedQuestion]
    pools: list[str]


@dataclass(slots=True)
class Resources:
    title: str = ""
    pages: dict[str, Page] = field(default_factory=dict)
    assessments: list[Assessment] = field(default_factory=list)
    organizations: dict[str, Element] = field(default_factory=dict)
    """By file."""
    ids: set[str] = field(default_factory=set)
    skipped: list[Skipped] = field(default_factory=list)
    _objectives: dict[str, str] = field(default_factory=dict)
    _skills: dict[str, str] = field(default_factory=dict)
    _skills_of: dict[str, list[str]] = field(default_factory=dict)

    @property
    def objectives(self) -> dict[str, Objective]:
        return {
            id: Objective(id, text, self._skills_for(id)) for id, text in self._objectives.items() if text
        }

    def add(self, file: str, root: Element) -> None:
        id = root.get("id", "").strip() or _stem(file)
        root.set("id", id)
        self.ids.add(id)
        match root.tag:
            case "package":
                self.title = text_of(root.find("title"))
            case "organization":
                self.organizations[file] = root
            case "workbook_page":
                self._add_objectives(root)
                self._add_page(id, file, root)
            case "assessment" | "pool":
                pools = _references(root, "pool_ref")
                self.assessments.append(Assessment(id, list(read_questions(root)), pools))
            case "objectives":
                self._add_objectives(root)
            case "skills" | "skills_model":
                self._skills |= {skill.get("id", ""): text_of(skill) for skill in root.iter("skill")}
            case tag:
                reason = _UNREAD_KINDS.get(
                    str(tag), "it is not a page, an assessment or a list of objectives"
                )
                self.skipped.append(Skipped(file, reason))

    def _add_page(self, id: str, file: str, root: Element) -> None:
        if id in self.pages:
            self.skipped.append(Skipped(file, f"it has the same id as {self.pages[id].file}"))
            return
        title = text_of(root.find("head/title")) or _stem(file)
        objectives = _references(root, "objref") + [goal.get("id", "") for goal in root.iter("objective")]
        references = _references(root, "inline", "activity", "activity_link")
        links = [link.get("href", "") for link in root.iter("link")]
        media = media_in(root)
        rewrite_as_html(root)
        self.pages[id] = Page(id, file, title, objectives, to_blocks(root), media, references, links)

    def _add_objectives(self, root: Element) -> None:
        self._objectives |= {goal.get("id", ""): text_of(goal) for goal in root.iter("objective")}
        for link in root.iter("objective_skills"):
            self._skills_of.setdefault(link.get("idref", ""), []).extend(_references(link, "skillref"))

    def _skills_for(self, objective: str) -> tuple[Skill, ...]:
        ids = dict.fromkeys(self._skills_of.get(objective, ()))
        return tuple(Skill(id, self._skills[id]) for id in ids if id in self._skills)


def read_resources(package: Package) -> Resources:
    resources = Resources()
    for file in package.with_suffix(".xml"):
        if "webcontent" in file.lower().split("/"):
            continue
        try:
            resources.add(file, package.xml(file))
        except BrokenFile as error:
            resources.ids.add(_stem(file))
            resources.skipped.append(error.skipped)
    return resources


def _references(root: Element, *tags: str) -> list[str]:
    return [element.get("idref", "") for element in root.iter(*tags)]


def _stem(file: str) -> str:
    """OLI names each file after its resource's id."""
    return file.rpartition("/")[2].rpartition(".")[0]
