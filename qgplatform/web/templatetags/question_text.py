"""Filters that show course text and questions. All Markdown reaches a page through these."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import sample

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from qgplatform.web import wording
from questions.core.flaws import FLAWS
from questions.core.question import Kind, Source
from questions.formats import render

LINE_LENGTH = 240
TEXTS_KEPT = 4096
"""A whole class is shown the same questions, so their HTML is kept."""
FORMULA = re.compile(r"(\\\(.+?\\\))")

register = template.Library()
register.filter(wording.verdicts)


@register.filter
@lru_cache(TEXTS_KEPT)
def markdown(text: str) -> SafeString:
    return mark_safe(render.to_html(text))


@register.filter
@lru_cache(TEXTS_KEPT)
def inline_markdown(text: str) -> SafeString:
    return mark_safe(render.to_html(text, inline=True))


@register.filter
def plain_text(text: str) -> str:
    return render.to_text(text)


@register.filter
def with_quote(source: Source) -> SafeString:
    return mark_safe(render.to_html(source.passage or source.quote, quote=source.quote))


@register.filter
def kind_name(kind: Kind) -> str:
    return wording.KINDS[kind]


@register.filter
def flaw_explanation(code: str) -> str:
    return FLAWS.get(code, code)


@register.filter
def text_of(texts: Mapping[str, str], key: str) -> str:
    return texts.get(key, "")


@register.filter
def shuffled(items: Sequence[object]) -> list[object]:
    return sample(items, len(items))


@register.filter
def opening(text: str) -> str:
    """The start of a text, on one line and fit to stand inside a link."""
    line = " ".join(render.to_text(text).split())
    if len(line) > LINE_LENGTH:
        line = line[:LINE_LENGTH].rpartition(" ")[0] + "…"
    # Plain text may look like markup, so only its formulas are rendered.
    parts = FORMULA.split(line)
    return format_html_join(
        "", "{}", ((inline_markdown(part) if FORMULA.fullmatch(part) else part,) for part in parts)
    )
