"""Keeps tokens and private keys unreadable to someone who has only the database."""

from typing import TYPE_CHECKING

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import models

if TYPE_CHECKING:
    TextField = models.TextField[str, str]
else:
    TextField = models.TextField


class EncryptedTextField(TextField):
    """Plain text in Python, ciphertext in the database. Empty text stays empty, so filters can find it."""

    def get_prep_value(self, value: object) -> object:
        return value and Fernet(settings.ENCRYPTION_KEY).encrypt(str(value).encode()).decode()

    def from_db_value(self, value: str | None, *_context: object) -> str | None:
        try:
            return value and Fernet(settings.ENCRYPTION_KEY).decrypt(value).decode()
        except InvalidToken:
            raise ImproperlyConfigured(
                f"{self} was stored with another encryption key: restore encryption.key or QG_ENCRYPTION_KEY."
            ) from None
