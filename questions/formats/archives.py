"""List the files of a folder, a zip or a tar archive. No name from an archive ever reaches the disk."""

import lzma
import os
import shutil
import tarfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from questions.core.errors import UserError
from questions.formats import limits

DAMAGE = (BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, UnicodeDecodeError)
"""What the standard library raises for a damaged archive."""
ARCHIVE_SUFFIXES = (".zip", ".imscc", ".mbz", ".tar", ".tgz", ".gz", ".bz2", ".xz")
ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_COMPRESSED_SIGNATURES = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ")
_UNREAD_SIGNATURES = (b"7z\xbc\xaf", b"Rar!\x1a")
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
"""Office, OpenDocument, EPUB and iWork files are zips too."""
_ZIP_ENCRYPTED, _ZIP_UTF8_NAME = 0x1, 0x800


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    size: int
    open: Callable[[], IO[bytes]]


def folder_members(folder: Path, name: str) -> list[Member]:
    return list(_within_limits(_walk(folder.resolve()), name))


def archive_members(file: Member, stack: ExitStack) -> list[Member] | None:
    """The files inside ``file``, readable until ``stack`` closes, or None if it is no archive."""
    stream = stack.enter_context(file.open())
    head = stream.read(512)
    stream.seek(0)
    try:
        if head.startswith(ZIP_SIGNATURES):
            archive = stack.enter_context(ZipFile(stream))
            is_document = not _DOCUMENT_PARTS.isdisjoint(archive.namelist())
            return None if is_document else _zip_members(archive, file.name)
        if head.startswith(_COMPRESSED_SIGNATURES) or head[257:262] == b"ustar":
            return _tar_members(stream, file.name, stack)
    except (*DAMAGE, NotImplementedError) as error:
        raise UserError(f"{file.name} is cut off or damaged: export or download it again.") from error
    if head.startswith(_UNREAD_SIGNATURES):
        raise UserError(f"{file.name} is a 7z or RAR archive, which is not read: make a zip of its files.")
    if file.name.lower().endswith(ARCHIVE_SUFFIXES):
        raise UserError(f"{file.name} is not a zip or tar archive, although it is named like one.")
    return None


def copy_to_disk(member: Member, folder: Path) -> Member:
    """A copy in which seeking is quick, as it is not in a compressed stream."""
    copy = folder / os.urandom(16).hex()
    with member.open() as source, copy.open("wb") as target:
        shutil.copyfileobj(source, target)
    return Member(member.name, member.size, partial(open_file, copy))


def scratch_folder(stack: ExitStack) -> Path:
    return Path(stack.enter_context(TemporaryDirectory(prefix="qgplatform-")))


def open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _walk(root: Path) -> Iterator[Member]:
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        inside = Path(folder).relative_to(root).as_posix()
        for name in names:
            path = Path(folder, name)
            if path.is_file() and (not path.is_symlink() or path.resolve().is_relative_to(root)):
                yield Member(f"{inside}/{name}", path.stat().st_size, partial(open_file, path))


def _zip_members(archive: ZipFile, name: str) -> list[Member]:
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    if any(entry.flag_bits & _ZIP_ENCRYPTED for entry in entries):
        raise UserError(f"{name} is protected by a password: zip it again without one.")
    members = (Member(_zip_name(entry), entry.file_size, partial(archive.open, entry)) for entry in entries)
    return list(_within_limits(members, name))


def _zip_name(entry: ZipInfo) -> str:
    # macOS writes UTF-8 names without setting the flag that says so.
    if not entry.flag_bits & _ZIP_UTF8_NAME:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _tar_members(stream: IO[bytes], name: str, stack: ExitStack) -> list[Member]:
    """A tar archive has no index, so it is read through once and its files are kept on disk."""
    folder = scratch_folder(stack)
    with tarfile.open(fileobj=stream) as archive:
        members = (
            Member(entry.name, entry.size, partial(tarfile.ExFileObject, archive, entry))
            for entry in archive
            if entry.isfile()
        )
        return [copy_to_disk(member, folder) for member in _within_limits(members, name)]


def _within_limits(members: Iterable[Member], name: str) -> Iterator[Member]:
    unpacked = 0
    for count, member in enumerate(members, start=1):
        unpacked += member.size
        if count > limits.MAX_FILES:
            raise UserError(f"{name} holds more than the limit of {limits.MAX_FILES:,} files.")
        if unpacked > limits.MAX_UNPACKED_BYTES:
            limit = limits.in_words(limits.MAX_UNPACKED_BYTES)
            raise UserError(f"{name} unpacks to more than the limit of {limit}.")
        yield member
