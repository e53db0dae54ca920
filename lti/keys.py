"""Our signing keys. Platforms cache key sets, so a key is published before it signs and after it stops."""

from datetime import datetime, timedelta
from typing import Any

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from django.db import transaction
from django.utils import timezone
from pylti1p3.registration import Registration as LibraryRegistration

from lti.models import Registration, ToolKey

OVERLAP = timedelta(days=2)


def key_set(registration: Registration) -> dict[str, object]:
    signing_key(registration)
    _delete_retired_keys(registration)
    public_pems = registration.keys.order_by("-signs_from").values_list("public_pem", flat=True)
    return {"keys": [LibraryRegistration.get_jwk(pem) for pem in public_pems]}


def signing_key(registration: Registration) -> ToolKey:
    if not registration.keys.exists():
        with transaction.atomic():
            # The lock makes two first requests agree on one key.
            if not Registration.objects.select_for_update().get(pk=registration.pk).keys.exists():
                _add_key(registration, timezone.now())
    return registration.keys.filter(signs_from__lte=timezone.now()).latest()


def rotate(registration: Registration) -> ToolKey:
    signing_key(registration)
    return _add_key(registration, timezone.now() + OVERLAP)


def sign(registration: Registration, claims: dict[str, Any]) -> str:
    key = signing_key(registration)
    header = {"kid": LibraryRegistration.get_jwk(key.public_pem)["kid"]}
    return jwt.encode(claims, key.private_pem, algorithm="RS256", headers=header)


def _add_key(registration: Registration, signs_from: datetime) -> ToolKey:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return registration.keys.create(
        private_pem=key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode(),
        public_pem=key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode(),
        signs_from=signs_from,
    )


def _delete_retired_keys(registration: Registration) -> None:
    settled = registration.keys.filter(signs_from__lte=timezone.now() - OVERLAP).order_by("-signs_from")
    if retired := list(settled.values_list("pk", flat=True)[1:]):
        registration.keys.filter(pk__in=retired).delete()
