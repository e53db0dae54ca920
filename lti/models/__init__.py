from lti.models.contexts import Context, Identity, Visit
from lti.models.links import Grade, Grading, Link
from lti.models.logins import Login, SignIn
from lti.models.registrations import Deployment, Family, Registration, ToolKey

__all__ = [
    "Context",
    "Deployment",
    "Family",
    "Grade",
    "Grading",
    "Identity",
    "Link",
    "Login",
    "Registration",
    "SignIn",
    "ToolKey",
    "Visit",
]
