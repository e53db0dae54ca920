"""Recognising a question after a trip through an LMS, which changes its id, markup and option order."""

import re
from hashlib import sha256

from questions.core.question import Question

# Signs and operators stay, since they may be all that tells two questions apart.
_MARKUP = re.compile(r"[^\w+\-=<>/^]|_")


def fingerprint(question: Question) -> str:
    parts = [option.text for option in question.options] + [term for term, _ in question.pairs]
    words = [_bare(question.stem), *sorted(map(_bare, parts))]
    return sha256("\n".join(words).encode()).hexdigest()


def _bare(text: str) -> str:
    return _MARKUP.sub("", text).casefold()
