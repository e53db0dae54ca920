"""Read an OLI Torus export: one JSON file for each resource, ordered by ``_hierarchy.json``."""

from dataclasses import replace

from questions.core.course import Course, Objective, Section, Skill, Tier
from questions.core.question import Source
from questions.formats.builder import CourseBuilder
from questions.formats.markup import media_in, to_blocks
from questions.formats.package import Package
from questions.formats.torus import resources
from questions.formats.torus.activities import read_questions, screen_prose
from questions.formats.torus.content import activity_ids, to_html

_CONTAINER_TIERS = (Tier.UNIT, Tier.MODULE, Tier.TOPIC)


def recognises(package: Package) -> bool:
    return package.named("_project.json") is not None or package.named("_hierarchy.json") is not None


def read(package: Package) -> Course:
    project = _Project(CourseBuilder(package.title, "torus"))
    for file in package.with_suffix(".json"):
        with project.builder.skipping_broken_files():
            project.add(file, resources.read_resource(package, file))
    return project.build()


class _Project:
    def __init__(self, builder: CourseBuilder) -> None:
        self.builder = builder
        self._hierarchy: tuple[str, resources.Hierarchy] | None = None
        self._objectives: dict[str, resources.Objective] = {}
        self._pages: dict[str, tuple[str, resources.Page]] = {}
        self._activities: dict[str, resources.Activity] = {}
        self._placed: set[str] = set()
        self._homes: dict[str, Section] = {}

    def add(self, file: str, resource: resources.Resource | None) -> None:
        match resource:
            case resources.Manifest():
                self.builder.title = " ".join(resource.title.split()) or self.builder.title
            case resources.Hierarchy():
                self._hierarchy = file, resource
            case resources.Objective():
                self._objectives[resource.id] = resource
            case resources.Page():
                self._pages[resource.id] = file, resource
            case resources.Activity():
                self._activities[resource.id] = resource

    def build(self) -> Course:
        self._add_objectives()
        if self._hierarchy:
            file, hierarchy = self._hierarchy
            self._add_nodes(hierarchy.children, None, file)
        for id in self._pages:
            if id not in self._placed:
                self._add_page(id, self.builder.unlisted if self._hierarchy else None)
        for activity in self._activities.values():
            home = self._homes.get(activity.id)
            source = Source(path=home.path, section=home.key) if home else Source()
            objective = next(iter(self._objectives_of(activity)), None)
            questions = read_questions(activity)
            self.builder.questions += [
                replace(each, source=source, objective=objective) for each in questions
            ]
        return self.builder.build()

    def _add_objectives(self) -> None:
        """Pages and activities may name a sub-objective, so it is an objective as well as a skill."""
        for id, objective in self._objectives.items():
            children = (self._objectives.get(child) for child in objective.objectives or objective.children)
            skills = tuple(Skill(child.id, child.title) for child in children if child)
            self.builder.objectives[id] = Objective(id, objective.title, skills)

    def _add_nodes(self, nodes: list[resources.Node], parent: Section | None, file: str) -> None:
        for node in nodes:
            if node.type == "container":
                tier = _CONTAINER_TIERS[min(len(parent.path) if parent else 0, 2)]
                section = self.builder.add_section(node.title, tier, parent=parent, key=node.id)
                self._add_nodes(node.children, section, file)
            elif node.type == "item" and node.idref not in self._pages:
                self.builder.skip(file, f'it lists the page "{node.idref}", which could not be read')
            elif node.type == "item" and node.idref not in self._placed:
                self._add_page(node.idref, parent)

    def _add_page(self, id: str, parent: Section | None) -> None:
        file, page = self._pages[id]
        activities = [
            self._activities[each] for each in activity_ids(page.content) if each in self._activities
        ]
        practised = [objective for activity in activities for objective in self._objectives_of(activity)]
        html = to_html(page.content)
        section = self.builder.add_section(
            page.title,
            Tier.TOPIC,
            parent=parent,
            key=id,
            objectives=page.objectives or practised,
            file=file,
            left_out="It is a graded page." if page.is_graded else "",
            blocks=to_blocks(html) + [block for each in activities for block in screen_prose(each)],
            media=media_in(html),
        )
        self._placed.add(id)
        for activity in activities:
            self._homes.setdefault(activity.id, section)

    def _objectives_of(self, activity: resources.Activity) -> list[str]:
        by_part = (
            activity.objectives.values() if isinstance(activity.objectives, dict) else [activity.objectives]
        )
        return [id for ids in by_part for id in ids if id in self._objectives]
