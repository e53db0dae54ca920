"""The one error family whose message is meant for the person using the product."""

import errno

DISK_FULL = "The server's disk is full; an administrator has to free some space."


class UserError(Exception):
    """Something that the user can mend. The message is one sentence that names the cause."""


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
