"""The one error family whose message is meant for the person using the product."""


class UserError(Exception):
    """Something that the user can mend. The message is one sentence that names the cause."""
