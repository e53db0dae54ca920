"""Recognising a question after a trip through an LMS, which changes its id, markup and option order."""

import re
from hashlib import sha256

from questions.core.question import Kind, Question

# Signs and operators stay, since they may be all that tells two questions apart.
_MARKUP = re.compile(r"[^\w+\-=<>/^]|_")


def fingerprint(question: Question) -> str:
    """Feedback and model answers do not count, since not every LMS keeps them."""
    options = [f"{_bare(option.text)} {option.correct}" for option in question.options]
    pairs = [f"{_bare(term)} {_bare(meaning)}" for term, meaning in question.pairs]
    typed = _bare(question.answer) if question.kind == Kind.CLOZE else ""
    words = [_bare(question.stem), typed, *sorted(options), *sorted(pairs)]
    return sha256("\n".join(words).encode()).hexdigest()


def _bare(text: str) -> str:
    return _MARKUP.sub("", text).casefold()
