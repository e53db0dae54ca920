"""Between text and what QG-Net reads and writes: lower-cased words, each with its tags."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from textblob.en import parser

from workers.runtime.papers.roles import Marked

PADDING, UNKNOWN, START, END = range(4)
MOST_WORDS, FEWEST_USES, MOST_WORDS_READ = 45_000, 3, 100
PARTS_OF_SPEECH = """
other CC CD DT EX FW IN JJ JJR JJS MD NN NNP NNPS NNS POS PRP PRP$ RB RBR RBS RP TO VB VBD VBG VBN VBP VBZ
WDT WP WP$ WRB , . : ( ) "
""".split()  # noqa: SIM905
ENTITIES = ("none", "name", "number", "date")
TAG_COUNTS = (2, len(PARTS_OF_SPEECH), len(ENTITIES), 2)
"""How many values each tag has: case, part of speech, entity, and whether the word is in the answer."""

_TOKEN = re.compile(r"\w+(?:[-.,]\w+)*|['’]s\b|\S")
_DATE = re.compile(
    r"(?:1\d|20)\d\ds?|January|February|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber"
)
_LOOSE_SPACE = re.compile(r" (?=[,.;:?!%)]|['’]s\b)|(?<=[($]) ")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


@dataclass(frozen=True, slots=True)
class Tagged:
    words: list[str]
    """As they are written."""
    ids: list[int]
    tags: list[tuple[int, int, int, int]]
    copies: list[int]
    """The output that copies each word: its own id if it can be written too, else one beyond those."""


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    writable: int
    """The first so many words are those of questions. The others can only be copied."""

    @classmethod
    def of(cls, sentences: Iterable[str], questions: Iterable[str]) -> "Vocabulary":
        asked = ["<padding>", "<unknown>", "<start>", "<end>", *_common(questions)]
        return cls(list(dict.fromkeys([*asked, *_common(sentences)])), len(asked))

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def tagged(self, sentence: Marked) -> Tagged:
        found = list(_TOKEN.finditer(sentence.text))
        before_answer = sum(each.end() <= sentence.start for each in found)
        found = found[max(0, before_answer - MOST_WORDS_READ // 2) :][:MOST_WORDS_READ]
        words = [each[0] for each in found]
        lowered = [word.lower() for word in words]
        ids = [self.ids.get(word, UNKNOWN) for word in lowered]
        tags = [
            _tags(word, part, in_answer=each.start() < sentence.end and sentence.start < each.end())
            for each, (word, part) in zip(found, parser.find_tags(words), strict=True)
        ]
        copies = [
            number if END < number < self.writable else self.writable + lowered.index(word)
            for word, number in zip(lowered, ids, strict=True)
        ]
        return Tagged(words, ids, tags, copies)

    def outputs(self, question: str, source: Tagged) -> list[int]:
        copies = dict(zip(map(str.lower, source.words), source.copies, strict=True))
        own = ((word, self.ids.get(word, UNKNOWN)) for word in tokens(question.lower()))
        return [
            *(copies.get(word, number if number < self.writable else UNKNOWN) for word, number in own),
            END,
        ]

    def text(self, outputs: Sequence[int], source: Tagged) -> str:
        """Words of the sentence get their case back, but for the capital that merely opened it."""
        written = dict(zip(source.copies[::-1], source.words[::-1], strict=True))
        if source.copies[0] < self.writable and source.words[0].istitle():
            del written[source.copies[0]]
        text = _LOOSE_SPACE.sub("", " ".join(written.get(each) or self.words[each] for each in outputs))
        return text[:1].upper() + text[1:]


def _common(texts: Iterable[str]) -> list[str]:
    counts = Counter(word for text in texts for word in tokens(text.lower()))
    return [word for word, count in counts.most_common(MOST_WORDS) if count >= FEWEST_USES]


def _tags(word: str, part: str, *, in_answer: bool) -> tuple[int, int, int, int]:
    entity = "date" if _DATE.fullmatch(word) else {"NNP": "name", "CD": "number"}.get(part[:3], "none")
    part_number = PARTS_OF_SPEECH.index(part) if part in PARTS_OF_SPEECH else 0
    return int(word[0].isupper()), part_number, ENTITIES.index(entity), int(in_answer)
