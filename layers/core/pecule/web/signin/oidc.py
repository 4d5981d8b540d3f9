"""OpenID Connect's code flow with PKCE, for a client that has no secret."""

import secrets
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Any, Self
from urllib.parse import urlencode

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.oauth2.rfc6749.parameters import prepare_grant_uri
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from authlib.oidc.core import CodeIDToken
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet

from pecule.errors import DeliveryError, InvalidInputError

_TIMEOUT = 5
_CLOCK_SKEW_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Attempt:
    """What ties the provider's answer to the browser that asked. It waits in a cookie."""

    state: str
    nonce: str
    verifier: str

    @classmethod
    def new(cls) -> Self:
        return cls(secrets.token_urlsafe(24), secrets.token_urlsafe(24), secrets.token_urlsafe(48))

    @classmethod
    def from_cookie(cls, cookie: str) -> Self | None:
        parts = cookie.split(".")
        return cls(*parts) if len(parts) == 3 and all(parts) else None

    @property
    def cookie(self) -> str:
        return ".".join(astuple(self))


class IdentityProvider:
    def __init__(self, issuer: str, client_id: str, callback: str) -> None:
        self._issuer = issuer
        self._client_id = client_id
        self._callback = callback

    def sign_in_address(self, attempt: Attempt) -> str:
        address: str = prepare_grant_uri(
            self._metadata["authorization_endpoint"],
            self._client_id,
            "code",
            redirect_uri=self._callback,
            scope="openid",
            state=attempt.state,
            nonce=attempt.nonce,
            code_challenge=create_s256_code_challenge(attempt.verifier),
            code_challenge_method="S256",
            lang="fr",
        )
        return address

    def subject(self, code: str, attempt: Attempt) -> str:
        """Who signed in, from an ID token that was made for this client and this attempt."""
        form = {"grant_type": "authorization_code", "code": code, "code_verifier": attempt.verifier}
        form |= {"client_id": self._client_id, "redirect_uri": self._callback}
        tokens = _fetch("POST", self._metadata["token_endpoint"], form)
        keys = KeySet.import_key_set(_fetch("GET", self._metadata["jwks_uri"]))
        expected: Any = {"iss": {"values": [self._issuer]}, "aud": {"values": [self._client_id]}}
        try:
            token = jwt.decode(tokens["id_token"], keys, algorithms=["RS256"])
            claims = CodeIDToken(
                token.claims, token.header, expected, {"nonce": attempt.nonce, "client_id": self._client_id}
            )
            claims.validate(leeway=_CLOCK_SKEW_SECONDS)
        except (KeyError, ValueError, JoseError, AuthlibBaseError):
            raise InvalidInputError("The provider gave no valid ID token for this attempt.") from None
        return str(claims["sub"])

    def sign_out_address(self, back_to: str) -> str:
        # Cognito's name for the way back, then the standard's.
        query = {"client_id": self._client_id, "logout_uri": back_to, "post_logout_redirect_uri": back_to}
        return f"{self._metadata['end_session_endpoint']}?{urlencode(query)}"

    @cached_property
    def _metadata(self) -> Any:
        return _fetch("GET", f"{self._issuer}/.well-known/openid-configuration")


def _fetch(method: str, address: str, form: dict[str, str] | None = None) -> Any:
    try:
        response = httpx2.request(method, address, data=form, timeout=_TIMEOUT)
        # A code that is wrong, used or expired is a 400, whose body the caller finds no token in.
        if not (form and response.status_code == 400):
            response.raise_for_status()
        return response.json()
    except (httpx2.HTTPError, ValueError):
        raise DeliveryError("The sign-in provider did not answer.") from None
