"""Stand-ins for the papers' models, and tiny networks with random weights."""

import re

from tests.fakes.models import ScriptedWriter, fake_models
from workers.runtime.papers.roles import Span


class Finder:
    """``answers`` maps a pattern in the cue to the words to find, and the probability to give them."""

    threshold = 0.3

    def __init__(self, answers):
        self.answers = answers

    def find(self, pairs):
        return [self._find(cue, text) for cue, text in pairs]

    def _find(self, cue, text):
        for pattern, (answer, probability) in self.answers.items():
            if re.search(pattern, cue) and (start := text.find(answer)) >= 0:
                return Span(text, start, start + len(answer), probability, probability > 0.5)
        return Span(text, 0, text.index(" "), 0.01, False)


class PaperModels:
    """``stems`` maps a header, or a marked answer, to its question."""

    def __init__(self, stems, read, predicted):
        self.stems, self.reader, self.answer_predictor = stems, Finder(read), Finder(predicted)
        self.topic_asker = self.converter = self
        self.cues = []

    def fetch(self, *roles):
        pass

    def credit(self, *roles):
        return " + ".join(role.label for role in roles), "0"

    def ask(self, topics):
        self.cues += topics
        return [self.stems.get(each.header, "What is it?") for each in topics]

    def convert(self, sentences):
        return [self.stems[each.answer] for each in sentences]


MAKES_ATP, BUILDS = "What makes most of a cell's ATP?", "What builds proteins from amino acids?"


def biology_models(stems=(), read=(), predicted=(), right=("Mitochondria", "Ribosomes", "stomata")):
    """For ``factories.plain_course``."""
    models = fake_models(ScriptedWriter({}, right))
    models.papers = PaperModels(
        {"Cells": MAKES_ATP, "Biology": BUILDS, "Mitochondria": MAKES_ATP, **dict(stems)},
        {"ATP": ("Mitochondria", 0.9), "proteins": ("Ribosomes", 0.9), **dict(read)},
        {"organelle": ("Mitochondria", 0.9), **dict(predicted)},
    )
    return models


def save_tiny(kind, folder, text):
    """A "t5" or a "bert" that knows the words of the text."""
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    known = ["[PAD]", "[SEP]", "[UNK]", "[CLS]", *sorted(set(re.findall(r"\w+|\S", text)))]
    splitter = Tokenizer(models.WordLevel({word: at for at, word in enumerate(known)}, "[UNK]"))
    splitter.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    splitter.post_processor = processors.TemplateProcessing(
        "$A [SEP]", "[CLS] $A [SEP] $B:1 [SEP]:1", [("[SEP]", 1), ("[CLS]", 3)]
    )
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=splitter, pad_token="[PAD]", eos_token="[SEP]", unk_token="[UNK]"
    ).save_pretrained(folder)
    transformers.set_seed(0)
    if kind == "t5":
        sizes = {"d_model": 32, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2}
        config = transformers.T5Config(vocab_size=len(known), decoder_start_token_id=0, **sizes)
        transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    else:
        sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
        transformers.BertModel(transformers.BertConfig(vocab_size=len(known), **sizes)).save_pretrained(
            folder
        )
    return str(folder)
