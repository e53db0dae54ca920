"""The one rule for which sections are about running the course, and not about its subject.

Leaving out teaching text is the worse mistake, since nobody misses questions that were never written. So a
word such as "schedule", "policy" or "solutions" counts only as a whole title or in a telling phrase.
"""

import re
from collections.abc import Sequence

from questions.formats.markup import Block, Shape

_NUMBERING = re.compile(
    r"^(?:(?:unit|module|week|chapter|lesson|part|section|lecture) )?\d+[a-z]?\b[\d ]*"
    r"|(?: (?:fall|spring|summer|winter|autumn|final|draft|copy|v?\d+))+$"
)
_FILE_SUFFIX = re.compile(r"\.(?:pdf|docx?|pptx?|html?|md|txt|xml)$")
_WORK = r"(?:exam|midterm|final|quiz|test|homework|hw|assignment|problem set|pset|worksheet|exercises?)"
_COURSE = r"(?:(?:the|this|our|your) )?(?:course|class)"

# Each pattern is searched for in a title, lower-cased and stripped of punctuation and numbering.
_TITLES = {
    "It looks like an answer key": rf"\banswer (?:keys?|sheet)\b|\b{_WORK} ?(?:\d+[a-z]? )?(?:with )?"
    rf"(?:solutions?|answers|key)$|\b(?:solutions?|answers) (?:to|for) (?:the )?{_WORK}"
    r"|\bsolutions? manual\b|\bmark(?:ing)? scheme\b|^answers$|\b(?:instructor|teacher)s? only\b",
    "It looks like an exam or a quiz": r"^(?:(?:practice|sample|mock|final|midterm) )*(?:exam|quiz)$"
    r"|\bfinal exam(?:ination)?$",
    "It looks like a syllabus": r"(?<![a-z])syllab(?:us|i)(?![a-z])",
    "It looks like course logistics": rf"^{_COURSE} (?:information|info|overview|outline|description|schedule"
    r"|calendar|polic(?:y|ies)|logistics|resources|expectations|requirements|materials list|evaluation|survey"
    rf"|orientation|staff|navigation|wrap up)$|^(?:welcome to|about|how to use|navigating) {_COURSE}$"
    r"|\boffice hours\b|\b(?:meet|about|contact) (?:the|your) (?:instructor|professor|teacher|tas?)s?\b"
    r"|\b(?:grading|attendance|late work) polic(?:y|ies)\b|\bgrading (?:rubric|scheme)\b"
    r"|^(?:schedule|weekly schedule|calendar|announcements?|grading|rubrics?|due dates|start here|netiquette"
    r"|academic (?:integrity|honesty)|(?:technical|tech) (?:support|requirements)"
    r"|student (?:support|services|feedback|resources)|accessibility statement|instructor information"
    r"|contact (?:us|information)|learning strategies)$|\b(?:pre|post|end of) course (?:survey|evaluation)\b",
    "It is front or back matter": r"^(?:(?:table of )?contents|preface|acknowledge?ments?"
    r"|(?:image|photo) credits|copyright (?:notice|details?)|about the authors?|bibliography|works cited"
    r"|(?:further|additional|suggested) readings?)$",
    "Its author marked it as not for use": r"\bdo ?not ?(?:use|publish)$|\bunused$",
}
_TITLE_PATTERNS = {reason: re.compile(pattern) for reason, pattern in _TITLES.items()}
_SYLLABUS_PHRASES = re.compile(
    r"office hours|late (?:work|submissions?|penalty)|academic (?:integrity|honesty|misconduct)|final grade"
    r"|grading (?:policy|scale)|attendance (?:is|policy)|required text|make-?up exam|extra credit"
    r"|credit hours|disability (?:services|resources)"
)
_MIN_SYLLABUS_PHRASES = 3
_CITATION = re.compile(r"\b(?:19|20)\d\d\b|https?://")
_BEFORE_OBJECTIVES = re.compile(
    r"^\W*(?:(?:(?:lesson|module|chapter|lecture|learning) )?objectives|learning (?:outcomes|goals))\W*$"
    r"|\blearning objectives for this\b"
    r"|\b(?:you|students)(?: will| should|['’]ll) be able to\W*$",
    re.IGNORECASE,
)


def logistics_reason(title: str, text: str = "") -> str:
    """Why a section with this title and text is left out by default; empty if it is not."""
    words = " ".join(re.findall(r"[^\W_]+", _FILE_SUFFIX.sub("", title[:300].lower())))
    words = _NUMBERING.sub("", words).strip()
    for reason, pattern in _TITLE_PATTERNS.items():
        if pattern.search(words):
            return f"{reason}."
    if words == "references" and _CITATION.search(text):  # In a programming course it is a topic.
        return "It is front or back matter."
    if len(set(_SYLLABUS_PHRASES.findall(text.lower()))) >= _MIN_SYLLABUS_PHRASES:
        return "It reads like a syllabus."
    return ""


def part_logistics(blocks: Sequence[Block]) -> tuple[list[Block], list[list[Block]]]:
    """A page's teaching text, and each run under a heading such as "Answer key", that heading first."""
    teaching: list[Block] = []
    runs = []
    start = 0
    while start < len(blocks):
        block, end = blocks[start], start + 1
        if block.shape is Shape.HEADING and logistics_reason(block.text, _opening(blocks[end : end + 1])):
            while end < len(blocks) and not 0 < blocks[end].level <= block.level:
                end += 1
            runs.append(list(blocks[start:end]))
        elif not _lists_objectives(blocks[start : start + 2]):
            teaching.append(block)
        else:
            end += 1
        start = end
    return teaching, runs


def _opening(blocks: Sequence[Block]) -> str:
    return blocks[0].text[:300] if blocks else ""


def _lists_objectives(pair: Sequence[Block]) -> bool:
    """Objectives name what will be taught and teach nothing, so questions drawn from them are empty."""
    is_list = len(pair) == 2 and pair[1].shape is Shape.LIST and len(pair[0].text) < 300
    return is_list and _BEFORE_OBJECTIVES.search(pair[0].text) is not None
