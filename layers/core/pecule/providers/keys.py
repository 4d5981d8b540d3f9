"""Where an API key comes from."""

import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pecule.errors import APIKeyError, ConfigurationError

if TYPE_CHECKING:
    from aws_lambda_powertools.utilities.parameters import SecretsProvider

SECRET_CACHE_SECONDS = 300


@dataclass(frozen=True, slots=True)
class FixedKey:
    value: str | None = field(repr=False)

    def get(self) -> str:
        return _usable(self.value, "No usable API key is set: give AI_API_KEY or AI_SECRET_ID.")

    def refresh(self) -> bool:
        return False


@dataclass(frozen=True, slots=True)
class SecretKey:
    """A Secrets Manager secret that holds the bare key, or JSON with `api_key`."""

    secret_id: str

    def get(self) -> str:
        return self._read(force=False)

    def refresh(self) -> bool:
        return self._read(force=False) != self._read(force=True)

    def _read(self, *, force: bool) -> str:
        from aws_lambda_powertools.utilities.parameters.exceptions import GetParameterError
        from botocore.exceptions import BotoCoreError

        try:
            secret = _secrets().get(self.secret_id, max_age=SECRET_CACHE_SECONDS, force_fetch=force)
            if isinstance(secret, str) and secret.lstrip().startswith("{"):
                secret = json.loads(secret).get("api_key")
        except (GetParameterError, BotoCoreError, ValueError):
            raise APIKeyError("The secret named by AI_SECRET_ID cannot be read.") from None
        return _usable(secret, "The secret named by AI_SECRET_ID holds no API key.")


def bank_key(file: Path | None, secret_id: str | None) -> str:
    """The PEM text of the Enable Banking application's private key."""
    from aws_lambda_powertools.utilities.parameters.exceptions import GetParameterError
    from botocore.exceptions import BotoCoreError

    try:
        if file:
            return file.expanduser().read_text(encoding="utf-8-sig")
        return str(_secrets().get(str(secret_id), max_age=SECRET_CACHE_SECONDS))
    except (GetParameterError, BotoCoreError, OSError, ValueError):
        setting = "ENABLE_BANKING_KEY_FILE" if file else "ENABLE_BANKING_SECRET_ID"
        raise ConfigurationError(f"La clé Enable Banking est illisible : vérifiez {setting}.") from None


def _usable(value: object, message: str) -> str:
    key = value.strip() if isinstance(value, str) else ""
    if not (key and key.isascii() and key.isprintable()):
        raise APIKeyError(message)
    return key


@cache
def _secrets() -> "SecretsProvider":
    from aws_lambda_powertools.utilities.parameters import SecretsProvider
    from botocore.config import Config

    return SecretsProvider(boto_config=Config(connect_timeout=2, read_timeout=3, retries={"max_attempts": 1}))
