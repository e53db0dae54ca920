"""Building XML and zip files."""

from collections.abc import Mapping
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lxml import etree

from questions.formats.parsing import Element, printable


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Append a chain of new elements such as "material/mattext", and return the last one."""
    for tag in path.split("/"):
        parent = etree.SubElement(parent, tag)
    for name, value in attributes.items():
        parent.set(name.rstrip("_"), printable(value))
    if text is not None:
        parent.text = printable(text)
    return parent


def xml_bytes(root: Element, *, doctype: str | None = None) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True, doctype=doctype)


def zip_entry(name: str) -> ZipInfo:
    """An entry with no date, so that the same questions always give the same bytes."""
    entry = ZipInfo(name)
    entry.compress_type = ZIP_DEFLATED
    entry.external_attr = 0o100644 << 16
    return entry


def write_zip(file: BinaryIO, contents: Mapping[str, bytes]) -> None:
    with ZipFile(file, "w") as archive:
        for name, data in contents.items():
            archive.writestr(zip_entry(name), data)
