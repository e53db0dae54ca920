"""Checks and scores one question, ours or anyone's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from questions.core.flaws import find_flaws
from questions.core.question import BLANK, Kind, Question, Source
from questions.core.words import content_roots, words
from workers.concepts.sentences import closest_sentences, excerpt
from workers.evaluation import evidence
from workers.evaluation.fitted import fitted
from workers.evaluation.judges import CRITIC_JUDGE, SUPPORT_JUDGE, entries, fits, worths
from workers.runtime.together import entail

LONGEST_TERM_WORDS = 6
# A model answer that compares two things is far more often complete than one that explains.
_COMPARISON = re.compile(r"\b(?:dif+[eé]ren[czç](?:e|ia|a)|differs?|Unterschied)\b")
Features = dict[str, float]
"""What the models measure is in log odds."""


async def assess(question: Question) -> Question:
    features = await measure(question)
    key = fitted("key").probability(features) if "support" in features else None
    scores = replace(question.scores, quality=fitted("quality").probability(features), key=key)
    return replace(question, scores=scores, flaws=(*_model_flaws(features), *find_flaws(question)))


def is_term(text: str) -> bool:
    return 0 < len(words(text)) <= LONGEST_TERM_WORDS and not text.endswith(".")


def borrowed_words(stem: str, answer: str, quote: str) -> frozenset[str]:
    """What the answer adds to the stem in the author's own words."""
    return (content_roots(answer) - content_roots(stem)) & content_roots(quote)


def _model_flaws(features: Features) -> list[str]:
    doubtful = (
        min(features.get("lead", inf), features.get("verdict", inf) + 2, features.get("support", inf) + 1) < 0
    )
    found = {
        "key_doubtful": doubtful,
        "second_right_answer": not doubtful and features.get("rival", -inf) > 0,
        "ambiguous": features.get("vague", -inf) > 0,
        "implausible_options": features.get("plausibility", inf) < -1,
    }
    return [code for code, present in found.items() if present]


async def measure(question: Question) -> Features:
    features: Features = {
        "asks_why": float(question.kind is Kind.OPEN and not _COMPARISON.search(question.stem)),
        "flaws": len(find_flaws(question)),
    }
    if question.source.quote:
        [worth] = await worths(question.source, question.source.quote)
        features["worth"] = _log_odds(worth.key)
    if question.kind is Kind.MATCHING:
        terms = [term for term, _ in question.pairs]
        parts = [
            await _pair_features(question.source, term, meaning, [each for each in terms if each != term])
            for term, meaning in question.pairs
        ]
        return features | {name: min(part[name] for part in parts) for name in (parts[0] if parts else ())}
    stem, answer = question.stem, "; ".join(question.keys)
    source = _quoting(question.source, f"{stem} {answer}")
    critique = await CRITIC_JUDGE.on(stem=stem, answer=answer)
    features |= {
        name: _log_odds(getattr(critique, name)) for name in ("unusable", "vague", "minor", "broken")
    }
    features["stem_words"] = len(words(stem)) / 20
    if answer:
        [features["verdict"]] = await evidence.verdicts_from_memory(source, stem, [answer])
        features["repeated_words"] = 1 - _share_not_in(stem, answer)
    if answer and not is_term(answer):
        [follows] = await entail((stem, answer))
        features["circular"] = _log_odds(follows)
    if answer and source.passage:
        features |= await _support_features(source, stem, answer)
        if question.kind is Kind.OPEN:
            features["borrowed_words"] = len(borrowed_words(stem, answer, source.quote))
    if is_term(answer) and source.quote:
        # A question on what a term is has one answer. One on any other fact about it often has several.
        [entry] = await entries(source, {answer: source.quote})
        features["defines"] = _log_odds(entry.defines)
    if len(question.keys) == 1 and question.distractors:
        features |= await _option_features(source, stem, answer, question.distractors)
    return features


def _quoting(source: Source, claim: str) -> Source:
    """With the sentence closest to the claim as its quote, if it has none."""
    closest = () if source.quote else closest_sentences(source.passage, claim)[:1]
    return replace(source, quote=closest[0].quote) if closest else source


async def _support_features(source: Source, stem: str, answer: str) -> Features:
    claim = stem.replace(BLANK, answer) if BLANK in stem else f"{stem} {answer}"
    [entailed] = await entail((excerpt(source), claim))
    return {
        "support": _log_odds((await SUPPORT_JUDGE.on(source, stem=stem, answer=answer)).right),
        "entailment": _log_odds(entailed),
        "new_words": _share_not_in(source.passage, f"{stem} {answer}"),
    }


async def _option_features(source: Source, stem: str, key: str, wrong: Sequence[str]) -> Features:
    judged = await fits(stem, key, wrong)
    features = {
        "rival": _log_odds(max(each.right for each in judged)),
        "rival_verdict": max(await evidence.verdicts_from_memory(source, stem, wrong)),
        "plausibility": _log_odds(min(each.plausibility for each in judged)),
    }
    if source.passage:
        lead = evidence.answering_lead if is_term(key) else evidence.solving_lead
        features["lead"] = await lead(source, stem, key, wrong)
    return features


async def _pair_features(source: Source, term: str, meaning: str, others: Sequence[str]) -> Features:
    if not source.passage or not others:
        return {}
    source = _quoting(replace(source, quote=""), f"{term} {meaning}")
    features = await _support_features(source, f"What is meant by {term}?", meaning)
    return features | {
        "lead": await evidence.answering_lead(source, f"Which term means: {meaning}?", term, others)
    }


def _share_not_in(known: str, text: str) -> float:
    used = content_roots(text)
    return len(used - content_roots(known)) / max(1, len(used))


def _log_odds(chance: float) -> float:
    return evidence.margin(chance, 1 - chance)
