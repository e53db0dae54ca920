"""What the Canvas panels need, since they sit inside other pages. None of these calls Canvas."""

from django import template

from lti.canvas import api as canvas
from lti.canvas.models import ApiKey, CanvasCourse
from qgplatform.web.access import UserRequest
from questions.bank.models import Quiz

register = template.Library()
register.simple_tag(canvas.connections, name="canvas_connections")
register.filter("canvas_keys", canvas.keys_for)
register.filter(canvas.wording)


@register.simple_tag
def authorisation_url(request: UserRequest, key: ApiKey) -> str:
    return canvas.authorisation_url(key, request.user, back_to=request.get_full_path())


@register.simple_tag
def copy_status(quiz: Quiz, place: CanvasCourse) -> canvas.CopyStatus:
    return canvas.copy_statuses(place, [quiz])[0]
