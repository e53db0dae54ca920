"""Which of a passage's objectives a quote serves."""

from collections import Counter
from collections.abc import Sequence

from questions.core.course import Objective, Passage
from questions.core.words import content_roots

# What an objective asks the student to do says nothing about where it is taught.
_TASKS = content_roots(
    "analyze apply calculate compare contrast define demonstrate describe determine differentiate discuss "
    "distinguish explain give identify list name outline provide recognize state summarize understand use "
    "basic common concept difference example important key main major role term type"
)
QUOTE_WEIGHT, HEADING_WEIGHT, PASSAGE_WEIGHT = 1.0, 0.6, 0.4
NEARLY = 0.75


class Attribution:
    """A section's objectives share its subject, so the words that only one of them has count the most."""

    def __init__(self, passage: Passage, objectives: Sequence[Objective]) -> None:
        self._roots = {each.id: content_roots(each.text) - _TASKS for each in objectives}
        self._sharers = Counter(root for roots in self._roots.values() for root in roots)
        headings = [line for line in passage.text.splitlines() if line.startswith("#")]
        self._heading = content_roots(" ".join([*passage.path[-1:], *headings]))
        self._passage = content_roots(passage.text)

    def of(self, quote: str) -> list[str]:
        """The one that it fits best, and any that it fits nearly as well."""
        quoted = content_roots(quote)
        fits = {objective: self._fit(objective, quoted) for objective in self._roots}
        best = sorted(fits, key=lambda objective: -fits[objective])
        return best[:1] + [each for each in best[1:] if fits[each] > NEARLY * fits[best[0]]]

    def _fit(self, objective: str, quoted: frozenset[str]) -> float:
        roots = self._roots[objective]
        found = sum(
            (
                QUOTE_WEIGHT * (root in quoted)
                + HEADING_WEIGHT * (root in self._heading)
                + PASSAGE_WEIGHT * (root in self._passage)
            )
            / self._sharers[root]
            for root in roots
        )
        # A wordy objective would otherwise take every quote.
        return float(found / max(1, len(roots)) ** 0.5)
