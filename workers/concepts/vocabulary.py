"""The names that a course uses: its terms and concepts, and its people, places and events."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from questions.core.course import Concept, Passage
from questions.core.words import FUNCTION_WORDS, mentions, root, roots, words
from workers.concepts.definitions import DEFINING, Definition, definitions
from workers.concepts.names import is_plural, same_but_for_number
from workers.concepts.phrases import LONGEST, tagged
from workers.concepts.sentences import Sentence, sentences
from workers.concepts.slides import titled_points

Key = tuple[str, ...]

REMARK_WORDS = range(7, 36)

_CAPITALISED = r"[A-ZÀ-Þ][\w’'-]+"
_PROPER_NAME = re.compile(
    rf"(?<![\w’'-]){_CAPITALISED}(?: (?:(?:of|de|von|van)(?: the)? |[A-Z]\. )?{_CAPITALISED})*"
)
_BREAK = re.compile(r"[,;:()]")
_WORD = re.compile(r"(?<!['’])[^\W_]+(?:['’][^\W_]+(?= [A-Z]))?")


@dataclass(slots=True)
class Name:
    text: str
    is_proper: bool = False
    is_marked: bool = False
    concept_score: float = 0.0
    definition: Definition | None = None
    """The surest one in the course."""
    remark: str = ""
    """The first sentence that has it as its subject and stands alone."""
    uses: Counter[str] = field(default_factory=Counter)
    """By section."""
    listed_with: set[Key] = field(default_factory=set)
    forms: Counter[str] = field(default_factory=Counter)
    """As it is written inside sentences."""


@dataclass(frozen=True, slots=True)
class Mention:
    key: Key
    start: int
    end: int


class Vocabulary:
    def __init__(self, passages: Sequence[Passage], concepts: Sequence[Concept]) -> None:
        self.names: dict[Key, Name] = {}
        for passage in passages:
            titled = list(titled_points(passage.text))
            for each in (*definitions(passage), *titled):
                if each.strength >= DEFINING:
                    name = self._entry(each.term)
                    if not name.definition or each.strength > name.definition.strength:
                        name.text, name.definition = each.term, each
            for each in titled:
                self._entry(each.term).uses[passage.section] += 1
            for term in passage.terms:
                self._entry(term.text).is_marked = True
        for text in _proper_names(passages):
            self._entry(text).is_proper = True
        for concept in concepts:
            self._entry(concept.text).concept_score = concept.score
        self.names = {key: name for key, name in self.names.items() if 0 < len(key) <= LONGEST}
        self._endings = Counter(
            key[-1] for key, name in self.names.items() if name.definition and len(key) > 1
        )
        for passage in passages:
            self._count(passage)

    def name(self, text: str) -> Name:
        """An empty one if the course does not use it."""
        return self.names.get(roots(text), Name(text))

    def as_written(self, text: str, *, plural: bool) -> str:
        """In the case that the course mostly gives it, and in that number if the course ever does."""
        forms = [form for form, _ in self.name(text).forms.most_common() if same_but_for_number(form, text)]
        return min([*forms, text], key=lambda form: is_plural(form) != plural)

    def has_kin(self, text: str) -> bool:
        """Whether it is listed with another name, or ends as one does: "lag phase" and "log phase"."""
        key = roots(text)
        return bool(self.name(text).listed_with) or (len(key) > 1 and self._endings[key[-1]] > 1)

    def in_full(self, term: str, sentence: Sentence) -> str:
        """The whole name of which the term is a part in this sentence, as in "Society of Friends"."""
        if cut_short := re.search(rf"{re.escape(term)} (\w+)(?=[.,;]| \()", sentence.text):
            # The tagger takes the last word of "membrane attack complex" for an adjective.
            [last, *_] = tagged(cut_short[1])
            if last.tag == "JJ" and last.names and not any(term in each for each in sentence.stressed):
                return cut_short[0]
        named = [sentence.text[each.start : each.end] for each in self.mentions(sentence)]
        holding = [text for text in named if mentions(text, term)]
        return term if any(roots(text) == roots(term) for text in holding) else next(iter(holding), term)

    def mentions(self, sentence: Sentence) -> list[Mention]:
        """From left to right, each the longest name that starts at its word."""
        spans = [word.span() for word in _WORD.finditer(sentence.text)]
        stems = [root(sentence.text[start:end].casefold()) for start, end in spans]

        def is_unbroken(first: int, count: int) -> bool:
            return not _BREAK.search(sentence.text, spans[first][0], spans[first + count - 1][1])

        found, at = [], 0
        while at < len(spans):
            keys = (tuple(stems[at:end]) for end in range(min(len(spans), at + LONGEST), at, -1))
            key = next((key for key in keys if key in self.names and is_unbroken(at, len(key))), ())
            if key:
                found.append(Mention(key, spans[at][0], spans[at + len(key) - 1][1]))
            at += len(key) or 1
        return found

    def _entry(self, text: str) -> Name:
        return self.names.setdefault(roots(text), Name(text))

    def _count(self, passage: Passage) -> None:
        bulleted = set()
        for sentence in sentences(passage.text):
            mentions = self.mentions(sentence)
            for each in mentions:
                self.names[each.key].uses[passage.section] += 1
                if each.start:
                    self.names[each.key].forms[sentence.text[each.start : each.end]] += 1
            if mentions and _is_about(sentence, mentions[0]):
                name = self.names[mentions[0].key]
                name.remark = name.remark or sentence.text
            for listed in _lists(sentence.text, mentions):
                self._join(listed)
            if sentence.in_list and mentions and not mentions[0].start:
                bulleted.add(mentions[0].key)
        self._join(bulleted)

    def _join(self, keys: set[Key]) -> None:
        for key in keys:
            self.names[key].listed_with |= keys - {key}


def _is_about(sentence: Sentence, mention: Mention) -> bool:
    following = tagged(sentence.text[mention.end :].partition(".")[0])[:1]
    return (
        sentence.text[: mention.start] in {"", "A ", "An ", "The "}
        and any(word.tag in {"VBZ", "VBP", "VBD", "VBN", "MD"} for word in following)
        and sentence.stands_alone
        and sentence.text.endswith(".")
        and len(words(sentence.text)) in REMARK_WORDS
    )


def _lists(text: str, mentions: Sequence[Mention]) -> Iterator[set[Key]]:
    """Runs of names with only commas and "and" between them."""
    runs: defaultdict[int, set[Key]] = defaultdict(set)
    run, end = 0, 0
    for each in mentions:
        run += not re.fullmatch(
            r"(?: \([^)]*\))?(?:,|,? and|,? versus) (?:the |an? )?", text[end : each.start]
        )
        runs[run].add(each.key)
        end = each.end
    return (keys for keys in runs.values() if len(keys) > 1)


def _proper_names(passages: Sequence[Passage]) -> list[str]:
    """Capitalised runs of several words, or of one that is never in lower case."""
    texts = [sentence.text for passage in passages for sentence in sentences(passage.text)]
    lower = {word for text in texts for word in _WORD.findall(text) if word.islower()}
    found: Counter[str] = Counter()
    for text in texts:
        for match in _PROPER_NAME.finditer(text):
            first, _, rest = (name := re.sub(r"[’']s$", "", match[0])).partition(" ")
            if first.lower() in FUNCTION_WORDS or (not match.start() and first.lower() in lower):
                name = rest if rest[:1].isupper() else ""
            if len(words(name)) > 1 or (name and name.lower() not in lower and match.start()):
                found[name] += 1
    return [name for name, count in found.items() if count > 1 or len(words(name)) > 1]
