"""Courses, modules, content exports, and the file store on its other host."""

from dataclasses import dataclass, field
from secrets import token_urlsafe

from tests.fakes.canvas.state import new_id
from tests.fakes.canvas.wire import Reply, found, redirect, refusal, route

COURSE = "/api/v1/courses/:course_id"
MOST_INCLUDED_ITEMS = 20


@dataclass
class Export:
    """Its id is also the id of the file that it makes."""

    content: bytes
    polls_left: int
    signature: str = field(default_factory=token_urlsafe)
    id: int = field(default_factory=new_id)


@route("GET", "/api/v1/courses")
def list_courses(canvas, request):
    taught = [course for course in canvas.courses.values() if request.user in course.teachers]
    enrolment = {"type": "teacher", "enrollment_state": "active"}
    return [{"id": course.id, "name": course.name, "enrollments": [enrolment]} for course in taught]


def _items_json(module):
    return [{"type": item_type, "content_id": content_id} for item_type, content_id in module.items]


@route("GET", f"{COURSE}/modules")
def list_modules(canvas, request, course):
    def included(module):
        wanted = request.query.get("include[]") == "items" and len(module.items) <= MOST_INCLUDED_ITEMS
        return {"items": _items_json(module)} if wanted else {}

    return [{"id": module.id, "name": module.name} | included(module) for module in course.modules.values()]


@route("GET", f"{COURSE}/modules/:module_id/items")
def list_module_items(canvas, request, course, module_id):
    return _items_json(found(course.modules, module_id))


@route("POST", f"{COURSE}/modules/:module_id/items")
def add_module_item(canvas, request, course, module_id):
    module, item = found(course.modules, module_id), request.json["module_item"]
    quiz = found(course.quizzes, item["content_id"])
    if item["type"] != {"classic": "Quiz", "new": "Assignment"}[quiz.engine]:
        raise refusal(400, "Invalid content")
    module.items.append((item["type"], quiz.id))
    return _items_json(module)[-1]


@route("POST", f"{COURSE}/content_exports")
def start_export(canvas, request, course):
    if request.json.get("export_type") != "common_cartridge":
        raise refusal(400, "invalid export_type")
    export = Export(canvas.pack(course), canvas.polls_per_export)
    canvas.exports[export.id] = export
    return {"id": export.id, "workflow_state": "created"}


@route("GET", f"{COURSE}/content_exports/:id")
def show_export(canvas, request, course, export_id):
    export = found(canvas.exports, export_id)
    export.polls_left -= 1
    if export.polls_left >= 0 or canvas.exports_fail:
        # The first is not documented: it is how Canvas waits for New Quizzes to pack its own.
        pending = "waiting_for_external_tool" if export.polls_left else "exporting"
        return {"id": export.id, "workflow_state": pending if export.polls_left >= 0 else "failed"}
    attachment = {
        "id": export.id,
        "display_name": "course-export.imscc",
        "content-type": "application/zip",
        "size": len(export.content),
        # With the verifier withdrawn, this address works only in a signed-in browser.
        "url": f"{canvas.url}/files/{export.id}/download",
    }
    return {"id": export.id, "workflow_state": "exported", "attachment": attachment}


@route("GET", "/api/v1/files/:id/public_url")
def public_url(canvas, request, file_id):
    export = found(canvas.exports, file_id)
    return {"public_url": f"{canvas.url}/files/{export.id}/download?signature={export.signature}"}


def redirect_to_store(canvas, request):
    export = found(canvas.exports, request.path.split("/")[2])
    if request.query.get("signature") != export.signature:
        raise refusal(401, "user authorization required")
    return redirect(f"{canvas.store_url}/{export.id}?signature={export.signature}")


def serve_stored_file(canvas, request):
    canvas.downloads.append(request.headers)
    export = canvas.exports[int(request.path[1:])]
    if "Authorization" in request.headers or request.query.get("signature") != export.signature:
        return Reply(400, "Only one auth mechanism allowed")
    return Reply(200, export.content)
