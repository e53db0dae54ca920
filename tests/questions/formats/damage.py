"""Spoils one thing in a package, as a buggy exporter, an editor or a broken download might."""

import json
from contextlib import suppress
from copy import deepcopy

from lxml import etree

from tests.questions.formats.documents.made import zipped
from tests.questions.formats.writers.samples import unzipped

ODD_TEXTS = [
    "",
    " ",
    "0",
    "-1",
    "1e999",
    "NaN",
    "²",
    "9" * 5000,
    "../x",
    "/",
    "%",
    "é\u202e",
    "{0}",
    "a\\",
    "[",
    "<",
]
ODD_VALUES = [None, True, 0, -1, 1.5, [], {}, [None], [[]], {"type": None}, "\0", "\ud800", *ODD_TEXTS]


def damaged(files, random):
    """The files with one of them spoilt or gone."""
    name = random.choices(sorted(files), [len(files[each]) ** 0.5 + 1 for each in sorted(files)])[0]
    if random.random() < 0.03:
        return {other: data for other, data in files.items() if other != name}
    return files | {name: _spoilt(files[name], random)}


def _spoilt(data, random):
    if random.random() < 0.9:
        # What has no structure, or has lost it already, gets its bytes spoilt instead.
        with suppress(Exception):
            by_start = {b"P": _spoilt_zip, b"{": _spoilt_json}
            return by_start.get(data[:1], _spoilt_xml)(data, random)
    at = random.randrange(len(data) + 1)
    inserted = random.choice([random.randbytes(1), b"0", b"-", b"9" * 30, random.choice(ODD_TEXTS).encode()])
    return random.choice([data[:at], data[:at] + data[at + 20 :], data[:at] + inserted + data[at + 1 :]])


def _spoilt_zip(data, random):
    return zipped(damaged(unzipped(data), random))


def _spoilt_xml(data, random):
    root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    elements = list(root.iter(etree.Element))
    element, other = random.choice(elements), random.choice(elements)
    ids = [value for each in elements for value in each.attrib.values()]
    match random.randrange(7):
        case 0 if element is not root:
            element.getparent().remove(element)
        case 1:
            other.append(deepcopy(element))
        case 2:
            element.tag = other.tag
        case 3:
            del element[:]
            element.text = random.choice(ODD_TEXTS)
        case 4:
            element.attrib.clear()
        case _ if ids:
            element = random.choice([each for each in elements if each.attrib])
            element.set(random.choice(element.keys()), random.choice(random.choice([ODD_TEXTS, ids])))
    return etree.tostring(root)


def _spoilt_json(data, random):
    whole = json.loads(data)
    holder, key = random.choice(places := list(_places(whole)))
    if random.random() < 0.2:
        del holder[key]
    else:
        other, other_key = random.choice(places)
        holder[key] = deepcopy(other[other_key] if random.random() < 0.3 else random.choice(ODD_VALUES))
    return json.dumps(whole).encode()


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])
