import pytest
from cryptography.fernet import Fernet
from django.core.exceptions import ImproperlyConfigured

from questions.encryption import EncryptedTextField


def test_text_is_unreadable_in_the_database_and_comes_back_whole():
    field = EncryptedTextField()
    stored = field.get_prep_value("tökén")
    assert stored.isascii()
    assert field.from_db_value(stored) == "tökén"
    assert [field.get_prep_value(empty) for empty in ("", None)] == ["", None]


def test_a_changed_key_is_named_as_the_cause(settings):
    field = EncryptedTextField()
    stored = field.get_prep_value("token")
    settings.ENCRYPTION_KEY = Fernet.generate_key()
    with pytest.raises(ImproperlyConfigured, match="another encryption key"):
        field.from_db_value(stored)
