"""Hugging Face's hub on loopback. Every model in it is the same few small files."""

from hashlib import sha1

from tests.fakes.server import Reply

COMMIT = "1" * 40
FILES = {
    name: f"the bytes of {name}" for name in ("config.json", "model-1.safetensors", "model-2.safetensors")
}


class Hub:
    def __init__(self):
        self.faults = {}
        """The reply to give in place of a file, by the file's name."""

    def answer(self, call):
        if "/tree/" in call.path:
            return Reply(
                [
                    {"type": "file", "path": name, "size": len(text), "oid": _oid(name)}
                    for name, text in FILES.items()
                ]
            )
        if call.path.startswith("/api/models/"):
            return Reply({"id": call.path, "sha": COMMIT})
        name = call.path.rpartition("/")[2]
        if name not in FILES:
            return Reply("", 404)
        if call.method == "GET" and name in self.faults:
            return self.faults[name]
        return Reply(FILES[name], headers={"X-Repo-Commit": COMMIT, "ETag": f'"{_oid(name)}"'})


def _oid(name):
    return sha1(name.encode()).hexdigest()
