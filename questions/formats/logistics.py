"""The one rule for which text runs or tests the course, and does not teach its subject."""

import re
from collections.abc import Sequence

from questions.formats.markup import Block, Shape
from questions.formats.titles import ANSWER_KEY, BACK_MATTER, EXAM, EXERCISES, may_name_work, title_reason

UNPUBLISHED = "It is unpublished."
GRADED = "It reads like graded work."
HOLDS_QUESTIONS = (ANSWER_KEY, EXAM, EXERCISES, GRADED)

_SYLLABUS_PHRASES = re.compile(
    r"office hours|late (?:work|submissions?|penalty)|academic (?:integrity|honesty|misconduct)|final grade"
    r"|grading (?:policy|scale)|attendance (?:is|policy)|required text|make-?up exam|extra credit"
    r"|credit hours|disability (?:services|resources)"
)
MARKS = re.compile(r"[(\[]\d{1,2} ?(?:points?|pts?\.?|marks?|puntos?|punkte?)\\?[)\]]")
_ENOUGH_SIGNS = 3
_CITATION = re.compile(r"\b(?:19|20)\d\d\b|https?://")
_BEFORE_OBJECTIVES = re.compile(
    r"^\W*(?:(?:(?:lesson|module|chapter|lecture|learning) )?objectives|learning (?:outcomes|goals))\W*$"
    r"|\blearning objectives for this\b"
    r"|\b(?:you|students)(?: will| should|['’]ll) be able to\W*$",
    re.IGNORECASE,
)
_QUESTIONS = Block(Shape.HEADING, "Questions in the text", 2)
_LONGEST_QUESTION = 7
"""In blocks: a stem, and each option in a paragraph of its own."""
_CHOICES = re.compile(
    r"(?:\?|___)[\W_]{1,12}a\\?[.)] .{1,300}?\bb\\?[.)] .{1,300}?\bc\\?[.)] "
    # Word's and HTML's lettered lists come out numbered.
    r"|\bwhich of the following\b[^\n]{1,300}\n\s*(?:-|1\.) |\?\**\n +1\. [^\n]+\n +2\. [^\n]+\n +3\. ",
    re.IGNORECASE | re.DOTALL,
)
EXERCISE = re.compile(r"\W*(?:Exercise|Question|Ejercicio|Pregunta|Exercice|Aufgabe) \d[\d.]{0,5}\** ?[:.]")
KEY = re.compile(r"\W*(?:(?:correct )?answers?|respuesta|réponse|antwort)\** ?:.{1,200}$", re.IGNORECASE)
_NUMBERED = re.compile(
    r"^[#*]* ?(?:(?:problem|question|exercise|q) ?(\d{1,2})\b|(\d{1,2})[a-f]?\\?[.):](?!\d))",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_PREAMBLE = 300
"""In characters: a title, a name line and an instruction or two."""
_REST_OF_QUESTION = re.compile(
    r"\W*(?:[a-f]\\?[.)] |(?:hint|clue|explanation|solution)s?\** ?:)", re.IGNORECASE
)


def logistics_reason(title: str, text: str = "") -> str:
    """Why a section with this title and text is left out by default; empty if it is not."""
    if reason := title_reason(title):
        return reason
    # In a programming course, references are a topic.
    if title.lower().strip("0123456789.: ") == "references" and _CITATION.search(text):
        return BACK_MATTER
    text = text.lower()
    if len(set(_SYLLABUS_PHRASES.findall(text))) >= _ENOUGH_SIGNS:
        return "It reads like a syllabus."
    return GRADED if len(MARKS.findall(text)) >= _ENOUGH_SIGNS else ""


def doubtful_name_reason(name: str, blocks: Sequence[Block]) -> str:
    """A Solutions.pdf may teach chemistry, and a Final.pdf be a last draft. Work is one long numbered run."""
    if not (reason := may_name_work(name)):
        return ""
    # A chapter numbers its headings too, but does not call them problems.
    text = "\n".join(block.text for block in blocks if not (block.level and block.text[:1].isdigit()))
    run: list[int] = []
    for found in _NUMBERED.finditer(text):
        if int(found[1] or found[2]) == len(run) + 1:
            run.append(found.start())
    spans_it = (
        len(run) >= _ENOUGH_SIGNS
        and run[0] <= max(_LONGEST_PREAMBLE, len(text) / 4)
        and run[-1] >= len(text) / 2
    )
    return reason if spans_it else ""


def strongest(*reasons: str) -> str:
    """An instructor can switch on all that is unpublished at once, which must not let an answer key in."""
    return min(filter(None, reasons), key=lambda reason: reason == UNPUBLISHED, default="")


def part_logistics(blocks: Sequence[Block]) -> tuple[list[Block], list[list[Block]]]:
    """A page's teaching text, and the runs to set aside, each led by a heading such as "Answer key"."""
    teaching: list[Block] = []
    questions: list[Block] = []
    runs = []
    start = 0
    while start < len(blocks):
        block, end = blocks[start], start + 1
        if block.shape is Shape.HEADING and logistics_reason(block.text, _opening(blocks[end : end + 1])):
            while end < len(blocks) and not 0 < blocks[end].level <= block.level:
                end += 1
            runs.append(list(blocks[start:end]))
        elif _opens_question(blocks[start : start + _LONGEST_QUESTION]):
            while end < len(blocks) and _continues_question(blocks[end]):
                end += 1
            questions += blocks[start:end]
        elif lists_objectives(blocks[start : start + 2]):
            end += 1
        else:
            teaching.append(block)
        start = end
    return teaching, [*runs, [_QUESTIONS, *questions]] if questions else runs


def lists_objectives(pair: Sequence[Block]) -> bool:
    """Objectives name what will be taught and teach nothing, so questions drawn from them are empty."""
    is_list = len(pair) == 2 and pair[1].shape is Shape.LIST and len(pair[0].text) < 300
    return is_list and _BEFORE_OBJECTIVES.search(pair[0].text) is not None


def _opening(blocks: Sequence[Block]) -> str:
    return blocks[0].text[:300] if blocks else ""


def _opens_question(blocks: Sequence[Block]) -> bool:
    """Whether the first block is a numbered exercise, or has options or a key after it."""
    first, *rest = blocks
    if first.shape in {Shape.CODE, Shape.TABLE, Shape.END}:
        return False
    if EXERCISE.match(first.text) or (rest and KEY.match(rest[0].text)):
        return True
    asks = "?" in first.text or "___" in first.text or "of the following" in first.text
    choices = _CHOICES.search("\n".join(block.text for block in blocks)) if asks else None
    return choices is not None and choices.start() < len(first.text)


def _continues_question(block: Block) -> bool:
    is_displayed = block.shape not in {Shape.PARAGRAPH, Shape.HEADING, Shape.END}
    return is_displayed or bool(KEY.match(block.text) or _REST_OF_QUESTION.match(block.text))
