"""A passage's prose as sentences, each of which can be quoted exactly."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from sentencex import get_sentence_boundaries

from questions.core.question import Source
from questions.core.words import content_roots

_FENCE = re.compile(r"^ *(`{3,}).*?^ *\1", re.DOTALL | re.MULTILINE)
_PROSE_LINE = re.compile(r"^(?! *[#|])[ >]*(?P<bullet>(?:[-+*]|\d+[.)]) +)?(?P<text>\S.*)", re.MULTILINE)
_VERBATIM_OR_STARS = re.compile(r"\\\(.*?\\\)|\\.|(`+).*?\1|(?P<stars>\*+)")
_EMPHASIS = re.compile(r"(?<![\\*])(\*{1,3})(?=[^\s*])([^*\n]+?)\1")
_LEANS_BACK = re.compile(
    r"\W*(?:(?:However|Thus|Therefore|Hence|So|But|And|Also|Then|Instead|Similarly|Finally|As a result),? )?"
    r"(?:this|these|that|those|it(?! is (?:\w+ ){1,2}(?:to|that)\b)"
    r"|its|they|their|he|she|his|her|such|here|both)\b",
    re.IGNORECASE,
)
_POINTS_AWAY = re.compile(
    r"^(?:However|Thus|Therefore|Hence|So|But|And|Also|Then|Instead|Similarly|Finally|Another|Other"
    r"|In (?:contrast|addition|other words)|On the other hand|As \w+)\b"
    r"|\b(?:[Tt]his|[Tt]hese|above|below|following|former|latter|also|[Ff]igure|[Tt]able|however)\b"
)
_HEADING = re.compile(r"^#+ +(.*)", re.MULTILINE)
RUN_IN_HEADING_WORDS = 5
EXCERPT_WORDS = 70
SHORT_PARAGRAPH_WORDS, LONGEST_PARAGRAPH_WORDS = 45, 100


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """Without emphasis marks."""
    quote: str
    """As it stands in the passage."""
    stressed: tuple[str, ...]
    in_list: bool
    with_context: str
    """The quote, from the sentence before if it leans on that one."""

    @property
    def leans_back(self) -> bool:
        return bool(_LEANS_BACK.match(self.text))

    @property
    def stands_alone(self) -> bool:
        return not self.leans_back and not _POINTS_AWAY.search(self.text)


def plain(markdown: str) -> str:
    """Drop emphasis marks. Maths and code stay as they are."""
    return _VERBATIM_OR_STARS.sub(lambda match: "" if match["stars"] else match[0], markdown)


@lru_cache(maxsize=4096)
def sentences(passage: str) -> tuple[Sentence, ...]:
    prose = _FENCE.sub(lambda match: "\n" * len(match[0]), passage)
    found = []
    for line in _PROSE_LINE.finditer(prose):
        previous = 0
        for start, end in _spans(line["text"]):
            quote = line["text"][start:end].strip()
            stressed = tuple(match[2].strip(" .,:;") for match in _EMPHASIS.finditer(quote))
            context = line["text"][previous if _LEANS_BACK.match(quote) else start : end].strip()
            found.append(Sentence(plain(quote), quote, stressed, bool(line["bullet"]), context))
            previous = start
    return tuple(found)


def paragraphs(passage: str) -> Iterator[str]:
    """Stretches of the prose as it stands: short paragraphs and bullets joined, and long ones cut."""
    start = end = length = 0
    for sentence in sentences(passage):
        at, added = passage.index(sentence.quote, end), len(sentence.text.split())
        gap = passage[end:at]
        is_new = "\n" in gap and not sentence.in_list and length >= SHORT_PARAGRAPH_WORDS
        if length and (is_new or re.search(r"[#|`]", gap) or length + added > LONGEST_PARAGRAPH_WORDS):
            yield passage[start:end]
            length = 0
        start, end, length = start if length else at, at + len(sentence.quote), length + added
    if length:
        yield passage[start:end]


def closest_sentences(passage: str, text: str) -> list[Sentence]:
    """The passage's sentences, those that share the most words with the text first."""
    used = content_roots(text)
    return sorted(sentences(passage), key=lambda each: -len(content_roots(each.text) & used))


def excerpt(source: Source) -> str:
    """What a model reads of the passage: the quote, its heading, and its neighbours if there is room.

    Reading is most of a model's work, and it keeps closer to a short text. With no quote it reads the whole.
    """
    found = sentences(source.passage)
    quoted = [at for at, each in enumerate(found) if each.quote in source.quote or source.quote in each.quote]
    if not source.quote or not quoted:
        return plain(source.quote or source.passage)
    first, last = quoted[0], quoted[-1] + 1

    def length(start: int, end: int) -> int:
        return sum(len(each.text.split()) for each in found[start:end])

    if first and (not found[first].stands_alone or length(first - 1, last) <= EXCERPT_WORDS):
        first -= 1
    if length(first, last + 1) <= EXCERPT_WORDS:
        last += 1
    headings = _HEADING.findall(source.passage.partition(found[quoted[0]].quote)[0])[-1:]
    return "\n".join([*map(plain, headings), " ".join(each.text for each in found[first:last])])


def _spans(line: str) -> Iterator[tuple[int, int]]:
    # Masked to the same length, so that no sentence ends inside maths or code and offsets still hold.
    masked = _VERBATIM_OR_STARS.sub(lambda match: (" " if match["stars"] else "X") * len(match[0]), line)
    start = 0
    for boundary in get_sentence_boundaries("en", masked):
        end = boundary["start_index"] + len(boundary["text"].rstrip())
        end += len(line[end:]) - len(line[end:].lstrip("*"))
        is_run_in_heading = (
            not start and len(line[:end].split()) <= RUN_IN_HEADING_WORDS and line[end:].strip()
        )
        if not is_run_in_heading and line[start:end].strip():
            yield start, end
            start = end
