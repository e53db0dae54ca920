"""A launch on its way in, and the sign-in that it gives."""

import secrets
from datetime import timedelta

from django.db import models

from lti.models.registrations import Registration
from lti.outbound import origin_of
from questions.accounts.models import User


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Login(models.Model):
    """One handshake. The row is deleted as the launch succeeds, so nothing in it can be used twice."""

    LIFETIME = timedelta(minutes=10)

    state = models.CharField(primary_key=True, max_length=32, default=new_secret)
    nonce = models.CharField(max_length=32, default=new_secret)
    # Known only to the browser that began the login, which must show it again at the end.
    proof = models.CharField(max_length=32, default=new_secret)
    registration = models.ForeignKey(Registration, models.CASCADE, related_name="+")
    target_link_uri = models.TextField()
    deployment_hint = models.TextField(blank=True)
    storage_frame = models.TextField(blank=True)
    # Set once the platform has answered with a good id_token.
    claims = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Login at {self.created_at:%H:%M:%S}"

    @property
    def storage_key(self) -> str:
        """Names the cookie and the platform's stored value. Holding the state keeps two tabs apart."""
        return f"lti-{self.state}"

    @property
    def storage_origin(self) -> str:
        return origin_of(self.registration.authorize_url)


class SignIn(models.Model):
    """One browser, signed in by a launch."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="lms_sign_ins")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Sign-in of {self.user}"
