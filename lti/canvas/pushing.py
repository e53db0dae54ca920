"""Carrying out a plan. It may be cut off at any call: the next run plans afresh from what Canvas then has."""

from dataclasses import replace
from textwrap import shorten

from pydantic import TypeAdapter

from lti.canvas.changes import Action, Change, in_same_order, order_of, ours_among
from lti.canvas.connections import access_for_job, client_for
from lti.canvas.engine import RemoteQuiz
from lti.canvas.items import Item, digest_of
from lti.canvas.models import CanvasCourse
from lti.canvas.modules import place_in_module
from lti.canvas.planning import Choices, Plan, make_plan
from questions.accounts.models import User
from questions.bank.api import quizzes
from questions.bank.models import Quiz
from questions.core.errors import UserError
from questions.formats.labels import quiz_description
from questions.jobs import api as jobs

CHOICES = TypeAdapter(Choices)
PRESS_SAVE = "Students get the changes only once you open the quiz in Canvas, press Edit, and then Save."


def preview(quiz: Quiz, place: CanvasCourse, user: User, choices: Choices) -> Plan:
    return make_plan(quiz, place, client_for(user, place.key), choices)


def start_push(quiz: Quiz, place: CanvasCourse, user: User, choices: Choices) -> jobs.Job:
    client_for(user, place.key)
    payload = {
        "quiz": str(quiz.pk),
        "canvas_course": str(place.pk),
        # Without it, another instructor's same request would count as this one, and use this one's token.
        "user": user.pk,
        "choices": CHOICES.dump_python(choices, mode="json"),
    }
    return jobs.start(jobs.Kind.PUSH, quiz.course, user, payload, key=job_key(quiz, place))


def job_key(quiz: Quiz, place: CanvasCourse) -> str:
    return f"push:{quiz.pk}:{place.pk}"


def destination(place: CanvasCourse) -> str:
    """The bank's name for a Canvas course, under which it knows whether the copy there is current."""
    return f"canvas:{place.pk}"


def run_push(claim: jobs.Claim) -> str:
    _, place, client = access_for_job(claim.job)
    quiz = place.course.quizzes.filter(pk=claim.payload["quiz"]).first()
    if quiz is None:
        raise UserError("The quiz was deleted before it could be sent.")
    claim.report(stage=f"Comparing “{quiz}” with {place}.")
    choices = CHOICES.validate_python(claim.payload["choices"])
    return _Push(claim, make_plan(quiz, place, client, choices), choices).run()


