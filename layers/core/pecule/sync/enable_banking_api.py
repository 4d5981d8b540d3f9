"""Signed requests to Enable Banking, and what its refusals mean."""

import logging
import re
import time
from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

import httpx2
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import RSAKey

from pecule.errors import BankSyncError, ConfigurationError
from pecule.records import RecordT
from pecule.sync.feed import AllowanceSpentError, ConsentEndedError

API_URL = "https://api.enablebanking.com"
TOKEN_SECONDS = 3600
# A bank can be slow to give a year of rows.
TIMEOUT_SECONDS = 60
# Kept for storing what was read.
SECONDS_SPARED = 4
SESSION_OVER = ("EXPIRED_SESSION", "CLOSED_SESSION", "REVOKED_SESSION", "SESSION_DOES_NOT_EXIST")
WRONG_PERIOD = ("WRONG_TRANSACTIONS_PERIOD", "PERIOD_INVALID")
_ERROR_CODE = re.compile(r"[A-Z_]{3,60}")
_WRONG_KEY = "Enable Banking refuse la clé : vérifiez ENABLE_BANKING_APP_ID, la clé et l’heure de cette machine."
_STALE_CODE = "Cette autorisation a expiré ou a déjà servi : recommencez la connexion."
_MEANINGS = {
    "REDIRECT_URI_NOT_ALLOWED": "L’adresse de retour n’est pas enregistrée dans votre application Enable Banking.",
    "WRONG_AUTHORIZATION_CODE": _STALE_CODE,
    "EXPIRED_AUTHORIZATION_CODE": _STALE_CODE,
    "ALREADY_AUTHORIZED": _STALE_CODE,
}

# The client logs each address, and an address holds a consent.
logging.getLogger(httpx2.__name__).setLevel(logging.WARNING)


class RefusedError(BankSyncError):
    """The request will not succeed as it is."""


class PeriodRefusedError(RefusedError):
    pass


class SignedApi:
    def __init__(self, app_id: str, private_key: str, base_url: str | None, time_left: Callable[[], float]) -> None:
        self._app_id = app_id
        self._private_key = private_key
        self._base_url = (base_url or API_URL).rstrip("/")
        self._time_left = time_left

    def call(
        self,
        method: str,
        path: str,
        shape: type[RecordT],
        query: Mapping[str, str] | None = None,
        body: Mapping[str, object] | None = None,
    ) -> RecordT:
        seconds = min(TIMEOUT_SECONDS, self._time_left() - SECONDS_SPARED)
        if seconds <= 0:
            raise BankSyncError("Le temps a manqué : relancez la synchronisation, elle reprendra ici.")
        headers = {"Authorization": f"Bearer {self._token}"}
        try:
            answer = _client().request(
                method, self._base_url + path, params=query, json=body, headers=headers, timeout=seconds
            )
        except httpx2.HTTPError:
            raise BankSyncError("Enable Banking ne répond pas : réessayez plus tard.") from None
        if not answer.is_success:
            raise _failure(answer, is_about_account=path.startswith("/accounts/"))
        try:
            return shape.model_validate_json(answer.content or b"{}")
        except ValueError:
            raise BankSyncError("La réponse de la banque est illisible : réessayez plus tard.") from None

    @cached_property
    def _token(self) -> str:
        now = int(time.time())
        claims = {"iss": "enablebanking.com", "aud": "api.enablebanking.com", "iat": now, "exp": now + TOKEN_SECONDS}
        try:
            return jwt.encode(
                {"typ": "JWT", "alg": "RS256", "kid": self._app_id}, claims, _signing_key(self._private_key)
            )
        except (JoseError, ValueError, TypeError):
            raise ConfigurationError(
                "La clé d’Enable Banking doit être le fichier .pem de votre application : une clé privée RSA, "
                "sans mot de passe."
            ) from None


@cache
def _client() -> httpx2.Client:
    return httpx2.Client()


@lru_cache(maxsize=1)
def _signing_key(pem: str) -> RSAKey:
    # Loading a key checks it, which takes longer than a request.
    return RSAKey.import_key(pem)


def _failure(answer: httpx2.Response, *, is_about_account: bool) -> BankSyncError:
    code, status = _error_code(answer), answer.status_code
    if code in SESSION_OVER:
        return ConsentEndedError("Votre accord a pris fin : reconnectez cette banque.")
    if status == 429 or code == "ASPSP_RATE_LIMIT_EXCEEDED":
        return AllowanceSpentError("La banque n’accepte plus de lecture pour le moment.")
    # Some banks' own code comes inside the detail of a general error.
    if any(wrong in answer.text for wrong in WRONG_PERIOD):
        return PeriodRefusedError("La banque refuse la période demandée.")
    if code in _MEANINGS:
        return RefusedError(_MEANINGS[code])
    if status in (401, 403) and not is_about_account:
        return BankSyncError(_WRONG_KEY)
    # The service's own message may quote the request, so only its code is told.
    cause = code or f"HTTP {status}"
    if status in (401, 403, 404) and is_about_account:
        return BankSyncError(f"La banque refuse l’accès à ce compte ({cause}). Si cela dure, reconnectez-la.")
    if status in (400, 404, 422) and code not in ("ASPSP_ERROR", "ASPSP_TIMEOUT"):
        return RefusedError(f"Enable Banking refuse la demande ({cause}).")
    return BankSyncError(f"La banque est indisponible ({cause}) : réessayez plus tard.")


def _error_code(answer: httpx2.Response) -> str:
    try:
        body: Any = answer.json()
        code = str(body["error"])
    except (ValueError, KeyError, TypeError):
        return ""
    return code if _ERROR_CODE.fullmatch(code) else ""
