"""What every call goes through: the User-Agent rule, tokens, scopes, paging, throttling and faults."""

import threading
from base64 import b64decode, b64encode
from dataclasses import dataclass
from urllib.parse import urlencode

from tests.fakes.canvas import classic, content, new_quizzes  # noqa: F401 (each adds its routes)
from tests.fakes.canvas.cartridge import export_cartridge
from tests.fakes.canvas.oauth import OAuth
from tests.fakes.canvas.state import Course, User
from tests.fakes.canvas.wire import Reply, Server, found, match_route, refusal

LARGEST_PAGE = 50

FAILURES = {
    "500": Reply(500, "<h1>Page Error</h1>"),
    "429": Reply(429, "429 Too Many Requests (Rate Limit Exceeded)", {"X-Rate-Limit-Remaining": "0.0"}),
    "403": Reply(403, "403 Forbidden (Rate Limit Exceeded)", {"X-Rate-Limit-Remaining": "0.0"}),
    "maintenance": Reply(200, "<h1>Canvas is down for maintenance</h1>"),
    "hang up": None,
    "time out": None,
}


@dataclass
class Fault:
    how: str
    after: bool
    skip: int
    times: int
    matching: str


class FakeCanvas:
    def __init__(self, host="localhost"):
        self.teacher = User("Teacher")
        self.courses = {}
        self.oauth = OAuth(self.teacher)
        self.calls = []
        """Every request so far, as "METHOD /path"."""
        self.exports = {}
        self.pack = export_cartridge
        """Makes the bytes of a course's export."""
        self.polls_per_export = 0
        """How many times an export is reported as unfinished."""
        self.exports_fail = False
        self.downloads = []
        """The headers of each request that reached the file store."""
        self.tamper = lambda question: None
        """Called with each question as it is stored, to play a Canvas that keeps something else."""
        self._faults = []
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._site = Server(self._respond, host)
        self._store = Server(lambda request: content.serve_stored_file(self, request), "127.0.0.1")
        self.url, self.store_url = self._site.url, self._store.url

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stopped.set()
        self._site.stop()
        self._store.stop()

    def add_course(self, name="Biology", *, modules=(), teacher=None):
        course = Course(name, [teacher or self.teacher])
        for module in modules:
            course.module(module)
        self.courses[course.id] = course
        return course

    def copy_course(self, course, name="Next term"):
        copy = course.copy(name)
        self.courses[copy.id] = copy
        return copy

    def fail(self, how, *, after=False, skip=0, times=1, matching=""):
        """Fail calls whose "METHOD /path" holds `matching`, once `skip` of them have gone through.

        `how` is a key of FAILURES. With `after`, the call takes effect first and only its reply is lost.
        """
        self._faults.append(Fault(how, after, skip, times, matching))

    def writes(self):
        return [call for call in self.calls if not call.startswith("GET") and "/api/" in call]

    def _respond(self, request):
        with self._lock:
            self.calls.append(call := f"{request.method} {request.path}")
            fault = self._due_fault(call)
            reply = self._handle(request) if fault is None or fault.after else None
        if fault is None:
            return reply
        if fault.how == "time out":
            self._stopped.wait()
        return FAILURES[fault.how]

    def _due_fault(self, call):
        for fault in self._faults:
            if fault.times and fault.matching in call:
                fault.skip -= 1
                if fault.skip < 0:
                    fault.times -= 1
                    return fault
        return None

    def _handle(self, request):
        try:
            if not request.headers.get("User-Agent"):
                raise Reply(403, "You have not provided a valid user agent.")
            if request.path.startswith("/login/oauth2/"):
                return self.oauth.respond(request)
            if request.path.startswith("/files/"):
                return content.redirect_to_store(self, request)
            return self._call_api(request)
        except Reply as reply:
            return reply

    def _call_api(self, request):
        scope, handler, arguments = match_route(request)
        request.user = self.oauth.authenticate(request, scope)
        if self.oauth.scopes is not None:
            request.query.pop("include[]", None)
        if "/courses/:" in scope:
            course = found(self.courses, arguments[0])
            if request.user not in course.teachers:
                raise refusal(401, "user not authorized to perform that action")
            arguments = (course, *arguments[1:])
        answer = handler(self, request, *arguments)
        reply = self._page(request, answer) if isinstance(answer, list) else answer
        reply = reply if isinstance(reply, Reply) else Reply(200, reply)
        reply.headers |= {"X-Request-Cost": "0.25", "X-Rate-Limit-Remaining": "699.75"}
        return reply

    def _page(self, request, rows):
        """Cursors are opaque and case-sensitive, there is no `last`, and the header's case varies."""
        size = min(int(request.query.get("per_page", 10)), LARGEST_PAGE)
        start = (
            int(b64decode(request.query["page"].removeprefix("bookmark:"))) if "page" in request.query else 0
        )
        starts = {"current": start} | ({"next": start + size} if start + size < len(rows) else {})
        links = []
        for relation, row in starts.items():
            query = request.query | {"page": f"bookmark:{b64encode(str(row).encode()).decode()}"}
            links.append(f'<{self.url}{request.path}?{urlencode(query)}>; rel="{relation}"')
        return Reply(200, rows[start : start + size], {"link" if start else "Link": ",".join(links)})
