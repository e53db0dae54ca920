"""The rubric by which a practice question is judged usable or flawless."""

from dataclasses import dataclass

from questions.core.question import Level

WRONG_KEY = "wrong_key"
SERIOUS = {
    WRONG_KEY: "The key or a premise is false, or another answer is as good as the key.",
    "no_context": "It cannot be understood away from the page, or is too broad to have one answer.",
    "trivia": "It asks about titles, logistics, or a detail of an example that nobody needs to learn.",
    "broken": "It is cut off, nonsense or unreadable, states its own answer, or every distractor is absurd.",
    "bad_feedback": "The explanation or an option’s feedback says something false.",
}
BLEMISHES = {
    "cue": "The wording helps a guesser: an echo in the key, a key much the longest, a grammatical hint.",
    "weak_options": "One or two distractors are implausible or of another kind, or two mean the same.",
    "wording": "It is clumsy, padded or slightly ungrammatical, but clear.",
}
FAULTS = SERIOUS | BLEMISHES
LEVELS = {
    Level.REMEMBER: "A fact or a term.",
    Level.UNDERSTAND: "Why, how, or a comparison.",
    Level.APPLY: "A new situation.",
}


@dataclass(frozen=True, slots=True)
class Judgement:
    """What one rater found in one question, and the level that it really tests."""

    faults: frozenset[str]
    level: str

    @property
    def usable(self) -> bool:
        return self.faults.isdisjoint(SERIOUS)

    @property
    def flawless(self) -> bool:
        return not self.faults

    @property
    def wrong_key(self) -> bool:
        return WRONG_KEY in self.faults

    @property
    def beyond_recall(self) -> bool:
        return self.level != Level.REMEMBER
