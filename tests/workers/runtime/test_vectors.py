import sqlite3

import numpy as np

from workers.runtime.models import Models
from workers.runtime.requests import Span
from workers.runtime.vectors import VectorStore


def lengths(asked):
    def compute(texts):
        asked.extend(texts)
        return np.array([[len(text), 1] for text in texts], dtype=np.float32)

    return compute


def test_another_process_computes_only_the_new_texts_and_no_text_is_kept(tmp_path):
    asked = []
    VectorStore(tmp_path, 2).fetch(["glacier", "ice", "glacier"], lengths(asked))
    found = VectorStore(tmp_path, 2).fetch(["moraines", "glacier"], lengths(asked))
    assert asked == ["glacier", "ice", "moraines"]
    assert found.tolist() == [[8, 1], [7, 1]]
    assert b"glacier" not in (tmp_path / "vectors.sqlite3").read_bytes()
    assert VectorStore(tmp_path, 2).fetch([], lengths(asked)).shape == (0, 2)


def test_old_vectors_are_dropped(tmp_path):
    asked = []
    VectorStore(tmp_path, 2).fetch(["ice"], lengths(asked))
    with sqlite3.connect(tmp_path / "vectors.sqlite3") as database:
        database.execute("UPDATE vectors SET day = date('now', '-31 days')")
    VectorStore(tmp_path, 2).fetch(["ice"], lengths(asked))
    assert asked == ["ice", "ice"]


def test_a_span_is_read_in_its_sentence():
    texts = ["The bank lends money.", "A bank pays interest.", "The bank of the river flooded."]
    spans = [Span(text, text.index("bank"), text.index("bank") + 4) for text in texts]
    far = Span("ice " * 200 + "bank", 800, 804)
    lends, pays, river, unreached = Models("").embedder.embed_spans([*spans, far])
    assert lends @ pays > lends @ river
    assert not unreached.any()
