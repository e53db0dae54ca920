"""Checks and scores one question, ours or anyone's."""

from dataclasses import replace
from math import inf

from questions.core.course import Passage
from questions.core.flaws import find_flaws
from questions.core.question import BLANK, Kind, Question
from questions.core.words import content_roots, roots, words
from workers.concepts.definitions import definitions
from workers.evaluation import evidence
from workers.evaluation.fitted import fitted

LONGEST_TERM_WORDS = 6
Features = dict[str, float]


async def assess(question: Question) -> Question:
    features = await measure(question)
    key = fitted("key").probability(features) if question.source.passage and _claims(question) else None
    scores = replace(question.scores, quality=fitted("quality").probability(features), key=key)
    return replace(question, scores=scores, flaws=(*_model_flaws(features), *find_flaws(question)))


def _model_flaws(features: Features) -> list[str]:
    """The limits are log odds."""
    doubtful = features.get("solving", inf) < 0 or features.get("verdict", inf) < -2
    second = features.get("rival_verdict", -inf) > max(2, features.get("verdict", inf) - 1)
    found = {
        "key_doubtful": doubtful,
        "second_right_answer": second and features["verdict"] > 0,
        "ambiguous": not doubtful and not second and features.get("solving", inf) < 2,
        "implausible_options": features.get("membership", inf) < -4,
    }
    return [code for code, present in found.items() if present]


async def measure(question: Question) -> Features:
    source, claims = question.source, _claims(question)
    features: Features = {
        "is_choice": float(question.kind is Kind.CHOICE),
        "flaws": len(find_flaws(question)),
        "stem_words": len(words(question.stem)) / 20,
        "importance": await evidence.importance(_in_brief(question)),
    }
    if source.quote:
        features["quote_importance"] = await evidence.importance(source.quote)
    if source.passage and claims:
        features["support"] = min(await evidence.support(source, claims))
        features["defined"] = _definition_strength(question)
        asked = content_roots(question.stem)
        features["new_words"] = len(asked - content_roots(source.passage)) / max(1, len(asked))
    if question.kind is Kind.CHOICE:
        features |= await _option_features(question)
    if question.kind is Kind.MATCHING and source.passage:
        features |= await _pair_features(question)
    if question.kind is Kind.OPEN and question.answer:
        [features["verdict"]] = await evidence.verdicts_from_memory(source, question.stem, [question.answer])
    return features


def _keys(question: Question) -> list[str]:
    return [option.text for option in question.options if option.correct] or [question.answer]


def _in_brief(question: Question) -> str:
    if question.pairs or BLANK in question.stem:
        return " ".join(_claims(question)) or question.stem
    return " ".join([question.stem, *_keys(question)]).strip()


def _definition_strength(question: Question) -> float:
    """How plainly the passage defines the answer, if that is a term."""
    answers = set(map(roots, _keys(question)))
    defined = definitions(Passage("", (), question.source.passage))
    return max((each.strength for each in defined if roots(each.term) in answers), default=0.0)


def _claims(question: Question) -> list[str]:
    """What the passage must bear out if the key is right."""
    if question.kind is Kind.MATCHING:
        return [f"{term}: {meaning}." for term, meaning in question.pairs]
    answers = _keys(question)
    if BLANK in question.stem:
        return [question.stem.replace(BLANK, answer) for answer in answers if answer]
    is_term = max(len(words(answer)) for answer in answers) <= LONGEST_TERM_WORDS
    return [f"{question.stem} {answer}" if is_term else answer for answer in answers if answer]


async def _option_features(question: Question) -> Features:
    source, stem = question.source, question.stem
    keys = [option.text for option in question.options if option.correct]
    wrong = [option.text for option in question.options if not option.correct]
    if len(keys) != 1 or not wrong:
        return {}
    right, *verdicts = await evidence.verdicts_from_memory(source, stem, [*keys, *wrong])
    features = {"verdict": right, "rival_verdict": max(verdicts)}
    if source.passage:
        features["solving"] = await evidence.solving_lead(source, stem, keys[0], wrong)
    if len(words(keys[0])) > LONGEST_TERM_WORDS:
        return features
    features["sameness"] = max(each.same for each in await evidence.relations(keys[0], wrong))
    belonging = await evidence.memberships(await evidence.category_of(stem, keys[0]), [*keys, *wrong])
    features["key_membership"], features["membership"] = belonging[0], min(belonging[1:])
    features["lead_from_memory"] = min(await evidence.leads_from_memory(source, stem, keys[0], wrong))
    if source.passage:
        features["lead"] = min(await evidence.leads_with_passage(source, stem, keys[0], wrong))
    return features


async def _pair_features(question: Question) -> Features:
    terms = [term for term, _ in question.pairs]
    leads: list[float] = []
    for term, meaning in question.pairs:
        others = [other for other in terms if other != term]
        leads += await evidence.leads_with_passage(
            question.source, f"Which term means: {meaning}?", term, others
        )
    return {"lead": min(leads)} if leads else {}
