from typing import ClassVar, Self
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import PermissionsMixin, UserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models


def new_username() -> str:
    return f"user-{uuid4().hex}"


class User(AbstractBaseUser, PermissionsMixin):
    """A person. An LMS may tell us nothing about them, so name and e-mail are optional."""

    username = models.CharField(
        max_length=150, unique=True, default=new_username, validators=[UnicodeUsernameValidator()]
    )
    name = models.CharField(max_length=255, blank=True)
    email = models.EmailField(blank=True)
    is_active = models.BooleanField("active", default=True)
    is_staff = models.BooleanField("may use this admin site", default=False)
    teaches = models.BooleanField("may start courses", default=False)
    is_test_student = models.BooleanField(
        default=False, help_text="An LMS's pretend student, who never counts."
    )
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager[Self]] = UserManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name or (self.username if self.has_usable_password() else f"User {self.pk}")


class SignInLink(models.Model):
    """Signs its user in once. Using it deletes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="sign_in_links")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"


class SignInAttempt(models.Model):
    """A recent try that has not succeeded. Rows, so that the limit holds across processes."""

    key = models.CharField(max_length=64, db_index=True)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Attempt at {self.made_at}"


class ApiToken(models.Model):
    """Lets a script act as its user."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
