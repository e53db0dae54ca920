"""A folder, an archive or a single file, seen as a set of files that are read only when asked for."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO
from urllib.parse import unquote
from zipfile import ZipFile

from natsort import natsorted, ns

from questions.core.course import Skipped
from questions.core.errors import UserError
from questions.formats import archives, limits
from questions.formats.archives import Member
from questions.formats.errors import BrokenFile
from questions.formats.parsing import Element, decode, parse_xml

_TEXT_SUFFIXES = (".xml", ".cnxml", ".qti", ".html", ".htm", ".xhtml", ".json", ".md", ".txt")
_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}


class Package:
    """Paths use forward slashes, and leave out any folder that wraps the whole package."""

    def __init__(self, name: str, members: Iterable[Member]) -> None:
        self.name = name
        self.skipped: list[Skipped] = []
        self.litter: dict[str, Member] = {}
        """Hidden and system files, by their full path. No reader sees them; a writer may give them back."""
        files = {}
        for member in members:
            path = _tidy(member.name)
            if path.startswith("../"):
                self.skipped.append(Skipped(member.name, "its path leads out of the archive"))
            elif _is_litter(path):
                self.litter[path] = member
            else:
                files[path] = member
        _check_limits(name, files)
        self.wrapper = _wrapping_folder(list(files))
        """Empty, or the wrapping folder's path with a closing slash."""
        self._members = {path.removeprefix(self.wrapper): member for path, member in files.items()}
        self.paths: tuple[str, ...] = tuple(natsorted(sorted(self._members), alg=ns.IGNORECASE))
        """In the order that people expect: "Week 2" comes before "Week 10"."""
        self._by_lower_case = {path.lower(): path for path in self.paths}

    @property
    def title(self) -> str:
        """The name without its suffix, for a course that does not name itself."""
        return re.sub(r"(?i)(\.tar)?\.[a-z]\w{1,7}$", "", self.name)

    def with_suffix(self, *suffixes: str) -> list[str]:
        """The paths that end in any of these lower-case suffixes, in whatever case."""
        return [path for path in self.paths if path.lower().endswith(suffixes)]

    def named(self, name: str) -> str | None:
        """The file of this lower-case name that lies nearest the top."""
        paths = [path for path in self.with_suffix(name) if posixpath.basename(path).lower() == name]
        return min(paths, key=lambda path: path.count("/"), default=None)

    def find(self, reference: str, *, beside: str = "") -> str | None:
        """The file that the file ``beside`` means by ``reference``, which may be percent-encoded."""
        for spelling in (reference, unquote(reference)):
            path = _tidy(posixpath.join(posixpath.dirname(beside), spelling))
            if found := path if path in self._members else self._by_lower_case.get(path.lower()):
                return found
        return None

    def size(self, path: str) -> int:
        return self._member(path).size

    @contextmanager
    def open(self, path: str) -> Iterator[IO[bytes]]:
        """A stream, for copying a file of any size or looking at its first bytes."""
        member = self._member(path)
        try:
            with member.open() as stream:
                yield stream
        except NotImplementedError as error:
            raise BrokenFile(path, "it is compressed in an unusual way; zip it again") from error
        except PermissionError as error:
            raise BrokenFile(path, "permission to read it was denied") from error
        except archives.DAMAGE as error:
            raise BrokenFile(path, "it is cut off or damaged") from error

    def read(self, path: str, *, limit: int = limits.MAX_DOCUMENT_BYTES) -> bytes:
        if self.size(path) <= limit:
            with self.open(path) as stream:
                data = stream.read(self.size(path))
            if _unpacked_size(data) <= limit:
                return data
        raise BrokenFile(path, f"it is larger than the limit of {limits.in_words(limit)} for one file")

    def text(self, path: str) -> str:
        return decode(self.read(path, limit=limits.MAX_PAGE_BYTES), path)

    def xml(self, path: str) -> Element:
        return parse_xml(self.text(path), path)

    def _member(self, path: str) -> Member:
        if path not in self._members:
            raise BrokenFile(path, "it is missing")
        return self._members[path]


