"""One API developer key, and the authorisations and tokens given under it."""

from dataclasses import dataclass
from html import escape
from secrets import token_urlsafe
from urllib.parse import urlencode

from tests.fakes.canvas.wire import Reply, redirect, refusal


@dataclass(eq=False)
class Authorisation:
    user: object
    scopes: set
    redirect_uri: str
    code: str | None
    refresh_token: str
    access_token: str | None = None


class OAuth:
    def __init__(self, signed_in):
        self.client_id = "170000000000042"
        self.client_secret = token_urlsafe()
        self.scopes = None
        """The scopes that the key enforces, or None for a key that enforces none."""
        self.signed_in = signed_in
        """Who is at the browser."""
        self.authorisations = []

    def expire_tokens(self):
        for authorisation in self.authorisations:
            authorisation.access_token = None

    def set_scopes(self, scopes):
        """Taking a scope off a key kills its tokens. Adding one does not widen them."""
        if self.scopes is None or not self.scopes <= set(scopes):
            self.authorisations.clear()
        self.scopes = set(scopes)

    def authenticate(self, request, scope=None):
        authorisation = self._holder(request)
        if self.scopes is not None and scope not in authorisation.scopes:
            raise refusal(401, "Insufficient scopes on access token.")
        return authorisation.user

    def respond(self, request):
        match request.method, request.path.removeprefix("/login/oauth2/"):
            case "GET", "auth":
                return self._ask(request.query)
            case "POST", "token":
                return self._give_token(request.form)
            case "DELETE", "token":
                self.authorisations.remove(self._holder(request))
                return Reply(200, {})
        raise refusal(404, "The specified resource does not exist.")

    def _holder(self, request):
        for authorisation in self.authorisations:
            if request.headers.get("Authorization") == f"Bearer {authorisation.access_token}":
                return authorisation
        raise refusal(401, "Invalid access token.", **{"WWW-Authenticate": 'Bearer realm="canvas-lms"'})

    def _ask(self, query):
        if query.get("client_id") != self.client_id or query.get("response_type") != "code":
            raise Reply(401, {"error": "invalid_client", "error_description": "unknown client"})

        def back(**answer):
            return f"{query['redirect_uri']}?{urlencode(answer | {'state': query.get('state', '')})}"

        scopes = set(query.get("scope", "").split())
        if self.scopes is not None and not (scopes and scopes <= self.scopes):
            return redirect(back(error="invalid_scope"))
        code = token_urlsafe()
        self.authorisations.append(
            Authorisation(self.signed_in, scopes, query["redirect_uri"], code, token_urlsafe())
        )
        page = (
            "<!doctype html><title>Canvas</title><h1>An app is requesting access to your account</h1>"
            f'<a id="cancel" href="{escape(back(error="access_denied"))}">Cancel</a> '
            f'<a id="authorize" href="{escape(back(code=code))}">Authorize</a>'
        )
        return Reply(200, page, {"X-Frame-Options": "DENY"})

    def _give_token(self, form):
        if (form.get("client_id"), form.get("client_secret")) != (self.client_id, self.client_secret):
            raise Reply(401, {"error": "invalid_client", "error_description": "invalid client"})
        for each in self.authorisations:
            by_code = {
                "grant_type": "authorization_code",
                "code": each.code,
                "redirect_uri": each.redirect_uri,
            }
            by_refresh = {"grant_type": "refresh_token", "refresh_token": each.refresh_token}
            if by_code.items() <= form.items() or by_refresh.items() <= form.items():
                each.code, each.access_token = None, token_urlsafe()
                user = {"id": each.user.id, "name": each.user.name}
                token = {"access_token": each.access_token, "expires_in": 3600, "user": user}
                return Reply(200, token | ({"refresh_token": each.refresh_token} if "code" in form else {}))
        raise Reply(400, {"error": "invalid_grant", "error_description": "not found"})
