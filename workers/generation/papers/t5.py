"""The ``t5`` method: T5 reads a topic three times, under its own, its module's and its unit's name."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from questions.core.course import Concept, Course, Objective, Passage, Section, Tier
from questions.core.order import Order
from questions.core.question import HeaderLevel, Question
from questions.core.words import content_roots
from workers.concepts.sentences import Sentence, sentences
from workers.generation.papers import common
from workers.generation.work import Assignment, Dropped
from workers.runtime.catalogue import TOPIC_ASKER
from workers.runtime.models import Models
from workers.runtime.papers.roles import Headed, Span

MOST_WORDS = 700
"""About what T5 reads at once. A longer topic is cut into parts, of which paper mode takes the first."""
SENTENCES_TO_ANSWER_FROM = 4
NO_ANSWER = "had no answer in the text"

_Cited = tuple[Sentence, Passage]


@dataclass(frozen=True, slots=True, kw_only=True)
class Topic(Assignment):
    following: tuple[Passage, ...]
    headers: dict[HeaderLevel, str]
    objectives: tuple[Objective, ...]

    @property
    def passages(self) -> tuple[Passage, ...]:
        return self.passage, *self.following

    @property
    def text(self) -> str:
        return " ".join(sentence.text for each in self.passages for sentence in sentences(each.text))


def plan_t5(
    course: Course, order: Order, concepts: Sequence[Concept], known: Sequence[Question], models: Models
) -> list[Topic]:
    models.papers.fetch(TOPIC_ASKER)
    by_section: defaultdict[str, list[Passage]] = defaultdict(list)
    for passage in common.ordered_passages(course, order):
        by_section[passage.section].append(passage)
    sections = {section.key: section for section in course.sections}
    openings: list[Topic] = []
    later: list[Topic] = []
    for key, passages in by_section.items():
        headers = _headers(sections[key], sections, course.title)
        for number, (first, *following) in enumerate(_parts(passages)):
            objectives = common.objectives_of(course, first, *following)
            topic = Topic(
                first, len(headers), following=tuple(following), headers=headers, objectives=objectives
            )
            (later if number else openings).append(topic)
    reserves = [] if order.paper_mode else common.spread(later, known, order.seed)
    return common.spread(openings, known, order.seed) + reserves


def draft_t5(topics: Sequence[Topic], order: Order, models: Models) -> list[list[Question | Dropped]]:
    recipe = common.recipe_for(order, models, TOPIC_ASKER)
    cues = [Headed(header, topic.text) for topic in topics for header in topic.headers.values()]
    stems = models.papers.topic_asker.ask(cues)
    places = [(at, level) for at, topic in enumerate(topics) for level in topic.headers]
    evidence = [_closest_sentences(topics[at], stem) for (at, _), stem in zip(places, stems, strict=True)]
    texts = (" ".join(sentence.text for sentence, _ in each) for each in evidence)
    spans = models.papers.reader.find(list(zip(stems, texts, strict=True)))

    drafts: list[list[Question | Dropped]] = [[] for _ in topics]
    for (at, level), stem, cited, span in zip(places, stems, evidence, spans, strict=True):
        if not span.beats_none and not order.paper_mode:
            drafts[at].append(Dropped(NO_ANSWER))
            continue
        answer, sentence, passage = _located(span, cited)
        question = common.short_answer(stem, answer, sentence, passage, method=order.method, recipe=recipe)
        served = [each for each in topics[at].objectives if each.id in passage.objectives]
        objective = common.closest_objective(served, f"{stem} {sentence.text}").id if served else None
        source = replace(question.source, header_level=level)
        drafts[at].append(replace(question, objective=objective, source=source))
    return drafts


def _headers(topic: Section, sections: dict[str, Section], course_title: str) -> dict[HeaderLevel, str]:
    """Where the outline has no module or no unit, the next name above stands in, up to the course's."""
    titles: dict[Tier, str] = {}
    section: Section | None = topic
    while section:
        titles.setdefault(section.tier, section.title)
        section = sections.get(section.parent or "")
    unit = titles.get(Tier.UNIT, course_title)
    return {
        HeaderLevel.TOPIC: topic.title,
        HeaderLevel.MODULE: titles.get(Tier.MODULE, unit),
        HeaderLevel.UNIT: unit,
    }


def _parts(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    part: list[Passage] = []
    for passage in passages:
        if part and sum(len(each.text.split()) for each in (*part, passage)) > MOST_WORDS:
            yield part
            part = []
        part.append(passage)
    yield part


def _closest_sentences(topic: Topic, stem: str) -> list[_Cited]:
    """Those that share the most words with the question, in reading order."""
    asked = content_roots(stem)
    cited = [(sentence, each) for each in topic.passages for sentence in common.askable_sentences(each.text)]
    closest = sorted(cited, key=lambda each: -len(content_roots(each[0].text) & asked))
    return sorted(closest[:SENTENCES_TO_ANSWER_FROM], key=cited.index)


def _located(span: Span, cited: Sequence[_Cited]) -> tuple[str, Sentence, Passage]:
    """The answer, cut at the end of the sentence in which it starts, and where that stands."""
    starts = list(accumulate((len(sentence.text) + 1 for sentence, _ in cited), initial=0))
    at = bisect_right(starts, span.start) - 1
    sentence, passage = cited[at]
    return sentence.text[span.start - starts[at] : span.end - starts[at]], sentence, passage
