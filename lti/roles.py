"""Which of our roles the LMS's roles amount to."""

from collections.abc import Collection

from lti import vocabulary
from questions.courses.models import Role


def course_role(roles: Collection[str]) -> Role | None:
    """Only whole membership URIs count: institution and system roles describe the account, not this course.

    The assistant sub-role only ever lowers a role, because Open edX gives it to learners who help in forums.
    """
    if vocabulary.INSTRUCTOR in roles:
        return Role.ASSISTANT if vocabulary.TEACHING_ASSISTANT in roles else Role.INSTRUCTOR
    if vocabulary.CONTENT_DEVELOPER in roles:
        return Role.INSTRUCTOR
    return Role.STUDENT if vocabulary.LEARNER in roles else None
