"""Every address of the site's pages, and a course that gives each something to show."""

from dataclasses import dataclass, field, replace
from functools import cache

from django.urls import URLResolver, reverse

from qgplatform.web import urls
from questions.accounts import api as accounts
from questions.bank.api import editing, queue
from questions.core.concepts import Extraction
from questions.core.course import Concept, Objective, Passage, Section, Skill, Skipped, Tier
from questions.core.order import Order
from questions.core.question import BLANK, Kind, Option
from questions.courses.api import concepts, courses, imports, objectives, people
from questions.courses.models import Role
from questions.jobs import api as jobs
from tests import factories

ANYONE, USER, STAFF, INSTRUCTOR = "anyone", "user", "staff", "instructor"


@dataclass(frozen=True)
class Page:
    who: str
    get: bool = True
    post: dict | None = None
    """Fields for a POST that succeeds. "{name}" stands for that attribute of the Scene."""
    query: dict = field(default_factory=dict)


def action(who, **fields):
    return Page(who, get=False, post=fields)


WORDING = {"stem": "Why do cells need ATP?", "answer": "It carries energy."}
CHOICES = {"stem": "Which makes ATP?", "option": ["Mitochondrion", "Ribosome"], "correct": "0"}
PAGES = {
    "sign-in": Page(ANYONE),
    "link": Page(ANYONE),
    "recover": Page(ANYONE),
    "invitation": Page(ANYONE),
    "sign-out": action(ANYONE),
    "courses": Page(USER),
    "start-from-files": action(USER, files="{file}"),
    "start-from-sample": action(USER),
    "account": Page(USER, post={"token": "A script"}),
    "rename-account": action(USER, name="Ada"),
    "revoke-token": action(USER),
    "course": Page(STAFF),
    "generate": Page(
        INSTRUCTOR, post={"count": 3, "kind": "choice", "method": "grounded", "section": "cells"}
    ),
    "fill-gap": action(INSTRUCTOR, section="plants"),
    "job-progress": Page(INSTRUCTOR),
    "cancel-job": action(INSTRUCTOR),
    "retry-job": action(INSTRUCTOR),
    "content": Page(STAFF),
    "section": Page(STAFF, query={"key": "cells"}),
    "objectives": Page(STAFF),
    "propose-objectives": action(INSTRUCTOR),
    "add-objective": action(INSTRUCTOR, module="cells", text="Explain osmosis."),
    "change-objective": action(INSTRUCTOR, text="Explain diffusion."),
    "concepts": Page(STAFF),
    "change-concepts": action(INSTRUCTOR, name="osmosis"),
    "import-report": Page(STAFF),
    "upload": Page(INSTRUCTOR, post={"files": "{file}"}),
    "switch-section": action(INSTRUCTOR, off="plants"),
    "unpublished": action(INSTRUCTOR, use="yes"),
    "check-own": action(INSTRUCTOR),
    "review": Page(STAFF),
    "more-cards": action(STAFF),
    "decide": action(STAFF, decision="reject", version="{version_id}"),
    "undo": action(STAFF),
    "questions": Page(STAFF),
    "write": Page(STAFF, post=CHOICES),
    "flaws": action(STAFF, kind="open", **WORDING),
    "question": Page(STAFF),
    "card": Page(STAFF),
    "edit": Page(STAFF, post={**CHOICES, "based_on": "{version_id}"}),
    "more-like": action(INSTRUCTOR),
    "another-option": action(INSTRUCTOR, option="{option_id}", based_on="{version_id}"),
    "restore": action(STAFF, version="{first_version_id}", based_on="{version_id}"),
    "quizzes": Page(STAFF),
    "create-quiz": action(INSTRUCTOR, title="By hand"),
    "module-quizzes": action(INSTRUCTOR),
    "send-all": Page(INSTRUCTOR),
    "download-all": action(INSTRUCTOR, format="qti"),
    "quiz": Page(STAFF),
    "add-to-quiz": Page(INSTRUCTOR, post={"everything": "on"}),
    "arrange-quiz": action(INSTRUCTOR, question="{question_id}", position="2"),
    "rename-quiz": action(INSTRUCTOR, title="Week 1"),
    "delete-quiz": action(INSTRUCTOR),
    "preview": Page(STAFF),
    "send": Page(INSTRUCTOR),
    "download": action(INSTRUCTOR, format="csv"),
    "people": Page(INSTRUCTOR, post={"role": "assistant"}),
    "change-role": action(INSTRUCTOR, role="instructor"),
    "remove-member": action(INSTRUCTOR),
    "withdraw-invitation": action(INSTRUCTOR),
    "start-class": action(INSTRUCTOR, title="Spring"),
    "settings": Page(INSTRUCTOR, post={"title": "Biology 102"}),
    "delete-course": action(INSTRUCTOR, understood="on"),
}
FRAGMENTS = {"job-progress", "card", "edit"}
"""What these give is put into another page."""

HOSTILE = "<script>window.attacked=1</script><img src=x onerror=\"window.attacked=1\">'\" hx-get='/x'"


