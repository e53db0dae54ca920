"""A refused launch, in words for the person looking at the frame."""

from questions.core.errors import UserError

ASK_FOR_NEW_LAUNCH = "Open the link in your LMS again."
CHECK_REGISTRATION = "An administrator should compare the registration here with the one in the LMS."


class LaunchError(UserError):
    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause)
        self.remedy = remedy
