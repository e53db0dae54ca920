"""Which text teaches an objective, and what stands in the way of questions on one."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum

from questions.core.course import Course, Medium, Objective, Passage
from questions.core.words import content_roots

FEWEST_WORDS = 40
FEWEST_WORDS_BESIDE_MEDIA = 120
"""Less than this only introduces the picture or the video."""

_OPENING = r"^\W*(?:[^,.:]*(?:[,:]| able to) )?"
_CALCULATES = re.compile(
    _OPENING
    + r"(?:calculate|compute|solve|(?:convert|balance|simplify)\b.*\b(?:units?|equations?|expressions?)"
    r"|(?:perform|do|carry out)\b.*\bcalculations|calcul(?:ar|a|er|ez)|resolver|résoudre)\b"
    r"|\b(?:be|aus)rechnen\W*$",
    re.IGNORECASE,
)
_NEEDS_A_PICTURE = re.compile(
    _OPENING
    + r"(?:draw(?! (?:\w+ )?(?:conclusion|inference|connection|on\b))|sketch|plot|graph|label|diagram"
    r"|(?:read|interpret|(?:identify|locate|recogni[sz]e)\b.*\b(?:in|on|from))\b"
    r".*\b(?:diagram|graph|map|image|picture|photograph|plot)s?"
    r"|dibujar|dessiner|tracer)\b|\b(?:zeichnen|skizzieren)\W*$",
    re.IGNORECASE,
)


class Obstacle(StrEnum):
    """Why prose gives no fair question on an objective."""

    NO_TEXT = "no_text"
    PICTURE = "picture"
    VIDEO = "video"
    CALCULATION = "calculation"

    @property
    def explanation(self) -> str:
        return {
            Obstacle.NO_TEXT: "The course ties little or no switched-on text to it",
            Obstacle.PICTURE: "It needs a picture, and only text is read",
            Obstacle.VIDEO: "It is taught in a video, and only text is read",
            Obstacle.CALCULATION: "It asks for a calculation, and generated questions ask for none",
        }[self]


class Teaching:
    """How much there is on each objective. Add every section that is switched on."""

    def __init__(self) -> None:
        self.words: Counter[str] = Counter()
        self._media: defaultdict[str, set[Medium]] = defaultdict(set)

    def add(self, objective_ids: Iterable[str], words: int, media: Collection[Medium] = ()) -> None:
        for each in objective_ids:
            self.words[each] += words
            self._media[each].update(media)

    def obstacle(self, objective_id: str, text: str) -> Obstacle | None:
        words, media = self.words[objective_id], self._media[objective_id]
        if media and words < FEWEST_WORDS_BESIDE_MEDIA:
            return Obstacle.VIDEO if Medium.VIDEO in media else Obstacle.PICTURE
        if words < FEWEST_WORDS:
            return Obstacle.NO_TEXT
        if _CALCULATES.search(text):
            return Obstacle.CALCULATION
        return Obstacle.PICTURE if _NEEDS_A_PICTURE.search(text) else None


def obstacles(course: Course) -> dict[Objective, Obstacle]:
    """For a course that holds only the passages in use."""
    teaching = Teaching()
    for section in course.sections:
        if not section.left_out:
            teaching.add(section.objectives, 0, section.media)
    for passage in course.passages:
        teaching.add(passage.objectives, len(passage.text.split()))
    return {each: found for each in course.objectives if (found := teaching.obstacle(each.id, each.text))}


def with_objectives(course: Course, added: Sequence[tuple[Objective, Collection[str]]]) -> Course:
    """Add objectives, each given with the keys of its module's sections.

    No author said where one is taught, so it goes to the passages there that share most of its words.
    """
    served: defaultdict[Passage, list[str]] = defaultdict(list)
    for objective, sections in added:
        wanted = content_roots(objective.text)
        shared = {
            passage: len(wanted & content_roots(f"{passage.path[-1]} {passage.text}"))
            for passage in course.passages
            if passage.section in sections
        }
        most = max(shared.values(), default=0)
        for passage, count in shared.items():
            if 2 * count > most or not most:
                served[passage].append(objective.id)
    return replace(
        course,
        objectives=(*course.objectives, *(objective for objective, _ in added)),
        passages=tuple(
            replace(each, objectives=(*each.objectives, *served[each])) for each in course.passages
        ),
    )
