"""What is configured, whether it answers, and what would leave the machine."""

import re
from collections.abc import Iterator
from typing import Literal

from pecule.errors import AdviceAPIError, AdviceGenerationError, ConfigurationError
from pecule.narration.prompt import closed_object
from pecule.narration.script import Model, Prompt
from pecule.providers.base import Endpoint
from pecule.providers.catalogue import DEFAULTS, address_of
from pecule.records import FrozenModel
from pecule.services.wiring import Wiring
from pecule.settings import Settings

# `optional` is Ollama failing where no setting asked for it.
Status = Literal["ok", "failed", "optional", "not_tried"]

_PROBE = Prompt("Answer in JSON.", ('Reply {"ok": true}.',), closed_object({"ok": {"type": "boolean"}}), 64)
_THIS_MACHINE = re.compile(r"(?:localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?")

_MAIN_DATA = (
    "for advice, monthly totals, category names and findings' amounts, never a label; "
    "for category suggestions, when you ask for them, the names of unrecognised shops and companies; "
    "for the cash desk, its figures, category and client names, invoice numbers and your question"
)
_LOCAL_DATA = "a month's totals and a sample of its transactions, labels included; a share's figures"
_CARD_FACTS = "the merchant, the amount, and the two best cards with what they earn"
_CARD_DATA = {
    "plan": "the purchase's category, whether it is abroad, and what the choice turns on",
    "wording": _CARD_FACTS,
    "review": _CARD_FACTS,
}
# The settings that name a place other than a model, with their use and what goes there.
_DESTINATIONS = {
    "cards_wallet_url": ("Card choice: wallet", "the whole request, without the cards' terms"),
    "cards_terms_url": ("Card choice: terms", "the merchant, its category and your cards with their terms"),
    "cards_forecast_url": ("Card choice: forecast", "your cards and their spending history"),
    "email_host": ("E-mail", "the messages that you choose to send"),
    "pecule_api_url": ("pecule push", "monthly totals, categories, and findings with the payees that they name"),
}


class Check(FrozenModel):
    use: str
    configured: str
    status: Status
    detail: str = ""
    remedy: str | None = None
    # Null when nothing leaves the machine.
    leaves: str | None = None


class Diagnosis(FrozenModel):
    healthy: bool
    checks: list[Check]


class Doctor:
    def __init__(self, settings: Settings, *, call_models: bool = True) -> None:
        self._settings = settings
        self._call_models = call_models
        self._outcomes: dict[Endpoint, float | AdviceGenerationError] = {}

    def diagnose(self) -> Diagnosis:
        checks = [
            self.main_model(),
            *self._card_phases(),
            self._local(),
            *self._destinations(),
        ]
        return Diagnosis(healthy=all(check.status != "failed" for check in checks), checks=checks)

    def main_model(self) -> Check:
        return self._chosen("Advice and cash desk", None, _MAIN_DATA)

    def _chosen(self, use: str, choice: str | None, data: str) -> Check:
        # A wiring each, so that one slow model does not use up the next one's deadline.
        wiring = Wiring(self._settings)
        try:
            endpoint, model = wiring.endpoint(choice), wiring.model(choice)
        except ConfigurationError as error:
            return Check(
                use=use, configured=choice or self._settings.ai_provider, status="failed", detail=error.message
            )
        if endpoint is None or model is None:
            return Check(use=use, configured="the rule writer", status="ok", detail="No model is needed.")
        return self._examine(use, endpoint, model, data)

    def _card_phases(self) -> Iterator[Check]:
        for phase, data in _CARD_DATA.items():
            if choice := getattr(self._settings, f"cards_{phase}_provider"):
                yield self._chosen(f"Card choice: {phase}", choice, data)

    def _local(self) -> Check:
        wiring = Wiring(self._settings)
        check = self._examine(
            "Insights and stock commentary", wiring.local_endpoint(), wiring.local_model(), _LOCAL_DATA
        )
        was_asked_for = self._settings.ollama_base_url or self._settings.ollama_model
        return (
            check.model_copy(update={"status": "optional"}) if check.status == "failed" and not was_asked_for else check
        )

    def _destinations(self) -> Iterator[Check]:
        for setting, (use, data) in _DESTINATIONS.items():
            if value := getattr(self._settings, setting):
                address = address_of(value) or value
                yield Check(use=use, configured=address, status="not_tried", leaves=_leaves(address, data))
        yield Check(use="Store, with --household only", configured=str(self._settings.home), status="not_tried")

    def _examine(self, use: str, endpoint: Endpoint, model: Model, data: str) -> Check:
        service = DEFAULTS[endpoint.provider].service
        address = address_of(endpoint.base_url or "")
        check = Check(
            use=use,
            configured=f"{service}, {endpoint.model}" + (f", at {address}" if address else ""),
            status="not_tried",
            leaves=_leaves(address or service, data),
        )
        if not self._call_models:
            return check
        outcome = self._probe(endpoint, model)
        if isinstance(outcome, float):
            return check.model_copy(update={"status": "ok", "detail": f"Answered in {outcome:.1f} s."})
        remedy = None
        if endpoint.provider == "ollama" and isinstance(outcome, AdviceAPIError):
            # Its HTTP client would slow the cold start of every route under /households.
            from pecule.providers.ollama import Ollama

            remedy = Ollama(endpoint).remedy(outcome, self._settings.ollama_timeout)
        return check.model_copy(update={"status": "failed", "detail": _explained(outcome), "remedy": remedy})

    def _probe(self, endpoint: Endpoint, model: Model) -> float | AdviceGenerationError:
        """Seconds to answer a fixed question, which holds nothing of the user's."""
        if endpoint not in self._outcomes:
            try:
                self._outcomes[endpoint] = model.complete(_PROBE).seconds
            except AdviceGenerationError as error:
                self._outcomes[endpoint] = error
        return self._outcomes[endpoint]


def _explained(error: AdviceGenerationError) -> str:
    if error.service_said:
        return f"{error.message} It said: {error.service_said}"
    return error.message


def _leaves(address: str, data: str) -> str | None:
    return None if _THIS_MACHINE.fullmatch(address) else f"To {address}: {data}."
