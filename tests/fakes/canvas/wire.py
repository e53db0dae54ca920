"""Requests, replies, the table of routes, and the threaded server that carries them."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    body: bytes
    user: object = None

    @property
    def json(self):
        return json.loads(self.body) if self.headers.get_content_type() == "application/json" else {}

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode()))


@dataclass
class Reply(Exception):
    """Returned or raised by a route. The body is bytes, HTML text, or anything else as JSON."""

    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)


def refusal(status, message, **headers):
    return Reply(status, {"errors": [{"message": message}]}, headers)


def redirect(url):
    return Reply(302, headers={"Location": url})


def found(table, key):
    if int(key) not in table:
        raise refusal(404, "The specified resource does not exist.")
    return table[int(key)]


ROUTES = []


def route(method, template):
    """Serve a route, written with Canvas's own placeholder names because they are also its scope."""

    def add(handler):
        pattern = re.compile(re.sub(r":\w+", r"(\\d+)", template))
        ROUTES.append((method, pattern, f"url:{method}|{template}", handler))
        return handler

    return add


def match_route(request):
    for method, pattern, scope, handler in ROUTES:
        if method == request.method and (match := pattern.fullmatch(request.path)):
            return scope, handler, match.groups()
    raise refusal(404, "The specified resource does not exist.")


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.respond(
            Request(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body)
        )
        if reply is None:
            return
        if isinstance(reply.body, bytes):
            content, kind = reply.body, "application/octet-stream"
        elif isinstance(reply.body, str):
            content, kind = reply.body.encode(), "text/html; charset=utf-8"
        else:
            content, kind = json.dumps(reply.body).encode(), "application/json"
        self.send_response(reply.status)
        for name, value in {"Content-Type": kind, "Content-Length": len(content), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """Answers with `respond(request)`, and hangs up without a word when that gives None."""

    def __init__(self, respond, host):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond = respond
        self.url = f"http://{host}:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()
