"""The values that well-known platforms use. They only fill in a new registration, which may then hold any."""

from dataclasses import dataclass

from lti.models import Family, Registration

CANVAS_PATHS = ("/api/lti/authorize_redirect", "/login/oauth2/token", "/api/lti/security/jwks")
TORUS_PATHS = ("/lti/authorize_redirect", "/lti/auth/token", "/.well-known/jwks.json")
MOODLE_PATHS = ("/mod/lti/auth.php", "/mod/lti/token.php", "/mod/lti/certs.php")


@dataclass(frozen=True)
class Preset:
    label: str
    family: Family
    # Of the authorization, token and key set endpoints.
    paths: tuple[str, str, str] | None = None
    # Both are the LMS's own address unless given.
    issuer: str = ""
    host: str = ""

    def fill(self, registration: Registration) -> None:
        registration.family = self.family
        if self.paths:
            address = registration.addresses.split()[0].rstrip("/")
            # Moodle may live under a path, and its issuer then includes it. The others never do.
            address = address if self.family == Family.MOODLE else registration.origins[0]
            registration.issuer = self.issuer or address
            endpoints = [f"{self.host or address}{path}" for path in self.paths]
            registration.authorize_url, registration.token_url, registration.keyset_url = endpoints
            # These platforms give each school a client id of its own, so every deployment is that school's.
            registration.accepts_new_deployments = True


def _hosted_canvas(label: str, subdomain: str) -> Preset:
    issuer, host = f"https://canvas.{subdomain}instructure.com", f"https://sso.{subdomain}canvaslms.com"
    return Preset(label, Family.CANVAS, CANVAS_PATHS, issuer, host)


PRESETS = {
    "canvas": _hosted_canvas("Canvas, hosted by Instructure", ""),
    "canvas-beta": _hosted_canvas("Canvas, Instructure's beta site", "beta."),
    "canvas-test": _hosted_canvas("Canvas, Instructure's test site", "test."),
    "canvas-own": Preset(
        "Canvas, self-hosted", Family.CANVAS, CANVAS_PATHS, "https://canvas.instructure.com"
    ),
    "torus": Preset("OLI Torus", Family.TORUS, TORUS_PATHS),
    "moodle": Preset("Moodle", Family.MOODLE, MOODLE_PATHS),
    "other": Preset("Another LMS: I will enter its values", Family.OTHER),
}
