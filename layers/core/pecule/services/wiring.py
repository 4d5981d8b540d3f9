"""The one place where settings become models and stores. Make one `Wiring` per request: it owns the deadline."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pecule import aws
from pecule.errors import AdviceGenerationError, ConfigurationError, NotFoundError
from pecule.narration.narrate import narrate
from pecule.narration.outcome import Narration
from pecule.narration.script import Model, Script
from pecule.settings import Settings

if TYPE_CHECKING:
    from pecule.delivery.queue import Queue
    from pecule.delivery.ses import Mailer
    from pecule.delivery.smtp import SmtpMailer
    from pecule.delivery.stack import Stack
    from pecule.delivery.user_pool import UserPool
    from pecule.providers.base import Endpoint, Key
    from pecule.providers.session import Deadline
    from pecule.storage.allowance import Allowance
    from pecule.storage.base import Store
    from pecule.storage.marks import MarkKind, Marks
    from pecule.storage.reminders import ReminderLog
    from pecule.sync.feed import BankFeed

DEFAULT_AI_TIMEOUT = 25


class Wiring:
    def __init__(
        self,
        settings: Settings,
        *,
        deployed: bool = False,
        time_left: float = float("inf"),
        on_narration: Callable[[Narration], None] = lambda _: None,
        on_hidden_error: Callable[[AdviceGenerationError], None] = lambda _: None,
    ) -> None:
        self.settings = settings
        # For a model's failure that the answer survives, outside a narration.
        self.on_hidden_error = on_hidden_error
        self._deployed = deployed
        self._on_narration = on_narration
        self._not_after = time.monotonic() + time_left
        self._deadlines: dict[float, Deadline] = {}

    def model(self, choice: str | None = None) -> Model | None:
        """The model for `provider` or `provider:model` (AI_PROVIDER by default); None for `rules`."""
        endpoint = self.endpoint(choice)
        if endpoint is None:
            return None
        usual = self.settings.ollama_timeout if endpoint.provider == "ollama" else DEFAULT_AI_TIMEOUT
        return self._session(endpoint, self.settings.ai_timeout or usual)

    def local_model(self) -> Model:
        """Ollama at OLLAMA_BASE_URL, whatever the AI_ settings say."""
        return self._session(self.local_endpoint(), self.settings.ollama_timeout)

    def narrate(self, script: Script, model: Model | None, *, fallback: bool = True) -> Narration:
        narration = narrate(script, model, fallback=fallback)
        self._on_narration(narration)
        return narration

    def time_left(self) -> float:
        return max(0.0, self._not_after - time.monotonic())

    def store(self) -> "Store":
        if self._deployed and self.settings.table_name and self.settings.consent_key_id:
            from pecule.storage.sealed import SealedStore

            kms = partial(aws.client, "kms")
            return SealedStore(aws.client("dynamodb"), self.settings.table_name, kms, self.settings.consent_key_id)
        if self._deployed and self.settings.table_name:
            from pecule.storage.dynamo import DynamoStore

            return DynamoStore(aws.client("dynamodb"), self.settings.table_name)
        if self._deployed and not self.settings.pecule_home:
            raise NotFoundError("This deployment stores nothing: TABLE_NAME is not set.")
        from pecule.storage.sqlite import SqliteStore

        return SqliteStore(self.settings.home / "households.sqlite3")

    def queue(self) -> "Queue":
        from pecule.delivery.queue import Queue

        return Queue(aws.client("sqs"), _required(self.settings.queue_url, "QUEUE_URL"))

    def mailer(self) -> "Mailer":
        from pecule.delivery.ses import Mailer

        sender = _required(self.settings.email_from, "EMAIL_FROM")
        return Mailer(aws.client("sesv2"), sender, self.settings.email_configuration_set)

    def smtp_mailer(self) -> "SmtpMailer":
        from pecule.delivery.smtp import SmtpMailer

        return SmtpMailer(self.settings)

    def reminder_log(self) -> "ReminderLog":
        from pecule.storage.reminders import ReminderLog

        return ReminderLog(self.settings.home)

    def stack(self) -> "Stack":
        from pecule.delivery.stack import Stack

        if not self.settings.pecule_api_url:
            raise ConfigurationError("Set PECULE_API_URL to the stack's ApiUrl output.")
        return Stack(self.settings.pecule_api_url)

    def allowance(self) -> "Allowance":
        from pecule.storage.allowance import Allowance

        return Allowance(aws.client("dynamodb"), _required(self.settings.table_name, "TABLE_NAME"))

    def marks(self, kind: "MarkKind") -> "Marks":
        from pecule.storage.marks import Marks

        return Marks(aws.client("dynamodb"), _required(self.settings.table_name, "TABLE_NAME"), kind)

    def user_pool(self) -> "UserPool":
        from pecule.delivery.user_pool import UserPool

        if not self.settings.user_pool_id:
            raise NotFoundError("This stack has no app: deploy it with App=true.")
        return UserPool(aws.client("cognito-idp"), self.settings.user_pool_id)

    @property
    def can_sync(self) -> bool:
        settings = self.settings
        has_key = settings.enable_banking_key_file or settings.enable_banking_secret_id
        return bool(settings.enable_banking_app_id and has_key)

    def bank_feed(self) -> "BankFeed":
        from pecule.providers.keys import bank_key
        from pecule.sync.enable_banking import EnableBanking

        settings = self.settings
        if self._deployed and not self.can_sync:
            raise NotFoundError("La synchronisation bancaire n’est pas proposée sur ce service.")
        if not (settings.enable_banking_app_id and self.can_sync):
            raise ConfigurationError(
                "La synchronisation bancaire n’est pas configurée : "
                "renseignez ENABLE_BANKING_APP_ID et ENABLE_BANKING_KEY_FILE."
            )
        key = bank_key(settings.enable_banking_key_file, settings.enable_banking_secret_id)
        return EnableBanking(
            settings.enable_banking_app_id, key, base_url=settings.enable_banking_url, time_left=self.time_left
        )

    def endpoint(self, choice: str | None = None) -> "Endpoint | None":
        settings = self.settings
        provider, _, model = (choice or settings.ai_provider).partition(":")
        if provider == "rules":
            return None
        from pecule.providers.base import Endpoint
        from pecule.providers.catalogue import DEFAULTS

        if provider not in DEFAULTS:
            raise ConfigurationError(f"Unknown provider {provider!r}: choose rules, {', '.join(DEFAULTS)}.")
        usual = self.local_endpoint() if provider == "ollama" else DEFAULTS[provider]
        # The AI_ settings belong to AI_PROVIDER: its key must never reach another vendor.
        is_main = provider == settings.ai_provider
        name = model or (settings.ai_model if is_main else None) or usual.model
        # A stack still owes its households an answer: the call fails, and the rule writer stands in.
        if not name and not self._deployed:
            raise ConfigurationError(f"{provider} has no default model: set AI_MODEL.")
        base_url = (settings.ai_base_url if is_main else None) or usual.base_url
        workspace = settings.anthropic_workspace_id if provider == "anthropic" else None
        return Endpoint(provider, name or "", base_url, self._key(provider, is_main=is_main), workspace)

    def local_endpoint(self) -> "Endpoint":
        from pecule.providers.base import Endpoint
        from pecule.providers.catalogue import DEFAULTS
        from pecule.providers.keys import FixedKey

        usual = DEFAULTS["ollama"]
        model = self.settings.ollama_model or usual.model or ""
        return Endpoint("ollama", model, self.settings.ollama_base_url or usual.base_url, FixedKey(None))

    def _key(self, provider: str, *, is_main: bool) -> "Key":
        from pecule.providers.keys import FixedKey, SecretKey

        settings = self.settings
        if provider == "bedrock":
            return FixedKey(None)
        if is_main and settings.ai_secret_id:
            return SecretKey(settings.ai_secret_id)
        key = (settings.ai_api_key if is_main else None) or getattr(settings, f"{provider}_api_key", None)
        return FixedKey(key.get_secret_value() if key else None)

    def _session(self, endpoint: "Endpoint", seconds: float) -> Model:
        from pecule.providers.session import Deadline, Session

        return Session(endpoint, self._deadlines.setdefault(seconds, Deadline(seconds, self._not_after)))


def _required(value: str | None, name: str) -> str:
    if not value:
        raise ConfigurationError(f"{name} is not set.")
    return value
