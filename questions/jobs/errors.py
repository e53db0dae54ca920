"""How a handler stops without finishing. To fail the job, it raises ``UserError``."""


class TryLater(Exception):
    """A fault that may heal. The message is shown meanwhile, and is the failure if the retries run out."""


class NotReady(Exception):
    """Something outside is still at work. Looking again uses up no retry."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


class ClaimLost(Exception):
    """The job was cancelled or has passed to another worker, so this one must write nothing more."""
