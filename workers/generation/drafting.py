"""Steps that several forms of question share."""

import re
from dataclasses import dataclass, replace
from random import Random

from questions.core.flaws import find_flaws
from questions.core.question import BLANK, Kind, Level, Option, Question, Source
from questions.core.words import capitalised, content_roots
from workers.concepts.sentences import plain, sentences
from workers.concepts.slides import as_prose
from workers.evaluation.assessment import assess
from workers.evaluation.judges import CRITIC_JUDGE, Critique, has_probes
from workers.generation.languages import LANGUAGES, Language
from workers.generation.work import ASIDE, UNFINISHED, Dropped, Target
from workers.prompts import TERMS, PromptFile
from workers.runtime.requests import LanguageModel, Prompt, Request
from workers.runtime.together import generate

KEY_FLAWS = {"key_doubtful", "second_right_answer"}
LONGEST_QUOTE = 600
UNCLEAR_KEY = "had a key that was not clearly the one right answer"
GIVEN_AWAY = "gave their own answer away"
NEEDS_PAGE = "could not be understood away from the page"
_STEM_FAULTS = {
    "states_answer": GIVEN_AWAY,
    "needs_page": NEEDS_PAGE,
    "negative_stem": "asked for what is not so",
}
_CONNECTIVE = re.compile(r"^(?:And|But|Thus,|However,|Therefore,|Finally,|In fact,|In other words,) ")
_PADDING = re.compile(
    r",? and (?:how|why|what|which)\b.*(?=\?$)"
    r"|,? (?:according to|as (?:\w+ed|shown) in|based on) the (?:text|fact|passage)"
    r"|, as (?:suggested|shown) by research"
)


@dataclass(frozen=True, slots=True)
class Bar:
    """What a draft needs in order to go on: two first looks, and then its scores. Each is a least chance."""

    worth: float = 0.3
    critique: float = 0.4
    key: float = 0.5
    quality: float = 0.0


CALIBRATED_BAR = Bar(worth=0.4, key=0.87, quality=0.8)
"""Only for the model that the scores were fitted with. Another's may all lie above or below it."""
NO_BAR = Bar(0, 0, 0, 0)
"""For measuring the scores on the drafts that they would drop."""


def bar_for(writer: LanguageModel) -> Bar:
    return CALIBRATED_BAR if has_probes(writer) else Bar()


@dataclass(frozen=True, slots=True)
class Brief:
    """What one draft starts from."""

    target: Target
    source: Source
    random: Random
    language: Language = LANGUAGES["en"]
    hint: str = ""
    bar: Bar = Bar()

    def prompt(self, prompts: PromptFile, task: str, **fields: str) -> Prompt:
        given = {
            "answer": self.target.answer,
            "wish": f"\nThe teacher's wish: {self.hint}" if self.hint else "",
            "language": self.language.wish,
        }
        return prompts.prompt(task, self.source, **(given | fields))

    def defining_prompt(self, task: str) -> Prompt:
        return (self.reading(self.target.definition) if self.target.gloss else self).prompt(TERMS, task)

    def request(
        self, prompt: Prompt, max_tokens: int, stop: str = "\n", avoid: tuple[str, ...] = ()
    ) -> Request:
        return Request(prompt, max_tokens, stop, seed=self.random.getrandbits(32), avoid=avoid)

    async def write(
        self, prompt: Prompt, max_tokens: int, stop: str = "\n", avoid: tuple[str, ...] = ()
    ) -> str:
        [reply] = await generate(self.request(prompt, max_tokens, stop, avoid))
        if not reply.finished or not reply.text.strip():
            raise Dropped(UNFINISHED)
        return plain(reply.text).strip()

    def reading(self, text: str) -> "Brief":
        """With this text in place of the passage."""
        return replace(self, source=Source(self.source.path, text))

    def about(self, quote: str) -> "Brief":
        return replace(self, source=replace(self.source, quote=quote))


def without_padding(stem: str) -> str:
    return _PADDING.sub("", stem)


def stem_fault(stem: str, answer: str) -> str:
    if not stem.endswith("?") or BLANK in stem:
        return "were not questions"
    flaws = find_flaws(Question("", Kind.OPEN, stem, answer))
    return next((_STEM_FAULTS[code] for code in flaws if code in _STEM_FAULTS), "")


async def criticised(brief: Brief, stem: str, answer: str) -> Critique:
    """A cheap first look, before any more work is spent on a draft."""
    critique = await CRITIC_JUDGE.on(stem=stem, answer=answer)
    if 1 - critique.unusable < brief.bar.critique:
        faults = {NEEDS_PAGE: critique.vague, ASIDE: critique.minor, "made no sense": critique.broken}
        raise Dropped(max(faults, key=faults.__getitem__))
    return critique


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
    in_doubt = KEY_FLAWS.intersection(question.flaws) or (question.scores.key or 0) < bar.key
    # A cloze's key is the author's own word, in the author's own sentence.
    if in_doubt and question.kind is not Kind.CLOZE and bar != NO_BAR:
        raise Dropped(UNCLEAR_KEY)
    if (question.scores.quality or 0) < bar.quality:
        raise Dropped("scored too low")
    return question


def as_explanation(quote: str) -> str:
    return capitalised(_CONNECTIVE.sub("", plain(as_prose(quote))))


def _widened(source: Source, claim: str) -> str:
    """The quote, stretched to a nearby sentence if the question drew more on that one."""
    missing = content_roots(claim) - content_roots(source.quote)
    other = max(sentences(source.passage), key=lambda each: len(content_roots(each.text) & missing))
    if len(content_roots(other.text) & missing) < 3:
        return source.quote
    spans = [(start := source.passage.index(text), start + len(text)) for text in (source.quote, other.quote)]
    both = source.passage[min(spans)[0] : max(spans)[1]]
    return both if len(both) <= LONGEST_QUOTE and "\n" not in both else source.quote
