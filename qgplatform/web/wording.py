"""Kinds, scores and times in an instructor's words."""

from typing import Literal, NamedTuple

from questions.core.question import Kind, Scores

KINDS = {
    Kind.CHOICE: "Multiple choice",
    Kind.CLOZE: "Fill in the blank",
    Kind.MATCHING: "Matching",
    Kind.OPEN: "Open answer",
}


class Band(NamedTuple):
    lowest: float
    word: str
    tone: Literal["good", "fair", "poor"]
    sentence: str


class Verdict(NamedTuple):
    label: str
    score: float
    band: Band
    prominent: bool
    """Shown in full without being asked for."""


LABELS = {"key": "Key check", "quality": "Quality", "soundness": "Soundness", "information": "Information"}
BANDS = {
    "key": (
        Band(0.95, "passed", "good", "The passage supports this answer, and no other was found."),
        Band(0.85, "probable", "fair", "This answer is probably the only right one. Check it."),
        Band(0, "failed", "poor", "This answer may be wrong, or not the only right one."),
    ),
    "quality": (
        Band(0.85, "high", "good", "Likely to be usable as it stands."),
        Band(0.7, "fair", "fair", "May need an edit."),
        Band(0, "low", "poor", "Likely to need rewriting."),
    ),
    "soundness": (
        Band(0.5, "high", "good", "Reads like a question that a teacher would ask."),
        Band(0, "low", "fair", "May not be a question that a teacher would ask."),
    ),
    "information": (
        Band(0.3, "high", "good", "Uses many of the course’s key concepts."),
        Band(0.001, "fair", "good", "Uses some of the course’s key concepts."),
        Band(0, "low", "fair", "Names none of the course’s key concepts."),
    ),
}


def verdicts(scores: Scores) -> list[Verdict]:
    """One verdict for each score that was computed."""
    found = []
    for name, bands in BANDS.items():
        if (score := getattr(scores, name)) is not None:
            band = next(band for band in bands if score >= band.lowest)
            found.append(Verdict(LABELS[name], score, band, prominent=name == "key" or band.tone == "poor"))
    return found


def time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes = round(seconds / 60)
    if seconds < 60:
        return "less than a minute left"
    if minutes < 90:
        return f"about {minutes} minute{'s' if minutes > 1 else ''} left"
    return f"about {minutes // 60} h {minutes % 60} min left"


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or f'{singular}s'}"
