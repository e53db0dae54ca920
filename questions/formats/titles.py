"""Titles and file names that mark a section as no teaching text, in English, Spanish, French and German.

Leaving out teaching text is the worse mistake, since nobody misses questions that were never written. So a
word such as "schedule", "policy" or "solutions" counts only as a whole title or in a telling phrase.
"""

import re
import unicodedata

ANSWER_KEY = "It looks like an answer key."
EXAM = "It looks like an exam or a quiz."
EXERCISES = "It holds questions or exercises."
BACK_MATTER = "It is front or back matter."

_FILE_SUFFIX = re.compile(r"\.(?:pdf|docx?|pptx?|html?|md|txt|xml)$", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")
"""Parts "HW3Solutions" too."""
_NUMBERING = re.compile(
    r"^(?:(?:unit|module|week|chapter|lesson|part|section|lecture|unidad|tema|semana|chapitre|semaine|kapitel"
    r"|woche) )?\d+(?: [a-z]\b)?[\d ]*"
    r"|(?: (?:fall|spring|summer|winter|autumn|final|draft|copy|version [a-d]"
    r"|(?:(?:[vfsw]|fa|sp) )?\d+(?: [a-d])?))+$"
)
_EXAM = r"(?:exam|midterm|quiz|examen|parcial|partiel|klausur)"
_HOMEWORK = r"(?:homework|hw|problem set|pset|worksheet|tarea|devoirs?|hausaufgaben?|ubungsblatt)"
_WORK = rf"(?:{_EXAM}|{_HOMEWORK}|final|test|assignment|exerci[sc]es?|ejercicios?|(?:lab|td|tp)(?= \d))"
_KEY = r"(?:solutions?|solns?|sols?|answers|key|soluciones|respuestas|resueltos?|corriges?|losung(?:en)?)"
_COURSE = r"(?:(?:the|this|our|your) )?(?:course|class)"

# Each is searched for in a title's words: lower case, with no accents, punctuation or outer numbering.
_TITLES = {
    ANSWER_KEY: (
        r"\banswer (?:keys?|sheet)\b|\bsolutions? manual\b|\bmark(?:ing)? scheme\b|^answers$",
        rf"\b{_WORK} (?:\d+ (?:[a-z] )?)?(?:with |con |avec |mit )?{_KEY}$|^{_KEY} {_WORK}$",
        rf"\b(?:solutions?|answers) (?:to|for) (?:the )?{_WORK}|\b(?:instructor|teacher)s? only\b",
        r"^(?:instructor|teacher)(?: ?s)? (?:resources|guide|manual)$",
        r"\bsolucionario\b|\bclave de respuestas\b|^respuestas$|^corriges?\b|\bmusterlosung|\blosungsblatt",
    ),
    EXAM: (
        r"^(?:[a-z]{2,4} \d{3,4} )?"  # A course's code.
        rf"(?:(?:practice|sample|mock|final|midterm|past) )*{_EXAM}(?:s|zes|e[ns])?$",
        r"\bfinal exam(?:ination)?$|^(?:test|question) bank\b|^examen parcial$|^(?:probe|alt)klausur",
    ),
    EXERCISES: (
        rf"^{_HOMEWORK}$|^(?:review|practice|discussion|study|clicker) (?:questions?|problems)$",
        r"^(?:exercises|ejercicios|exercices|ubungsaufgaben|questions in the text)$",
        r"^(?:(?:check|test) (?:yourself|your (?:understanding|knowledge))|self (?:check|test))$",
    ),
    "It looks like a syllabus.": (
        r"\bsyllab(?:us|i)\b|^silabo\b|\bguia docente\b|\bprograma (?:del curso|de la asignatura)\b",
        r"\bplan d[eu] cours\b|\b(?:modulhandbuch|seminarplan|semesterplan)\b",
    ),
    "It looks like course logistics.": (
        rf"^{_COURSE} (?:information|info|overview|outline|description|schedule|calendar|polic(?:y|ies)"
        r"|logistics|resources|expectations|requirements|materials list|evaluation|survey|orientation|staff"
        r"|navigation|wrap up)$",
        rf"^(?:welcome to|about|how to use|navigating) {_COURSE}$",
        r"\boffice hours\b|\b(?:meet|about|contact) (?:the|your) (?:instructor|professor|teacher|tas?)s?\b",
        r"\b(?:grading|attendance|late work) polic(?:y|ies)\b|\bgrading (?:rubric|scheme)\b",
        r"^(?:schedule|weekly schedule|calendar|announcements?|grading|rubrics?|due dates|start here"
        r"|netiquette|academic (?:integrity|honesty)|(?:technical|tech) (?:support|requirements)"
        r"|student (?:support|services|feedback|resources)|accessibility statement|instructor information"
        r"|contact (?:us|information)|learning strategies)$",
        r"\b(?:pre|post|end of) course (?:survey|evaluation)\b",
        r"^(?:(?:informacion|calendario|cronograma) del curso|horario de (?:tutorias|atencion|oficina)"
        r"|(?:calendrier|presentation) du cours|modalites d evaluation|organisatorisches|sprechstunden?)$",
    ),
    BACK_MATTER: (
        r"^(?:(?:table of )?contents|preface|acknowledge?ments?|(?:image|photo) credits|about the authors?"
        r"|copyright (?:notice|details?)|bibliography|works cited"
        r"|(?:further|additional|suggested) readings?)$",
        r"^(?:bibliografia|agradecimientos|prefacio|bibliogra(?:ph|f)ie|remerciements|table des matieres"
        r"|(?:inhalts|literatur)verzeichnis|vorwort|danksagung)$",
    ),
    "Its author marked it as not for use.": (r"\bdo ?not ?(?:use|publish)$|\bunused(?:$| duplicate| page)",),
}
_PATTERNS = {reason: re.compile("|".join(patterns)) for reason, patterns in _TITLES.items()}
_NUMBERED_WORK = re.compile(rf"(?:{_EXAM}|{_HOMEWORK}) \d")
"""Its subject may follow, as in "Quiz 3: Cells"."""


def title_reason(title: str) -> str:
    """Why a section of this title is left out by default; empty if it is not."""
    words = _words(title)
    spellings = [_NUMBERING.sub("", words).strip()]
    if work := _NUMBERED_WORK.match(words):
        spellings.append(work[0][:-2])
    found = (reason for reason, pattern in _PATTERNS.items() if any(map(pattern.search, spellings)))
    return next(found, "")


def may_name_work(name: str) -> str:
    """The reason that a file of this name would have, if its text bore the name out."""
    word = _NUMBERING.sub("", _words(name)).strip()
    return ANSWER_KEY if re.fullmatch(_KEY, word) else EXAM if word in {"final", "test"} else ""


def _words(title: str) -> str:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", _FILE_SUFFIX.sub("", title[:300])))
    return " ".join(_WORD.findall(plain)).lower()
