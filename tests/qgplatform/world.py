"""A course with a row in every table, for the tests that must cover all that is stored or addressable."""

from datetime import timedelta

from django.core.files.base import ContentFile
from django.utils import timezone

from lti.canvas.models import ApiKey, Grant, PushedQuiz
from lti.models import Grade, Link, Registration, SignIn
from questions.accounts import api as accounts
from questions.bank.api import quizzes, storing
from questions.core.prediction import Prediction
from questions.core.rating.designs import Design
from questions.courses.models import Quota
from questions.practice.api import scores
from questions.practice.models import Cause
from tests import studying
from tests.qgplatform.web.practice.scene import ClassScene

SECRET = "hush-hush"


class World(ClassScene):
    """``mark`` ends its texts and names. ``pupil``, who has answered, has a resume code and an LMS id."""

    def __init__(self, mark):
        super().__init__(mark, classmates=1)
        self.mark, self.pupil = mark, self.student.user
        accounts.rename(self.pupil, f"Rosalind{mark}")
        course = self.course
        self.upload = course.uploads.create(
            name=f"notes{mark}.zip", file=ContentFile(mark.encode(), "x"), uploaded_by=self.instructor
        )
        course.section_choices.create(key="fungi", included=False)
        course.concept_edits.create(key="spore", text=f"spore{mark}", action="removed")
        Quota.objects.create(course=course, questions=1000)
        quizzes.record_delivery(
            self.quiz, quizzes.items(self.quiz), destination="canvas", label="Canvas", by=self.instructor
        )
        self.quiz.items.first().version.flags.create(cause=Cause.KEY, evidence=mark)
        storing.store_predictions(course, [Prediction("model", f"Goal{mark}", "Cells divide.")])
        scores.request_grade(self.course_class, self.quiz, self.pupil)
        self.study, self.rater, _ = studying.rated_study(course, Design.ALIGNMENT, mark=mark)
        self._connect_an_lms()
        self._connect_canvas()

    @property
    def ids(self):
        """A value for each name that a URL gives to an id."""
        course = self.course
        return {
            "course_id": course.pk,
            "class_id": self.class_id,
            "quiz_id": self.quiz_id,
            "question_id": self.question_id,
            "attempt_id": self.attempt_id,
            "answer_id": self.answer_id,
            "job_id": course.jobs.earliest("created_at").pk,
            "objective_id": course.added_objectives.get().key,
            "member_id": self.assistant.memberships.get().pk,
            "invitation_id": course.invitations.get().pk,
            "token_id": self.instructor.api_tokens.earliest("pk").pk,
            "canvas_course_id": self.canvas_course.pk,
            "visit_id": self.visit.pk,
            "study_id": self.study.pk,
            "rater_id": self.rater.pk,
        }

    def _connect_an_lms(self):
        mark = self.mark
        registration = Registration.objects.create(name="College", addresses="https://lms.example.edu")
        registration.keys.create(private_pem=SECRET, public_pem="public", signs_from=timezone.now())
        deployment = registration.deployments.create(lms_id="1")
        context = deployment.contexts.create(lms_id="7", title=f"BIO{mark}", course_class=self.course_class)
        identity = deployment.identities.create(sub=f"sub-alan{mark}", user=self.pupil)
        link = Link.objects.create(deployment=deployment, course=self.course, quiz=self.quiz)
        Grade.objects.create(context=context, resource_link_id="1", identity=identity, link=link, score=0.5)
        self.visit = context.visits.create(identity=identity, claims={"name": self.pupil.name})
        SignIn.objects.create(user=self.pupil, digest=mark, expires_at=timezone.now() + timedelta(hours=1))

    def _connect_canvas(self):
        # Never called: ``no_network`` sees to that wherever a page might try.
        self.key = ApiKey.objects.create(
            name="Canvas", url="https://canvas.example.edu", client_id="1", secret=SECRET
        )
        Grant.objects.create(key=self.key, user=self.instructor, access_token=SECRET, refresh_token=SECRET)
        self.canvas_course = self.key.courses.create(course=self.course, remote_id=7, name=f"BIO{self.mark}")
        PushedQuiz.objects.create(quiz=self.quiz, canvas_course=self.canvas_course, title=self.quiz.title)
