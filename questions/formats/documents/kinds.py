"""Tell what kind of document a file is, by its content where that says, and read it."""

import re
from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

from questions.formats.archives import ARCHIVE_SUFFIXES
from questions.formats.documents import text
from questions.formats.documents.document import Document
from questions.formats.documents.notices import is_notice
from questions.formats.errors import BrokenFile
from questions.formats.package import Package

_TEXT_READERS: dict[str, Callable[[str], Document]] = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), text.read_html),
    **dict.fromkeys((".md", ".markdown", ".rmd", ".qmd"), text.read_markdown),
    **dict.fromkeys((".txt", ".text", ""), text.read_text),
}
_BINARY_SUFFIXES = (".pdf", ".docx", ".pptx", ".doc", ".ppt")
_OTHER_OFFICE_SUFFIXES = (".odt", ".odp", ".rtf", ".key", ".pages", ".epub")
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_HTML_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html[\s>])", re.IGNORECASE)


def is_document(package: Package, path: str) -> bool:
    """Whether the file is meant as a document, readable or not."""
    suffix = suffix_of(path)
    if suffix and suffix in (*_TEXT_READERS, *_BINARY_SUFFIXES, *_OTHER_OFFICE_SUFFIXES):
        return True
    head = _head(package, path)
    is_office = head.startswith(b"PK") and b"[Content_Types].xml" in head and not suffix.startswith(".xl")
    return head.startswith(b"%PDF-") or is_office or (not suffix and b"\0" not in head)


def why_unread(path: str) -> str:
    """For a file that is no document."""
    if path.lower().endswith(ARCHIVE_SUFFIXES):
        return "it is an archive among other files; upload it by itself"
    return "it is not a PDF, Word, PowerPoint, HTML, Markdown or text file"


def read_document(package: Package, path: str) -> Document:
    try:
        document = _read(package, path)
    except BrokenFile as error:  # The readers are given the content alone, and cannot name the file.
        raise BrokenFile(path, error.skipped.reason) from error
    return replace(document, blocks=[block for block in document.blocks if not is_notice(block)])


def suffix_of(path: str) -> str:
    """In lower case. The end of "Lecture 3.2 notes" is not one."""
    return found[0].lower() if (found := re.search(r"\.(?!\d+$)[A-Za-z0-9]{1,8}$", path)) else ""


def _read(package: Package, path: str) -> Document:
    head, suffix = _head(package, path), suffix_of(path)
    if not head:
        raise BrokenFile(path, "it is empty")
    if head.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in head):
        from questions.formats.documents.pdf import reader as pdf  # Slow to load, as are the Office readers.

        return pdf.read(package.read(path), path)
    if suffix in _OTHER_OFFICE_SUFFIXES:
        raise BrokenFile(path, f"{suffix} files are not read; save it as PDF, DOCX or PPTX")
    if head.startswith(_OLD_OFFICE_SIGNATURE):
        # Office also wraps an encrypted DOCX or PPTX in its old container.
        if suffix in {".docx", ".pptx"} and "EncryptedPackage".encode("utf-16-le") in package.read(path):
            raise BrokenFile(path, "it is protected by a password; save a copy without one")
        raise BrokenFile(path, "it is in Office's old format; save it as DOCX, PPTX or PDF")
    if head.startswith(b"PK\x03\x04"):
        return _read_office(package.read(path), path)
    if suffix not in _TEXT_READERS:
        raise BrokenFile(path, f"it is not a {suffix[1:].upper()} file, although it is named like one")
    content = package.text(path)
    return text.read_html(content) if _HTML_START.match(content) else _TEXT_READERS[suffix](content)


def _read_office(data: bytes, path: str) -> Document:
    from questions.formats.documents import powerpoint, word

    try:
        with ZipFile(BytesIO(data)) as archive:
            names = archive.namelist()
        for folder, read in (("word/", word.read), ("ppt/", powerpoint.read)):
            if any(name.startswith(folder) for name in names):
                return read(data)
    except Exception as error:  # The libraries report damage as whatever error it happens to cause.
        raise BrokenFile(path, "it is cut off or damaged; open it and save it again") from error
    raise BrokenFile(path, "it is neither a Word document nor a PowerPoint deck")


def _head(package: Package, path: str) -> bytes:
    with package.open(path) as stream:
        return stream.read(1024)
