"""Keeps a model's vectors on disk, so that no worker or command computes one twice. No text is kept."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Asked = TypeVar("Asked")

DAYS_KEPT = 30


class VectorStore:
    def __init__(self, folder: Path, width: int) -> None:
        """``folder`` belongs to one commit of one model."""
        self._file, self._width = folder / "vectors.sqlite3", width
        with closing(self._connect()) as database, database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS vectors (key PRIMARY KEY, vector, day DEFAULT CURRENT_DATE)"
            )
            database.execute("CREATE INDEX IF NOT EXISTS by_day ON vectors (day)")
            database.execute("DELETE FROM vectors WHERE day < date('now', ?)", [f"-{DAYS_KEPT} days"])

    def fetch(
        self, items: Sequence[Asked], compute: Callable[[list[Asked]], NDArray[np.float32]]
    ) -> NDArray[np.float32]:
        """A row for each item, which is known by its ``repr``. Only new ones are computed."""
        keys = {item: sha256(repr(item).encode()).digest() for item in items}
        with closing(self._connect()) as database, database:
            found = {
                item: vector
                for item, key in keys.items()
                for (vector,) in database.execute("SELECT vector FROM vectors WHERE key = ?", [key])
            }
            if new := [item for item in keys if item not in found]:
                found.update(zip(new, map(np.ndarray.tobytes, compute(new)), strict=True))
                rows = [(keys[item], found[item]) for item in new]
                database.executemany("INSERT OR IGNORE INTO vectors (key, vector) VALUES (?, ?)", rows)
        vectors = np.frombuffer(bytearray().join(found[item] for item in items), dtype=np.float32)
        return vectors.reshape(len(items), self._width)

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._file, timeout=60)
