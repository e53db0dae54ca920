"""How well a model writes questions for text that it was not trained on."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from nltk.translate.bleu_score import SmoothingFunction, corpus_bleu

from workers.runtime.papers.qgnet_words import tokens
from workers.runtime.papers.roles import Converter, Headed, SpanFinder, TopicAsker
from workers.training.record import Figures
from workers.training.squad import Example


def converter_figures(converter: Converter, test: Sequence[Example], reader: SpanFinder) -> Figures:
    stems = converter.convert([each.sentence for each in test])
    read = reader.find([(stem, each.sentence.text) for stem, each in zip(stems, test, strict=True)])
    return {
        "questions": len(test),
        "BLEU-4": _bleu(stems, [[each.question] for each in test]),
        "answered by the span": fmean(
            stem.endswith("?") and span.agrees_with(each.sentence.answer)
            for stem, span, each in zip(stems, read, test, strict=True)
        ),
    }


def topic_figures(asker: TopicAsker, test: Sequence[Example], reader: SpanFinder) -> Figures:
    """One question for each paragraph, set against all that people asked about it."""
    asked: defaultdict[Headed, list[str]] = defaultdict(list)
    for each in test:
        asked[each.topic].append(each.question)
    stems = asker.ask(list(asked))
    read = reader.find([(stem, topic.text) for stem, topic in zip(stems, asked, strict=True)])
    return {
        "questions": len(stems),
        "BLEU-4": _bleu(stems, list(asked.values())),
        "answered by the text": fmean(
            stem.endswith("?") and span.beats_none for stem, span in zip(stems, read, strict=True)
        ),
    }


def _bleu(written: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    return 100 * float(
        corpus_bleu(
            [[tokens(text.lower()) for text in texts] for texts in references],
            [tokens(text.lower()) for text in written],
            smoothing_function=SmoothingFunction().method1,
        )
    )