@cache
def parameters():
    """The parameters of each address, by its name. Packages with a namespace of their own test their own."""

    def walk(patterns, above):
        for each in patterns:
            names = (*above, *each.pattern.converters)
            if not isinstance(each, URLResolver):
                yield each.name, names
            elif not each.namespace:
                yield from walk(each.url_patterns, names)

    return dict(walk(urls.urlpatterns, ()))


class Scene:
    """A course in full use, with ``mark`` at the end of every text that a person or a model wrote."""

    def __init__(self, mark=""):
        self.mark = mark
        self.instructor = factories.make_user(f"Ada Lovelace{mark}")
        self.course = factories.make_course(self.instructor, content=self._content("Stomata let gases in."))
        self.course_id = self.course.pk
        self._fill_bank()
        imports.store_import(self.course, self._content("Roots take up water."), replace=True)
        concepts.store(self.course, Extraction("", (Concept(f"organelle{mark}", 1.0),)))
        self.objective_id = objectives.add(self.course, "cells", f"Draw a cell.{mark}").key
        self._add_people()
        stopped = jobs.start_generation(self.course, self.instructor, Order(5))
        jobs.cancel(stopped, self.instructor)
        stopped.result = {"dropped": {"scored too low": 2}}
        stopped.save()
        self.job_id = stopped.pk

    def address(self, name, **changes):
        known = vars(self) | {"token": self.invitation_token if name == "invitation" else self.link_token}
        return reverse(f"web:{name}", kwargs={key: (known | changes)[key] for key in parameters()[name]})

    def _content(self, about_plants):
        mark = self.mark
        self.cells = replace(
            factories.CELLS, path=("Biology", f"Cells{mark}"), text=factories.CELLS.text + mark
        )
        self.plants = Passage(
            "plants", ("Biology", "Plants"), about_plants, ("transport",), place=f"page 2{mark}"
        )
        return factories.plain_course(
            title=f"Biology 101{mark}",
            sections=(
                Section("biology", ("Biology",), Tier.UNIT),
                Section("cells", self.cells.path, Tier.MODULE, "biology", ("organelles", "energy")),
                Section("plants", self.plants.path, Tier.MODULE, "biology", ("transport",)),
                Section("fungi", ("Biology", f"Fungi{mark}"), Tier.MODULE, "biology"),
                Section(f"key{mark}", (f"Answers{mark}",), Tier.MODULE, left_out=f"An answer key{mark}"),
            ),
            passages=(self.cells, self.plants, Passage("fungi", ("Biology", "Fungi"), "Fungi digest wood.")),
            objectives=(
                Objective("organelles", f"Say what each organelle does.{mark}", (Skill("s", f"Name{mark}"),)),
                Objective("energy", f"Follow energy through a cell.{mark}"),
                Objective("transport", "Explain how plants move water."),
            ),
            questions=(factories.plain_question(Kind.OPEN, id="theirs"),),
            skipped=(Skipped(f"video{mark}.mp4", f"it is a video{mark}"),),
        )

    def _question(self, kind, **changes):
        mark = self.mark
        texts = {
            Kind.CHOICE: {"options": (Option(f"ATP{mark}", True, f"Yes.{mark}"), Option(f"DNA{mark}"))},
            Kind.CLOZE: {"answer": f"ATP{mark}", "accepted": (f"energy{mark}",)},
            Kind.MATCHING: {"pairs": ((f"Ribosome{mark}", f"Protein{mark}"), ("Nucleus", "DNA"))},
            Kind.OPEN: {"answer": f"For energy.{mark}"},
        }[kind]
        stem = f"Mitochondria make {BLANK}" if kind == Kind.CLOZE else f"What about \\(x^2\\) as {kind}?"
        wording = {"stem": stem + mark, "explanation": f"See the text.{mark}", "passage": self.cells}
        return factories.make_question(self.course, kind, **texts | wording | changes)

    def _fill_bank(self):
        approved = [self._question(kind, approved=True) for kind in Kind]
        self.quiz_id = factories.make_quiz(self.course, approved, title=f"Practice{self.mark}").pk
        self.waiting = [self._question(kind, quality=0.7 - index / 10) for index, kind in enumerate(Kind)]
        self._question(Kind.OPEN, approved=True, passage=self.plants)
        first = approved[0]
        self.question_id, self.first_version_id = first.id, first.version_id
        self.option_id = first.question.options[1].id
        reworded = replace(first.question, stem=f"What do mitochondria make?{self.mark}")
        editing.edit(self.course, self.instructor, first.id, reworded, based_on=first.version_id)
        self.version_id = queue.entry_for(self.course, first.id).version_id

    def _add_people(self):
        mark = self.mark
        self.assistant = factories.make_member(self.course, Role.ASSISTANT, name=f"Grace Hopper{mark}")
        self.member_id = self.assistant.memberships.get().pk
        self.student = factories.make_member(
            self.course, Role.STUDENT, course_class=courses.start_class(self.course, f"Autumn{mark}")
        )
        invitation, self.invitation_token = people.invite(
            self.course, Role.ASSISTANT, by=self.instructor, note=f"For Alan{mark}"
        )
        self.invitation_id = invitation.pk
        self.token_id = accounts.create_token(self.instructor, f"Script{mark}")[0].pk
        self.link_token = accounts.make_sign_in_link(self.instructor)
