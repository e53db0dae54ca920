"""A cartridge's manifest: its resources, and the tree of items that places them."""

import posixpath
from dataclasses import dataclass

from questions.formats.package import Package
from questions.formats.parsing import Element, text_of

_BASE = "{http://www.w3.org/XML/1998/namespace}base"


@dataclass(frozen=True, slots=True)
class Resource:
    id: str
    type: str
    files: tuple[str, ...]
    """Its main file first, then those of its dependencies. A file need not be in the package."""
    is_for_instructors: bool


@dataclass(frozen=True, slots=True)
class Item:
    id: str
    title: str
    resource: str
    children: tuple["Item", ...]


@dataclass(frozen=True, slots=True)
class Manifest:
    file: str
    title: str
    items: tuple[Item, ...]
    resources: tuple[Resource, ...]


def read_manifest(package: Package, file: str) -> Manifest:
    root = package.xml(file)
    items = tuple(map(_item, root.iterfind("organizations/organization[1]/item")))
    # Common Cartridge wraps the modules in one item that has no title.
    while len(items) == 1 and not items[0].title and not items[0].resource:
        items = items[0].children
    elements = root.findall("resources/resource")
    by_id = {element.get("identifier"): element for element in elements}

    def files(element: Element) -> list[str]:
        references = (element.get("href"), *(child.get("href") for child in element.iterchildren("file")))
        paths = (element.get(_BASE, "") + reference for reference in references if reference)
        return [
            package.find(path, beside=file) or posixpath.join(posixpath.dirname(file), path) for path in paths
        ]

    resources = []
    for element in elements:
        needed = (by_id.get(dependency.get("identifierref")) for dependency in element.iter("dependency"))
        paths = files(element) + [path for other in needed if other is not None for path in files(other)]
        roles = {text_of(role) for role in element.iterfind(".//intendedEndUserRole/value")}
        # Beside an assignment, version 1.3 puts the same again as a page, for systems that lack them.
        kind = element.get("type", "") if element.find("variant") is None else "variant"
        is_private = bool(roles) and "Learner" not in roles
        resources.append(
            Resource(element.get("identifier", ""), kind, tuple(dict.fromkeys(paths)), is_private)
        )
    return Manifest(file, text_of(root.find("metadata//general/title/*")), items, tuple(resources))


def _item(element: Element) -> Item:
    children = tuple(map(_item, element.iterchildren("item")))
    title = text_of(element.find("title"))
    return Item(element.get("identifier", ""), title, element.get("identifierref", ""), children)
