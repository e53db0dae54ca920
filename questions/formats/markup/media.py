"""Notes what a page holds besides text."""

import re

from questions.core.course import Medium
from questions.formats.parsing import Element

_PICTURES = ("img", "image", "svg")
_VIDEOS = ("video", "youtube", "panopto")
_PLAYER = re.compile(r"youtu|vimeo|video|media|panopto|kaltura", re.IGNORECASE)


def media_in(page: Element) -> tuple[Medium, ...]:
    """Reads HTML's elements and OLI's."""
    found = {
        Medium.PICTURE: any("equation_image" not in each.get("class", "") for each in page.iter(*_PICTURES)),
        Medium.VIDEO: next(page.iter(*_VIDEOS), None) is not None
        or any(_PLAYER.search(frame.get("src", "")) for frame in page.iter("iframe")),
    }
    return tuple(medium for medium, present in found.items() if present)
