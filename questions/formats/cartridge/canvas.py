"""What Canvas adds to a cartridge: outcomes, and what students cannot see."""

import posixpath
from collections.abc import Iterator
from datetime import UTC, datetime

from questions.core.course import Objective
from questions.formats.logistics import UNPUBLISHED, strongest
from questions.formats.markup import to_markdown
from questions.formats.package import Package
from questions.formats.parsing import Element, parse_html, text_of
from questions.formats.render import to_text


class Settings:
    """A broken file here stops the import, since going on could make questions from a hidden answer key."""

    def __init__(self, package: Package, manifest: str) -> None:
        self._package = package
        self._manifest = manifest
        self._files = posixpath.join(posixpath.dirname(manifest), "web_resources")
        self._by_id: dict[str, str] = {}
        self._by_folder: dict[str, str] = {}
        self.names: dict[str, str] = {}
        """The names that files go by in Canvas, where the export had to change them."""
        for element in self._elements("module_meta.xml", "module", "item"):
            self._by_id[element.get("identifier", "")] = _reason(element)
        for element in self._elements("files_meta.xml", "file", "folder"):
            if element.tag == "folder":
                self._by_folder[f"{self._files}/{element.get('path', '')}/".lower()] = _reason(element)
            else:
                self._by_id[element.get("identifier", "")] = _reason(element) or _lock_in_force(element)
                self.names[element.get("identifier", "")] = text_of(element.find("display_name"))

    def why_unseen(self, id: str, file: str = "") -> str:
        """Why students cannot see this module, item or file; empty if they can."""
        folders = (reason for folder, reason in self._by_folder.items() if file.lower().startswith(folder))
        return strongest(self._by_id.get(id, ""), *folders)

    def outcomes(self) -> Iterator[Objective]:
        for outcome in self._elements("learning_outcomes.xml", "learningOutcome"):
            description = to_text(to_markdown(parse_html(outcome.findtext("description", ""))))
            # The title is often only a code, such as "CLO 2".
            text = max(text_of(outcome.find("title")), " ".join(description.split()), key=len)
            if text:
                yield Objective(outcome.get("identifier", text), text)

    def _elements(self, name: str, *tags: str) -> list[Element]:
        file = self._package.find(f"course_settings/{name}", beside=self._manifest)
        return list(self._package.xml(file).iter(*tags)) if file else []


def why_page_is_unseen(page: Element) -> str:
    settings = {meta.get("name"): meta.get("content") for meta in page.iter("meta")}
    return UNPUBLISHED if settings.get("workflow_state") == "unpublished" else ""


def _reason(element: Element) -> str:
    if _is_set(element, "hidden"):
        return "It is hidden from students."
    if _is_set(element, "locked"):
        return "It is locked."
    return UNPUBLISHED if text_of(element.find("workflow_state")) == "unpublished" else ""


def _is_set(element: Element, flag: str) -> bool:
    return text_of(element.find(flag)).lower() not in {"", "false", "0"}


def _lock_in_force(file: Element) -> str:
    """Solutions are often uploaded ahead, to open after the work is due."""
    now = datetime.now(UTC).isoformat()
    opens, closes = text_of(file.find("unlock_at")), text_of(file.find("lock_at"))
    if opens > now:
        return f"It is locked until {opens[:10]}."
    return f"It has been locked since {closes[:10]}." if "" < closes < now else ""
