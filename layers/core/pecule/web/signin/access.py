"""Admits the members of a household, and nobody else, to that household."""

import datetime as dt
import secrets
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from pecule.errors import ConfigurationError, InvalidInputError, NotFoundError
from pecule.services.household import members
from pecule.services.household.jobs import Job
from pecule.services.wiring import Wiring
from pecule.web.access import changes_nothing, comes_from
from pecule.web.rendering import notice_page

if TYPE_CHECKING:
    from pecule.web.signin.oidc import IdentityProvider

SIGN_IN = "/connexion"
CALLBACK = "/connexion/retour"
SIGN_OUT = "/deconnexion"
SIGNED_OUT = "/au-revoir"
# With this prefix, no other site under amazonaws.com can set them.
SIGN_IN_COOKIE = "__Host-pecule"
ATTEMPT_COOKIE = "__Host-pecule-connexion"
# Time to choose a first password.
ATTEMPT_LASTS = dt.timedelta(minutes=30)
_AGAIN = (SIGN_IN, "Se connecter")


class StackAccess:
    # Lambda takes 6 MB, and the gateway hands a form over in base64.
    upload_limit = 4_000_000
    sign_out_path: str | None = SIGN_OUT

    def __init__(self, wiring: Wiring) -> None:
        settings = wiring.settings
        if not (settings.app_url and settings.oidc_issuer and settings.oidc_client_id):
            raise ConfigurationError("The app needs APP_URL, OIDC_ISSUER and OIDC_CLIENT_ID.")
        self._wiring = wiring
        self._origin = settings.app_url.rstrip("/")
        self._issuer = settings.oidc_issuer
        self._client_id = settings.oidc_client_id

    def routes(self) -> list[BaseRoute]:
        return [
            Route(SIGN_IN, self._begin),
            Route(CALLBACK, self._finish),
            Route(SIGN_OUT, self._sign_out, methods=["POST"]),
            Route(SIGNED_OUT, _signed_out),
        ]

    def admit(self, request: Request) -> str | Response:
        if not changes_nothing(request) and not comes_from(request, self._origin):
            return _from_elsewhere()
        if signed_in := self._signed_in(request):
            return signed_in[0]
        if changes_nothing(request):
            return RedirectResponse(self._origin + SIGN_IN, 303)
        return notice_page("Votre connexion a pris fin", "Rien n’a été modifié. Reconnectez-vous.", 401, _AGAIN)

    def start(self, job: Job) -> None:
        self._wiring.queue().send([job])

    @cached_property
    def _provider(self) -> "IdentityProvider":
        # Authlib is slow to import, and a page does not need it.
        from pecule.web.signin.oidc import IdentityProvider

        return IdentityProvider(self._issuer, self._client_id, self._origin + CALLBACK)

    def _signed_in(self, request: Request) -> tuple[str, str] | None:
        name, _, token = request.cookies.get(SIGN_IN_COOKIE, "").partition(".")
        with suppress(InvalidInputError):
            if token and members.is_signed_in(self._wiring, name, token, _now()):
                return name, token
        return None

    def _begin(self, _: Request) -> Response:
        from pecule.web.signin.oidc import Attempt

        attempt = Attempt.new()
        response = RedirectResponse(self._provider.sign_in_address(attempt), 303)
        _set_cookie(response, ATTEMPT_COOKIE, attempt.cookie, ATTEMPT_LASTS)
        return response

    def _finish(self, request: Request) -> Response:
        from pecule.web.signin.oidc import Attempt

        attempt = Attempt.from_cookie(request.cookies.get(ATTEMPT_COOKIE, ""))
        state, code = request.query_params.get("state", ""), request.query_params.get("code")
        if not (attempt and code and secrets.compare_digest(attempt.state.encode(), state.encode())):
            return _failed()
        try:
            name, token = members.sign_in(self._wiring, self._provider.subject(code, attempt), _now())
        except InvalidInputError:
            return _failed()
        except NotFoundError as error:
            return notice_page("Accès refusé", error.message, 403, (self._sign_out_address(), "Changer de compte"))
        response = RedirectResponse("/", 303)
        _set_cookie(response, SIGN_IN_COOKIE, f"{name}.{token}", members.SIGN_IN_LASTS)
        _set_cookie(response, ATTEMPT_COOKIE, "", dt.timedelta())
        return response

    def _sign_out(self, request: Request) -> Response:
        if not comes_from(request, self._origin):
            return _from_elsewhere()
        if signed_in := self._signed_in(request):
            members.sign_out(self._wiring, *signed_in)
        # The provider remembers the browser too. A form's redirect may not leave the site, but a page's may.
        address = self._sign_out_address()
        response = notice_page("Déconnexion", "Encore un instant.", 200, (address, "Terminer la déconnexion"))
        response.headers["Refresh"] = f"0; url={address}"
        _set_cookie(response, SIGN_IN_COOKIE, "", dt.timedelta())
        return response

    def _sign_out_address(self) -> str:
        return self._provider.sign_out_address(self._origin + SIGNED_OUT)


def _signed_out(_: Request) -> Response:
    return notice_page("À bientôt", "Votre connexion à Pécule a pris fin.", 200, _AGAIN)


def _failed() -> Response:
    return notice_page("La connexion n’a pas abouti", "Elle a été annulée, ou a pris trop de temps.", 400, _AGAIN)


def _from_elsewhere() -> Response:
    return notice_page("Demande refusée", "Elle ne vient pas d’une page de Pécule. Rien n’a été modifié.", 403)


def _set_cookie(response: Response, name: str, value: str, lasts: dt.timedelta) -> None:
    # Lax, since the provider and the banks send the browser back from their own sites.
    response.set_cookie(name, value, int(lasts.total_seconds()), secure=True, httponly=True, samesite="lax")


def _now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)