@contextmanager
def open_package(path: Path, *, name: str | None = None) -> Iterator[Package]:
    """``name`` is what the user calls the file, for messages and for a single document's title."""
    name = name or path.resolve().name
    with ExitStack() as stack:
        try:
            if path.is_dir():
                package = Package(name, archives.folder_members(path, name))
            else:
                package = _open_file(
                    Member(name, path.stat().st_size, partial(archives.open_file, path)), stack
                )
        except FileNotFoundError as error:
            raise UserError(f"{name} does not exist.") from error
        except OSError as error:
            raise UserError(f"{name} cannot be opened: {error.strerror}.") from error
        package = _open_inner_archive(package, stack)
        if not package.paths:
            raise UserError(f"{name} is empty: it holds no files.")
        yield package


def _open_file(file: Member, stack: ExitStack) -> Package:
    if file.size == 0:
        raise UserError(f"{file.name} is empty.")
    if file.size > limits.MAX_UPLOAD_BYTES:
        raise UserError(
            f"{file.name} is larger than the limit of {limits.in_words(limits.MAX_UPLOAD_BYTES)}."
        )
    members = archives.archive_members(file, stack)
    if members is None:
        members = [Member(posixpath.basename(_tidy(file.name)).lstrip("."), file.size, file.open)]
    return Package(file.name, members)


def _open_inner_archive(package: Package, stack: ExitStack) -> Package:
    """People zip an export that is already a zip."""
    name, depth = package.name, 1
    while len(package.paths) == 1 and package.with_suffix(*archives.ARCHIVE_SUFFIXES):
        if (depth := depth + 1) > limits.MAX_ARCHIVE_DEPTH:
            raise UserError(f"{name} nests archives deeper than the limit of {limits.MAX_ARCHIVE_DEPTH}.")
        (path,) = package.paths
        with package.open(path) as stream:
            inner = Member(path, package.size(path), lambda: stream)
            package = _open_file(archives.copy_to_disk(inner, archives.scratch_folder(stack)), stack)
    package.name = name
    return package


def _tidy(name: str) -> str:
    # A name on disk or in a tar archive need not be valid Unicode, and macOS splits accents from letters.
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    return posixpath.normpath(name.replace("\\", "/").lstrip("/"))


def _is_litter(path: str) -> bool:
    """Whether a system or an office program left this behind."""
    return any(part.startswith((".", "~$")) or part in _LITTER for part in path.lower().split("/"))


def _wrapping_folder(paths: list[str]) -> str:
    folders = posixpath.commonpath([posixpath.dirname(path) for path in paths]).split("/") if paths else []
    # An OLI package with no organization has only its content folder, which is part of it.
    if "content" in folders:
        folders = folders[: folders.index("content")]
    return "".join(f"{folder}/" for folder in folders if folder)


def _check_limits(name: str, files: dict[str, Member]) -> None:
    if any(path.count("/") > limits.MAX_FOLDER_DEPTH for path in files):
        raise UserError(f"{name} nests folders deeper than the limit of {limits.MAX_FOLDER_DEPTH}.")
    text = sum(member.size for path, member in files.items() if path.lower().endswith(_TEXT_SUFFIXES))
    if text > limits.MAX_TEXT_BYTES:
        raise UserError(f"{name} holds more text than the limit of {limits.in_words(limits.MAX_TEXT_BYTES)}.")


def _unpacked_size(data: bytes) -> int:
    """An office document is itself a zip, which its library unpacks in memory."""
    if data.startswith(archives.ZIP_SIGNATURES):
        # The document's own reader reports damage, in its own words.
        with suppress(*archives.DAMAGE, NotImplementedError), ZipFile(BytesIO(data)) as document:
            return sum(entry.file_size for entry in document.infolist())
    return len(data)
