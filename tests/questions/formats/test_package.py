import io
import tarfile
import tracemalloc
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from questions.core.errors import UserError
from questions.formats import limits
from questions.formats.errors import BrokenFile
from questions.formats.package import open_package
from tests.packages import write_zip

FILES = {"a/Week 10.txt": b"ten", "a/Week 2.txt": b"two", "Week 3: why 50%?.HTML": b"three"}


def contents(path):
    with open_package(path) as package:
        return {name: package.read(name) for name in package.paths}


def write_tar(path, files):
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return path


@pytest.mark.parametrize("write", [write_zip, write_tar])
@pytest.mark.parametrize(
    "rename",
    [
        str,
        "export/course/{}".format,
        "./{}".format,
        "/{}".format,
        lambda name: f"top\\{name}".replace("/", "\\"),
    ],
)
def test_archives_as_people_make_them_hold_the_same_files(tmp_path, write, rename):
    files = {rename(name): content for name, content in FILES.items()}
    litter = {"__MACOSX/a/._Week 2.txt": b"x", ".DS_Store": b"x"}
    assert contents(write(tmp_path / "upload.bin", files | litter)) == FILES


def test_files_come_in_natural_order_and_are_found_however_a_link_spells_them(tmp_path):
    with open_package(write_zip(tmp_path / "a.zip", FILES)) as package:
        assert package.with_suffix(".txt") == ["a/Week 2.txt", "a/Week 10.txt"]
        assert package.find("..\\A\\week%202.TXT", beside="b/index.xml") == "a/Week 2.txt"
        assert package.find("Week 3: why 50%?.html") == "Week 3: why 50%?.HTML"
        assert package.find("../../a/Week 2.txt") is None


def test_a_zipped_zip_is_opened_but_not_without_end(tmp_path):
    path = write_zip(tmp_path / "a.zip", FILES)
    for _ in range(limits.MAX_ARCHIVE_DEPTH - 1):
        write_zip(path, {"export.imscc": path.read_bytes()})
    assert contents(path) == FILES
    with pytest.raises(UserError, match=r"a\.zip nests archives"):
        contents(write_zip(path, {"export.zip": path.read_bytes()}))


def test_an_office_document_is_one_file_under_its_users_name(tmp_path):
    path = write_zip(tmp_path / "stored", {"[Content_Types].xml": "<a/>", "word/document.xml": "<a/>"})
    with open_package(path, name="Notes.DOCX") as package:
        assert (package.paths, package.title) == (("Notes.DOCX",), "Notes")


def test_no_path_leaves_an_archive(tmp_path):
    with open_package(write_zip(tmp_path / "a.zip", {"../outside.txt": "x", "in.txt": "y"})) as package:
        assert package.paths == ("in.txt",)
        assert [skipped.file for skipped in package.skipped] == ["../outside.txt"]


def test_no_link_leaves_a_folder(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    (folder := tmp_path / "course").mkdir()
    (folder / "page.txt").write_text("page")
    (folder / "link.txt").symlink_to(tmp_path / "private.txt")
    (folder / "up").symlink_to(tmp_path)
    assert contents(folder) == {"page.txt": b"page"}


def test_video_is_never_unpacked(tmp_path):
    with ZipFile(tmp_path / "a.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("page.txt", "page")
        archive.writestr("lecture.mp4", "stand-in")
        archive.getinfo("lecture.mp4").file_size = 3 * limits.GIB
    tracemalloc.start()
    with open_package(tmp_path / "a.zip") as package:
        assert package.text("page.txt") == "page"
        with pytest.raises(BrokenFile, match="limit of 512 MiB"):
            package.read("lecture.mp4")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * limits.MIB


@pytest.mark.parametrize("write", [write_zip, write_tar])
@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_UPLOAD_BYTES", 10, "is larger than"),
        ("MAX_UNPACKED_BYTES", 10, "unpacks to more than"),
        ("MAX_TEXT_BYTES", 10, "holds more text"),
        ("MAX_FILES", 2, "holds more than the limit of 2 files"),
        ("MAX_FOLDER_DEPTH", 0, "nests folders"),
    ],
)
def test_each_limit_is_enforced(tmp_path, monkeypatch, write, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(UserError, match=f"course.zip {cause}"):
        contents(write(tmp_path / "course.zip", FILES))


def test_a_document_that_unpacks_past_the_limit_is_refused(tmp_path):
    path = write_zip(tmp_path / "a.docx", {"[Content_Types].xml": " " * 2 * limits.MIB})
    with open_package(path) as package, pytest.raises(BrokenFile, match="limit of 1 MiB"):
        package.read("a.docx", limit=limits.MIB)


@pytest.mark.parametrize("write", [write_zip, write_tar])
@pytest.mark.parametrize("kept", [0.2, 0.7])
def test_a_cut_off_archive_says_so(tmp_path, write, kept):
    data = write(tmp_path / "a.zip", FILES).read_bytes()
    (tmp_path / "a.zip").write_bytes(data[: int(len(data) * kept)])
    with pytest.raises(UserError, match=r"a\.zip is cut off or damaged"):
        contents(tmp_path / "a.zip")


def test_a_damaged_member_costs_only_itself(tmp_path):
    with ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("good.txt", "fine")
        archive.writestr("bad.txt", "spoilt")
    path.write_bytes(path.read_bytes().replace(b"spoilt", b"SPOILT"))
    with open_package(path) as package:
        assert package.text("good.txt") == "fine"
        with pytest.raises(BrokenFile, match=r"bad\.txt cannot be read: it is cut off or damaged"):
            package.text("bad.txt")


def test_an_encrypted_zip_says_so(tmp_path):
    with ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("page.txt", "x")
        archive.getinfo("page.txt").flag_bits |= 1
    with pytest.raises(UserError, match="protected by a password"):
        contents(path)
