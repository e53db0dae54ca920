"""The one rule for which sections are about running the course, and not about its subject.

Leaving out teaching text is the worse mistake, since nobody misses questions that were never written. So a
word such as "schedule", "policy" or "solutions" counts only as a whole title or in a telling phrase.
"""

import re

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
    "It looks like an exam or a quiz": r"^(?:(?:practice|sample|mock|final|midterm) )*(?:exam|quiz)$",
    "It looks like a syllabus": r"(?<![a-z])syllab(?:us|i)(?![a-z])",
    "It looks like course logistics": rf"^{_COURSE} (?:information|info|overview|outline|description|schedule"
    r"|calendar|polic(?:y|ies)|logistics|resources|expectations|requirements|materials list|evaluation|survey"
    rf"|orientation|staff|navigation)$|^(?:welcome to|about|how to use|navigating) {_COURSE}$"
    r"|\boffice hours\b|\b(?:meet|about|contact) (?:the|your) (?:instructor|professor|teacher|tas?)s?\b"
    r"|\b(?:grading|attendance|late work) polic(?:y|ies)\b|\bgrading (?:rubric|scheme)\b"
    r"|^(?:schedule|weekly schedule|calendar|announcements?|grading|rubrics?|due dates|start here|netiquette"
    r"|academic (?:integrity|honesty)|(?:technical|tech) (?:support|requirements)|system requirements"
    r"|student (?:support|services|feedback|resources)|accessibility statement|instructor information"
    r"|contact (?:us|information)|learning strategies)$|\b(?:pre|post|end of) course (?:survey|evaluation)\b",
    "It is front or back matter": r"^(?:(?:table of )?contents|preface|acknowledge?ments?|credits"
    r"|copyright|copyright detail|licen[cs]e|attributions?|about the authors?|bibliography|works cited"
    r"|references|further readings?)$",
    "Its author marked it as not for use": r"\bdo ?not ?(?:use|publish)$",
}
_TITLE_PATTERNS = {reason: re.compile(pattern) for reason, pattern in _TITLES.items()}
_SYLLABUS_PHRASES = re.compile(
    r"office hours|late (?:work|submissions?|penalty)|academic (?:integrity|honesty|misconduct)|final grade"
    r"|grading (?:policy|scale)|attendance (?:is|policy)|required text|make-?up exam|extra credit"
    r"|credit hours|disability (?:services|resources)"
)
_MIN_SYLLABUS_PHRASES = 3


def logistics_reason(title: str, text: str = "") -> str:
    """Why a section with this title and text is left out by default; empty if it is not."""
    words = " ".join(re.findall(r"[^\W_]+", _FILE_SUFFIX.sub("", title[:300].lower())))
    words = _NUMBERING.sub("", words).strip()
    for reason, pattern in _TITLE_PATTERNS.items():
        if pattern.search(words):
            return f"{reason}."
    if len(set(_SYLLABUS_PHRASES.findall(text.lower()))) >= _MIN_SYLLABUS_PHRASES:
        return "It reads like a syllabus."
    return ""
