"""Steps that several forms of question share."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from questions.core.flaws import find_flaws
from questions.core.question import BLANK, Kind, Level, Option, Question, Source
from questions.core.words import content_roots, roots
from workers.concepts.definitions import term_pattern
from workers.concepts.sentences import plain, sentences
from workers.evaluation.assessment import assess
from workers.evaluation.evidence import capitalised, verdicts_from_memory
from workers.generation.languages import NAMES
from workers.generation.work import Dropped, Target
from workers.prompts import WITH_PASSAGE
from workers.runtime.catalogue import DEFAULT_MODEL
from workers.runtime.requests import Prompt, Request
from workers.runtime.together import generate

STEM_TOKENS = 70
LEAST_VERDICT = 1.0
LONGEST_QUOTE = 600
TOPICAL_USES = 3
UNCLEAR_KEY = "had a key that was not clearly the one right answer"
_STEM_FAULTS = {
    "states_answer": "gave their own answer away",
    "needs_page": "could not be understood away from the page",
    "negative_stem": "asked for what is not so",
}
_CONNECTIVE = re.compile(r"^(?:And|But|Thus,|However,|Therefore,|Finally,|In fact,|In other words,) ")
_PADDING = re.compile(
    r",? and (?:how|why|what|which)\b.*(?=\?$)"
    r"|,? (?:according to|as (?:\w+ed|shown) in) the (?:text|fact|passage)",
)


@dataclass(frozen=True, slots=True)
class Bar:
    """The least scores that a question needs to be offered."""

    key: float = 0.5
    quality: float = 0.5


CALIBRATED_BAR = Bar(key=0.9, quality=0.78)
"""Only for the model that the scores were fitted with. Another's may all lie above or below it."""


def bar_for(model: str) -> Bar:
    return CALIBRATED_BAR if model == DEFAULT_MODEL else Bar()


@dataclass(frozen=True, slots=True)
class Brief:
    """What one draft starts from."""

    target: Target
    source: Source
    random: Random
    language: str = "en"
    hint: str = ""
    bar: Bar = Bar()

    @property
    def language_wish(self) -> str:
        return f" Write in {NAMES[self.language]}." if self.language != "en" else ""

    def prompt(self, task: str, **fields: str) -> Prompt:
        wish = f" The teacher's wish: {self.hint}" if self.hint else ""
        given = {
            "quote": plain(self.target.quote),
            "answer": self.target.answer,
            "wish": wish,
            "language": self.language_wish,
        }
        return WITH_PASSAGE.prompt(task, self.source, **(given | fields))

    def request(
        self, prompt: Prompt, max_tokens: int, temperature: float = 0.0, avoid: tuple[str, ...] = ()
    ) -> Request:
        return Request(prompt, max_tokens, "\n", temperature, self.random.getrandbits(32), avoid)

    async def write(
        self, prompt: Prompt, max_tokens: int, temperature: float = 0.0, avoid: tuple[str, ...] = ()
    ) -> str:
        """One line of text."""
        [reply] = await generate(self.request(prompt, max_tokens, temperature, avoid))
        if not reply.finished or not reply.text.strip():
            raise Dropped("came out empty or too long")
        return reply.text.strip()


async def write_stem(brief: Brief, task: str, **fields: str) -> str:
    """Write a question. If its wording has a fault, try once more, with the answer hidden in the fact."""
    answer = brief.target.answer
    avoid = telling_words(brief.target, brief.source.passage)
    hidden = {"quote": term_pattern(answer).sub(BLANK, plain(brief.target.quote))} if answer else {}
    for temperature, changes in ((0.0, {}), (0.7, hidden)):
        written = await brief.write(brief.prompt(task, **fields, **changes), STEM_TOKENS, temperature, avoid)
        stem = _PADDING.sub("", plain(written))
        if not (fault := stem_fault(stem, answer)):
            return stem
    raise Dropped(fault)


def telling_words(target: Target, passage: str) -> tuple[str, ...]:
    """Roots of the answer that would point to it, and that the question can do without."""
    own = content_roots(target.answer).difference(*(content_roots(each.text) for each in target.siblings))
    own = frozenset(root for root in own if len(root) > 3)
    needed = content_roots(term_pattern(target.answer).sub("", plain(target.quote)))
    if target.siblings:
        return tuple(sorted(own - needed or own))
    uses = Counter(roots(passage))
    return tuple(sorted(root for root in own - needed if uses[root] < TOPICAL_USES))


def stem_fault(stem: str, answer: str) -> str:
    if not stem.endswith("?") or BLANK in stem:
        return "were not questions"
    flaws = find_flaws(Question("", Kind.OPEN, stem, answer))
    return next((_STEM_FAULTS[code] for code in flaws if code in _STEM_FAULTS), "")


async def check_key(brief: Brief, stem: str, key: str) -> None:
    """A cheap first look, before any work is spent on wrong options."""
    [verdict] = await verdicts_from_memory(brief.source, stem, [key])
    if verdict < LEAST_VERDICT:
        raise Dropped(UNCLEAR_KEY)


async def propose_wrong_answers(brief: Brief, prompt: Prompt, key: str) -> list[str]:
    [reply] = await generate(brief.request(prompt, 30 + 7 * len(key.split())))
    texts = [plain(text).strip(" .") for text in reply.text.split("|")]
    return [text for text in dict.fromkeys(texts if reply.finished else texts[:-1]) if content_roots(text)]


async def vetted(
    brief: Brief,
    kind: Kind,
    stem: str,
    level: Level,
    *,
    answer: str = "",
    accepted: tuple[str, ...] = (),
    options: tuple[Option, ...] = (),
    pairs: tuple[tuple[str, str], ...] = (),
) -> Question:
    """The scored question, if it is good enough to offer."""
    answer = next((option.text for option in options if option.correct), answer)
    quote = _widened(brief.source, f"{stem} {answer}")
    source = replace(brief.source, quote=quote)
    draft = Question(
        "", kind, stem, answer, accepted, options, pairs, as_explanation(quote), level, source=source
    )
    return await passed(draft, brief.bar)


async def passed(draft: Question, bar: Bar) -> Question:
    question = await assess(draft)
    if (question.scores.key or 0) < bar.key:
        raise Dropped(UNCLEAR_KEY)
    if (question.scores.quality or 0) < bar.quality:
        raise Dropped("scored too low")
    return question


def as_explanation(quote: str) -> str:
    return capitalised(_CONNECTIVE.sub("", plain(quote)))


def _widened(source: Source, claim: str) -> str:
    """The quote, stretched to a nearby sentence if the question drew more on that one."""
    missing = content_roots(claim) - content_roots(source.quote)
    other = max(sentences(source.passage), key=lambda each: len(content_roots(each.text) & missing))
    if len(content_roots(other.text) & missing) < 3:
        return source.quote
    spans = [(start := source.passage.index(text), start + len(text)) for text in (source.quote, other.quote)]
    both = source.passage[min(spans)[0] : max(spans)[1]]
    return both if len(both) <= LONGEST_QUOTE and "\n" not in both else source.quote
