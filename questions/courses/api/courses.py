"""Starting, renaming and deleting courses and their classes."""

from django.db import transaction

from questions.accounts.models import User
from questions.core.errors import UserError
from questions.courses.models import Course, CourseClass, Role
from questions.courses.models.people import TITLE_LENGTH


def clean_title(title: str) -> str:
    title = " ".join(title.split())
    if not title:
        raise UserError("Give it a title.")
    return title[:TITLE_LENGTH]


@transaction.atomic
def create_course(title: str = "", *, instructor: User | None) -> Course:
    """With no title, the first import names it. A launch passes no instructor: it gives its own roles."""
    course = Course.objects.create(title=clean_title(title) if title.strip() else "")
    if instructor:
        course.memberships.create(user=instructor, role=Role.INSTRUCTOR)
    return course


def rename_course(course: Course, title: str) -> None:
    course.title = clean_title(title)
    course.save(update_fields=["title"])


def delete_course(course: Course) -> None:
    """Erase the course with its content, bank, classes and files."""
    files = [upload.file for upload in course.uploads.exclude(file="")]
    # The right to start courses would otherwise go with an instructor's last one.
    instructors = course.memberships.filter(role=Role.INSTRUCTOR, from_launch=False)
    User.objects.filter(pk__in=instructors.values("user")).update(teaches=True)
    course.delete()
    for file in files:
        file.delete(save=False)


def start_class(course: Course, title: str) -> CourseClass:
    """A class, such as next term's, that shares the course's bank and quizzes and has no students yet."""
    return course.classes.create(title=clean_title(title))
