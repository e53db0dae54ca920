"""A fault that costs one file and not the whole course."""

from questions.core.course import Skipped
from questions.core.errors import UserError


class BrokenFile(UserError):
    """One file cannot be read. A reader catches this, lists ``skipped`` and goes on with the next."""

    def __init__(self, file: str, reason: str) -> None:
        super().__init__(file, reason)
        self.skipped = Skipped(file, reason)

    def __str__(self) -> str:
        return f"{self.skipped.file} cannot be read: {self.skipped.reason}."
