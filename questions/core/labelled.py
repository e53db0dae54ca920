from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Labelled:
    """A stem that someone has judged pedagogically sound or not."""

    stem: str
    sound: bool
    group: str = ""
    """Its article, topic or section."""
