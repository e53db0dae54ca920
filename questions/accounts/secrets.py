"""Secrets that are shown once and stored only as a hash."""

from hashlib import sha256
from secrets import token_urlsafe


def new_secret() -> str:
    return token_urlsafe(24)


def digest_of(secret: str) -> str:
    # A fast hash is enough: unlike a password, 192 random bits cannot be guessed.
    return sha256(secret.strip().encode()).hexdigest()
