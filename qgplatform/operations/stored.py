"""What rows need from outside the database: their files, and the key to their secrets."""

from collections.abc import Iterable

from django.core.exceptions import ImproperlyConfigured
from django.core.files.storage import default_storage
from django.db.models import FileField, Model

from questions.encryption import EncryptedTextField


def file_names(models: Iterable[type[Model]]) -> set[str]:
    return {
        name
        for model in models
        for field in model._meta.local_fields
        if isinstance(field, FileField)
        for name in model._base_manager.values_list(field.name, flat=True)
        if name
    }


def missing_files(models: Iterable[type[Model]]) -> set[str]:
    return {name for name in file_names(models) if not default_storage.exists(name)}


def key_opens_secrets(models: Iterable[type[Model]]) -> bool:
    try:
        for model in models:
            for field in model._meta.local_fields:
                if isinstance(field, EncryptedTextField):
                    list(model._base_manager.values_list(field.name))
    except ImproperlyConfigured:
        return False
    return True
