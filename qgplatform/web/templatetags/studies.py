"""Words and plots for the pages of a study. A plot is decoration: its figures stand beside it."""

from collections.abc import Iterable, Mapping

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from qgplatform.web.studies import wording
from qgplatform.web.templatetags.question_text import inline_markdown
from questions.core.prediction import Prediction
from questions.core.rating.designs import Answers, Design, Prompt
from questions.core.rating.soundness import Group, Split
from questions.core.rating.tally import Proportion

register = template.Library()


@register.filter
def about(design: str) -> wording.About:
    return wording.DESIGNS[Design(design)]


@register.filter
def named(key: str) -> str:
    return wording.NAMES.get(key, key.replace("_", " ").capitalize())


@register.filter
def percent(part: float, whole: float = 1) -> str:
    """To a decimal place, unless that is zero."""
    return f"{round(100 * part / whole, 1):g}%"


@register.filter
def kappa_in_words(kappa: float | None) -> str:
    if kappa is None:
        return "undefined"
    return f"{kappa:.3f}, {next(word for bound, word in wording.STRENGTHS.items() if kappa <= bound)}"


@register.filter
def mean_and_deviation(group: Group) -> str:
    if group.mean is None:
        return "no scores"
    return f"{group.mean:.2f}" + ("" if group.deviation is None else f" ({group.deviation:.2f})")


@register.filter
def chosen_for(answers: Answers, prompt: Prompt) -> list[str]:
    return answers.get(prompt.key, [])


@register.filter
def meanings(pairs: Iterable[tuple[str, str]]) -> list[str]:
    """In an order that does not give the key away."""
    return sorted(meaning for _, meaning in pairs)


@register.filter
def with_answer_marked(made: Prediction) -> SafeString:
    """By its offsets, since the same words may stand twice in the sentence."""
    before, answer, after = (
        format_html("{}{}{}", " " * part.startswith(" "), inline_markdown(part), " " * part.endswith(" "))
        for part in (made.sentence[: made.start], made.answer, made.sentence[made.end :])
    )
    return format_html("{}<mark>{}</mark>{}", before, answer, after) if made.answer else after


@register.simple_tag
def interval_bar(share: Proportion) -> SafeString:
    return _plot([_bar("plain", 0, share.value), _whisker(share.low, share.high)])


@register.simple_tag
def spread_bar(group: Group, tone: str) -> SafeString:
    """A bar for the mean, a whisker for one standard deviation either way, and a dot for each score."""
    marks = [] if group.mean is None else [_bar(tone, 0, group.mean)]
    if group.mean is not None and group.deviation:
        marks.append(_whisker(max(0, group.mean - group.deviation), min(1, group.mean + group.deviation)))
    dots = (format_html('<circle cx="{}" cy="85%" r="2"/>', percent(score)) for score in group.scores)
    return _plot([*marks, *dots])


@register.simple_tag
def stacked_bar(counts: Mapping[str, int]) -> SafeString:
    """Each key is also the class that colours its part."""
    whole, start, parts = sum(counts.values()), 0, []
    for tone, count in counts.items():
        parts.append(_bar(tone, start / whole, count / whole))
        start += count
    return _plot(parts)


@register.simple_tag
def soundness_bar(split: Split) -> SafeString:
    return stacked_bar({"sound": split.sound.count, "unsound": split.unsound.count})


def _plot(marks: Iterable[SafeString]) -> SafeString:
    inside = format_html_join("", "{}", ((mark,) for mark in marks))
    return format_html('<svg class="strip" aria-hidden="true">{}</svg>', inside)


def _bar(tone: str, start: float, length: float) -> SafeString:
    return format_html(
        '<rect class="{}" x="{}" y="10%" width="{}" height="60%"/>', tone, percent(start), percent(length)
    )


def _whisker(low: float, high: float) -> SafeString:
    return format_html('<line x1="{}" x2="{}" y1="40%" y2="40%"/>', percent(low), percent(high))
