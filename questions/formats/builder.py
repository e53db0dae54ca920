"""Put a Course together, so that every reader keeps the same rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from questions.core.course import Course, Medium, Objective, Passage, Section, Skipped, Tier
from questions.core.question import Question, Source
from questions.formats.errors import BrokenFile
from questions.formats.logistics import (
    HOLDS_QUESTIONS,
    UNPUBLISHED,
    logistics_reason,
    part_logistics,
    strongest,
)
from questions.formats.markup import Block
from questions.formats.passages import split_passages
from questions.formats.render import to_text
from questions.formats.typed import typed_questions


class CourseBuilder:
    """Makes keys unique, splits prose into passages, and leaves out logistics."""

    def __init__(self, title: str, format: str, *, has_typed_questions: bool = False) -> None:
        """``has_typed_questions`` is for formats whose authors type questions in among their prose."""
        self._has_typed_questions = has_typed_questions
        self.title = title
        self.format = format
        self.objectives: dict[str, Objective] = {}
        """Fill this first: a section's references to any other objective are dropped."""
        self.questions: list[Question] = []
        self.skipped: list[Skipped] = []
        self._sections: list[Section] = []
        self._passages: list[Passage] = []
        self._keys = _UniqueNames()

    def add_section(
        self,
        title: str,
        tier: Tier,
        *,
        parent: Section | None = None,
        key: str = "",
        objectives: Iterable[str] = (),
        file: str = "",
        left_out: str = "",
        blocks: Sequence[Block] = (),
        media: tuple[Medium, ...] = (),
        page_word: str = "page",
    ) -> Section:
        """Add sections in reading order. Whatever lies in a left-out section is left out too."""
        path = (*(parent.path if parent else ()), " ".join(title.split()) or "Untitled")
        teaching, asides = part_logistics(blocks)
        text = " ".join(block.text for block in teaching)
        section = Section(
            key=self._keys.claim(key or " / ".join(path)),
            path=path,
            tier=tier,
            parent=parent.key if parent else None,
            objectives=tuple(filter(self.objectives.__contains__, dict.fromkeys(objectives))),
            file=file,
            left_out=strongest(left_out, parent.left_out if parent else "", logistics_reason(title, text)),
            media=media,
        )
        self._sections.append(section)
        if section.left_out not in {"", UNPUBLISHED}:
            teaching, asides = list(blocks), []
        if self._has_typed_questions and section.left_out in HOLDS_QUESTIONS:
            source = Source(path, section=section.key)
            found = typed_questions(blocks, id_prefix=section.key)
            self.questions += (replace(question, source=source) for question in found)
        self._passages += split_passages(teaching, section, page_word=page_word)
        for heading, *run in asides:
            if any(block.text for block in run):
                name = to_text(heading.text, inline=True)
                self.add_section(
                    name,
                    Tier.TOPIC,
                    parent=section,
                    key=f"{section.key} / {name}",
                    file=file,
                    left_out=logistics_reason(heading.text, run[0].text),
                    blocks=run,
                    page_word=page_word,
                )
        return section

    @cached_property
    def unlisted(self) -> Section:
        """The parent of pages that the course's outline does not list. Ask for it last."""
        return self.add_section("Not in the outline", Tier.TOPIC, left_out="Students do not see it.")

    def skip(self, file: str, reason: str) -> None:
        self.skipped.append(Skipped(file, reason))

    @contextmanager
    def skipping_broken_files(self) -> Iterator[None]:
        """List a broken file as skipped, and go on after the ``with`` block."""
        try:
            yield
        except BrokenFile as error:
            self.skipped.append(error.skipped)

    def build(self) -> Course:
        ids = _UniqueNames()
        return Course(
            title=self.title,
            format=self.format,
            sections=tuple(self._sections),
            passages=tuple(self._passages),
            objectives=tuple(self.objectives.values()),
            questions=tuple(replace(question, id=ids.claim(question.id)) for question in self.questions),
            skipped=tuple(dict.fromkeys(self.skipped)),
        )


class _UniqueNames:
    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def claim(self, name: str) -> str:
        self._uses[name] += 1
        return name if self._uses[name] == 1 else self.claim(f"{name} ({self._uses[name]})")
