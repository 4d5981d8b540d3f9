"""Every setting, each named like its environment variable. `.env.example` explains them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, SecretStr

from pecule.errors import ConfigurationError, Fault, PeculeError
from pecule.records import FrozenModel, Matching, parse

ProviderName = Literal["rules", "anthropic", "bedrock", "ollama", "gemini", "groq", "openrouter", "openai"]
Url = Annotated[str, Matching(r"https?://\S+", "must be an address that starts with http:// or https://")]
Seconds = Annotated[float, Field(gt=0, le=3600)]


class Settings(FrozenModel):
    ai_provider: ProviderName = "rules"
    ai_model: str | None = None
    ai_base_url: Url | None = None
    ai_secret_id: str | None = None
    ai_api_key: SecretStr | None = None
    ai_timeout: Seconds | None = None
    # A provider's own key also lets it serve beside AI_PROVIDER, in a phase of the card choice.
    anthropic_api_key: SecretStr | None = None
    gemini_api_key: SecretStr | None = None
    groq_api_key: SecretStr | None = None
    openrouter_api_key: SecretStr | None = None
    openai_api_key: SecretStr | None = None
    anthropic_workspace_id: Annotated[str, Matching("[A-Za-z0-9_-]+", "must be letters, digits, - or _")] | None = None

    ollama_base_url: Url | None = None
    ollama_model: str | None = None
    ollama_timeout: Seconds = 180

    # `provider` or `provider:model`.
    cards_plan_provider: str | None = None
    cards_wording_provider: str | None = None
    cards_review_provider: str | None = None
    cards_wallet_url: Url | None = None
    cards_terms_url: Url | None = None
    cards_forecast_url: Url | None = None
    cards_tool_timeout: Seconds = 5

    email_host: str | None = None
    email_port: Annotated[int, Field(ge=1, le=65535)] = 587
    email_user: str | None = None
    email_pass: SecretStr | None = None
    email_from: str | None = None

    # The user's own Enable Banking application. The key is a PEM file here, and a secret on a stack.
    enable_banking_app_id: str | None = None
    enable_banking_key_file: Path | None = None
    enable_banking_secret_id: str | None = None
    enable_banking_redirect_url: Url | None = None
    enable_banking_url: Url | None = None

    pecule_home: Path | None = None
    pecule_api_url: Url | None = None
    pecule_mcp_token: SecretStr | None = None

    table_name: str | None = None
    queue_url: str | None = None
    email_configuration_set: str | None = None
    confirm_addresses: bool = False
    # Where an e-mail's links lead, and where the app is, when there is one.
    mail_links_url: Url | None = None
    app_url: Url | None = None
    user_pool_id: str | None = None
    oidc_issuer: Url | None = None
    oidc_client_id: str | None = None
    consent_key_id: str | None = None
    hosted_model_default: bool = True
    local_model_routes: bool = True

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Self:
        given = {name: environment.get(name.upper(), "").strip() for name in cls.model_fields}
        try:
            return parse(cls, {name: value for name, value in given.items() if value})
        except PeculeError as error:
            faults = [Fault(fault.place.upper(), fault.message) for fault in error.faults]
            raise ConfigurationError("A setting is wrong.", faults) from None

    @property
    def home(self) -> Path:
        from platformdirs import user_data_path

        return self.pecule_home.expanduser() if self.pecule_home else user_data_path("pecule")
