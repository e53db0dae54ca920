"""Which platforms may launch us, and the keys that we sign with for each."""

from uuid import uuid4

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import models

from lti.outbound import Reach, origin_of
from questions.encryption import EncryptedTextField

URL_LENGTH = 2000


class Family(models.TextChoices):
    CANVAS = "canvas"
    TORUS = "torus", "OLI Torus"
    MOODLE = "moodle"
    OTHER = "other"


def validate_addresses(text: str) -> None:
    for address in text.split():
        message = f"{address} is not an address such as https://school.instructure.com."
        URLValidator(schemes=["http", "https"], message=message.replace("%", "%%"))(address)
        if not origin_of(address):
            raise ValidationError(message)


class Registration(models.Model):
    """One client id at one issuer. Many schools share an issuer, so the issuer alone identifies nothing."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    name = models.CharField(
        max_length=200, help_text="What people call this LMS, such as “Example College Canvas”."
    )
    family = models.CharField("kind of LMS", max_length=20, choices=Family, default=Family.OTHER)
    addresses = models.TextField(
        validators=[validate_addresses],
        help_text="Every address at which people open the LMS, one per line. "
        "Only these may show our pages in a frame, or be sent grades.",
    )
    issuer = models.CharField(max_length=255, blank=True)
    client_id = models.CharField(
        "client ID",
        max_length=255,
        blank=True,
        help_text="The LMS shows this once it has been given our details.",
    )
    authorize_url = models.URLField("authorization URL", max_length=URL_LENGTH, blank=True)
    token_url = models.URLField("token URL", max_length=URL_LENGTH, blank=True)
    token_audience = models.CharField(
        max_length=URL_LENGTH, blank=True, help_text="Only where it is not the token URL, as in Brightspace."
    )
    keyset_url = models.URLField("key set URL", max_length=URL_LENGTH, blank=True)
    accepts_new_deployments = models.BooleanField(
        default=False,
        help_text="Trust a deployment from its first launch. Leave off where schools share a client ID, "
        "as in Blackboard: a new deployment then waits below until you switch it on.",
    )
    allow_private_addresses = models.BooleanField(
        default=False, help_text="For an LMS on a private network, or one without HTTPS."
    )
    is_active = models.BooleanField("active", default=True)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["issuer", "client_id"],
                condition=~models.Q(client_id=""),
                name="one_registration_per_client",
                violation_error_message="Another registration has this issuer and client ID.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        needed = ("issuer", "authorize_url", "keyset_url")
        if self.client_id and (missing := [name for name in needed if not getattr(self, name)]):
            raise ValidationError(dict.fromkeys(missing, "A registration with a client ID needs this."))

    def is_author(self, sub: str) -> bool:
        """Torus keeps its authors apart from the users of its sections."""
        return self.family == Family.TORUS and sub.startswith("author-")

    @property
    def origins(self) -> list[str]:
        return [origin_of(address) for address in self.addresses.split()]

    @property
    def reach(self) -> Reach:
        endpoints = map(origin_of, [self.issuer, self.token_url, self.keyset_url])
        return Reach(frozenset({*self.origins, *endpoints} - {""}), self.allow_private_addresses)


class Deployment(models.Model):
    """One installation of a registration, in an account or a course. People and courses belong to one."""

    registration = models.ForeignKey(Registration, models.CASCADE, related_name="deployments")
    lms_id = models.CharField("deployment ID", max_length=255)
    is_active = models.BooleanField("active", default=True)
    last_launch_at = models.DateTimeField("last launch", null=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["registration", "lms_id"], name="one_deployment_per_id")
        ]

    def __str__(self) -> str:
        return self.lms_id


class ToolKey(models.Model):
    """Each registration has keys of its own, so what we sign for one is worthless at another."""

    registration = models.ForeignKey(Registration, models.CASCADE, related_name="keys")
    private_pem = EncryptedTextField()
    public_pem = models.TextField()
    signs_from = models.DateTimeField()

    class Meta:
        get_latest_by = "signs_from"

    def __str__(self) -> str:
        return f"Key from {self.signs_from:%Y-%m-%d}"