class _Push:
    """Each step saves its progress, which also ends the push if the job was cancelled."""

    def __init__(self, claim: jobs.Claim, plan: Plan, choices: Choices) -> None:
        self.claim, self.plan, self.choices = claim, plan, choices
        self.engine, self.pushed, self.quiz = plan.engine, plan.pushed, plan.pushed.quiz
        self.changes = [each for each in plan.changes if each.conflict in ("", *choices.overwrite)]
        self.kept = [each for each in plan.changes if each not in self.changes]
        self.remarks: list[str] = []

    def run(self) -> str:
        self._check_consent()
        self._record_what_agrees()
        remote = self._open(self.plan.remote) if self.plan.remote else self._create()
        self._set_grading(remote)
        for done, change in enumerate(self.changes):
            self.claim.report(stage=f"Sending “{self.quiz}”.", done=done, wanted=len(self.changes))
            self._apply(remote.id, change)
        self.claim.report(stage="Reading the quiz back.", done=len(self.changes))
        ours = ours_among(self._put_in_order(remote.id), self.pushed)
        self._verify(ours)
        self._place(remote.id)
        remote = self._publish(remote)
        self._record_delivery(ours)
        return self._outcome(remote)

    def _save(self) -> None:
        with self.claim.committing():
            self.pushed.save()

    def _check_consent(self) -> None:
        remote = self.plan.remote
        if not (remote and self.changes):
            return
        if self.choices.only_if_absent and self.plan.is_adopted:
            raise UserError(f"“{remote.title}” is there already, and was left as it is. Preview it.")
        if remote.taken and not self.choices.change_taken:
            raise UserError(
                f"Students have taken “{remote.title}”, so it was left as it is. Preview it again."
            )
        if remote.published and not (self.choices.change_published or self.choices.change_taken):
            raise UserError(f"“{remote.title}” is published, so it was left as it is. Preview it again.")

    def _record_what_agrees(self) -> None:
        changing = {change.label for change in self.plan.changes}
        self.pushed.items = {label: each for label, each in self.pushed.items.items() if label in changing}
        for label, item in self.plan.ours.items():
            if label not in changing:
                self._record_item(label, item)
        if all(change.action is not Action.RENAME for change in self.plan.changes):
            self._record_title()
        if not self._keeps(Action.REORDER):
            # Until the order is recorded again, whatever a cut-off run leaves counts as our doing.
            self.pushed.order = []

    def _record_item(self, label: str, item: Item) -> None:
        self.pushed.items[label] = {"id": item.id, "digest": item.digest}
        self._remember(item.digest)

    def _record_title(self) -> None:
        self.pushed.title = self.quiz.title
        self._remember(digest_of(self.quiz.title))

    def _remember(self, digest: str) -> None:
        self.pushed.history = sorted({*self.pushed.history, digest})

    def _keeps(self, action: Action) -> bool:
        return any(change.action is action for change in self.kept)

    def _create(self) -> RemoteQuiz:
        module = self.choices.module
        if module is None and (matching := self.plan.matching_module):
            module = matching.id
        self.pushed.owes_module, self.pushed.owes_graded = module or None, self.choices.graded
        self.pushed.owes_publishing = self.choices.publish
        self._save()
        remote = self.engine.add_quiz(self.quiz.title, quiz_description(str(self.quiz.pk)))
        self.pushed.remote_id = remote.id
        self._save()
        return remote

    def _open(self, remote: RemoteQuiz) -> RemoteQuiz:
        """Canvas renews students' snapshot only when a quiz turns published, which a taken quiz cannot do."""
        outdates_snapshot = bool(self.changes) and remote.published and self.engine.serves_snapshot
        republish = outdates_snapshot and not remote.taken
        self.pushed.needs_save |= outdates_snapshot and remote.taken
        self.pushed.owes_publishing |= republish or self.choices.publish
        self._save()
        return self.engine.set_published(remote.id, False) if republish else remote

    def _set_grading(self, remote: RemoteQuiz) -> None:
        graded, points = self.pushed.owes_graded, sum(item.points for item in self.plan.wanted)
        if graded is None:
            return
        if (graded or remote.graded) and self.engine.set_graded(remote.id, graded, points).graded != graded:
            raise UserError(
                f"Canvas did not make the quiz {'graded' if graded else 'ungraded'}: set that there."
            )
        self.pushed.owes_graded = None
        self._save()

    def _apply(self, quiz_id: int, change: Change) -> None:
        if change.action is Action.RENAME:
            self.engine.rename(quiz_id, self.quiz.title)
            self._record_title()
        elif item := change.wanted:
            if found := change.found:
                # Points are the teacher's to set.
                item = replace(
                    item, id=found.id, points=found.points if found.shape is item.shape else item.points
                )
            self._record_item(change.label, self.engine.write_item(quiz_id, item))
        elif change.found:
            self.engine.delete_item(quiz_id, change.found.id)
            self.pushed.items.pop(change.label, None)
        self._save()

    def _put_in_order(self, quiz_id: int) -> list[Item]:
        """Returns the items as Canvas has them afterwards."""
        found = self.engine.items(quiz_id) if self.changes else list(self.plan.ours.values())
        if self._keeps(Action.REORDER):
            return found
        # Canvas takes a question out of its group if it is named in the quiz's order.
        loose = [item for item in found if not item.in_group]
        if (order := self._ordered(loose)) != (present := [item.id for item in loose]):
            self.engine.reorder(quiz_id, present, order)
            found = self.engine.items(quiz_id)
        self.pushed.order = [item.label for item in self.plan.wanted]
        self._remember(digest_of(self.pushed.order))
        self._save()
        return found

    def _verify(self, ours: dict[str, Item]) -> None:
        left_alone = {change.label for change in self.kept}
        stored = {label: item.digest for label, item in ours.items()}
        for item in self.plan.wanted:
            if item.label not in left_alone and stored.get(item.label) != item.digest:
                self._record_delivery(ours)
                raise UserError(
                    f"Canvas stored “{shorten(item.stem, 60)}” differently from how it was sent. "
                    "Check it there before students get it, or preview and send again."
                )

    def _ordered(self, found: list[Item]) -> list[int]:
        """Our questions change places among themselves, and the teacher's stay where they are."""
        ours = ours_among(found, self.pushed)
        moving = [ours[item.label].id for item in self.plan.wanted if item.label in ours]
        in_turn = iter(moving)
        return [next(in_turn) if item.id in moving else item.id for item in found]

    def _place(self, quiz_id: int) -> None:
        if self.pushed.owes_module:
            if not place_in_module(self.engine, quiz_id, self.pushed.owes_module):
                self.remarks.append("Its module is no longer in Canvas, so it is in none.")
            self.pushed.owes_module = None
            self._save()

    def _publish(self, remote: RemoteQuiz) -> RemoteQuiz:
        if self.pushed.owes_publishing and not remote.published:
            remote = self.engine.set_published(remote.id, True)
            if not remote.published:
                raise UserError(
                    "The questions were sent, but Canvas did not publish the quiz: do that there."
                )
        self.pushed.owes_publishing = False
        self._save()
        return remote

    def _record_delivery(self, ours: dict[str, Item]) -> None:
        """Only what Canvas holds as we have it counts, so a quiz that differs there is not called current."""
        versions = {
            item.label: approved
            for item, approved in zip(self.plan.wanted, self.plan.approved, strict=True)
            if item.label in ours and ours[item.label].digest == item.digest
        }
        order = versions if in_same_order(order_of(ours), list(versions)) else ours
        place, held = self.pushed.canvas_course, [versions[label] for label in order if label in versions]
        with self.claim.committing() as job:
            job.result = {"url": self.pushed.url}
            quizzes.record_delivery(
                self.quiz, held, destination=destination(place), label=f"Canvas: {place}", by=job.requested_by
            )

    def _outcome(self, remote: RemoteQuiz) -> str:
        state = "published" if remote.published else "unpublished"
        sentences = [f"“{self.quiz}” is in {self.pushed.canvas_course}, {state}.", *self.remarks]
        if self.kept:
            sentences.append(f"Changes made in Canvas that were kept: {len(self.kept)}.")
        if self.pushed.needs_save and self.changes:
            sentences.append(PRESS_SAVE)
        return " ".join(sentences)
