"""Kinds, scores and times in an instructor's words."""

from dataclasses import dataclass

from questions.core.question import Kind, Scores

KINDS = {
    Kind.CHOICE: "Multiple choice",
    Kind.CLOZE: "Fill in the blank",
    Kind.MATCHING: "Matching",
    Kind.OPEN: "Open answer",
}


@dataclass(frozen=True, slots=True)
class Verdict:
    label: str
    sentence: str
    tone: str
    """"good", "fair" or "poor"."""
    score: float


# For each score: its label, then the lowest value, tone and sentence of each band.
_BANDS: dict[str, tuple[str, tuple[tuple[float, str, str], ...]]] = {
    "key": (
        "Key check",
        (
            (0.85, "good", "The passage supports this answer and no other."),
            (0.6, "fair", "The passage probably supports this answer. Check it."),
            (0, "poor", "The passage may not support this answer. Check it closely."),
        ),
    ),
    "quality": (
        "Quality",
        (
            (0.7, "good", "Likely to be usable as it stands."),
            (0.4, "fair", "May need an edit."),
            (0, "poor", "Likely to need rewriting."),
        ),
    ),
    "soundness": (
        "Soundness",
        (
            (0.5, "good", "Reads like a question that a teacher would ask."),
            (0, "fair", "May not be a question that a teacher would ask."),
        ),
    ),
    "information": (
        "Information score",
        (
            (0.3, "good", "Uses many of the course’s key concepts."),
            (0.01, "good", "Uses some of the course’s key concepts."),
            (0, "fair", "Names none of the course’s key concepts."),
        ),
    ),
}


def verdicts(scores: Scores) -> list[Verdict]:
    """One verdict for each score that was computed."""
    found = []
    for name, (label, bands) in _BANDS.items():
        if (score := getattr(scores, name)) is not None:
            tone, sentence = next(band[1:] for band in bands if score >= band[0])
            found.append(Verdict(label, sentence, tone, score))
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
