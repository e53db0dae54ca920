"""What pages and REST endpoints call, once they have checked that the user may manage the course."""

from lti.canvas.changes import Action, Change
from lti.canvas.connections import (
    Connection,
    canvas_course_for,
    connect,
    connections,
    disconnect,
    key_for,
    keys_for,
    link_course,
    taught_courses,
    unlink_course,
    unused_courses,
)
from lti.canvas.engine import ANSWERS_STAY
from lti.canvas.importing import start_import
from lti.canvas.items import wording
from lti.canvas.models import EngineName
from lti.canvas.oauth import CALLBACK_PATH, NotConnected, authorisation_url, read_answer
from lti.canvas.planning import Choices, Plan, engines_of
from lti.canvas.pushing import CHOICES, preview, start_push
from lti.canvas.status import CopyStatus, Standing, copy_statuses

__all__ = [
    "ANSWERS_STAY",
    "CALLBACK_PATH",
    "CHOICES",
    "Action",
    "Change",
    "Choices",
    "Connection",
    "CopyStatus",
    "EngineName",
    "NotConnected",
    "Plan",
    "Standing",
    "authorisation_url",
    "canvas_course_for",
    "connect",
    "connections",
    "copy_statuses",
    "disconnect",
    "engines_of",
    "key_for",
    "keys_for",
    "link_course",
    "preview",
    "read_answer",
    "start_import",
    "start_push",
    "taught_courses",
    "unlink_course",
    "unused_courses",
    "wording",
]
