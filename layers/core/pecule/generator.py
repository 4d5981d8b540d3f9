"""The shortest way from months to Claude's advice, for Python programs."""

from collections.abc import Sequence

from pecule.budget.months import MonthData
from pecule.budget.request import AdviceRequest
from pecule.budget.response import AdviceResponse
from pecule.budget.window import MIN_MONTHS
from pecule.narration.script import ANSWER_TOKENS
from pecule.providers import session
from pecule.records import parse
from pecule.services.household.advice import advise
from pecule.services.wiring import Wiring
from pecule.settings import Settings


class AdviceGenerator:
    """Raises an `AdviceGenerationError` where the service would answer with the rule writer."""

    MIN_MONTHS_REQUIRED = MIN_MONTHS
    MAX_TOKENS = ANSWER_TOKENS
    MAX_RETRIES = session.MAX_RETRIES

    def __init__(
        self, api_key: str, base_url: str | None = None, model: str | None = None, *, timeout: float | None = None
    ) -> None:
        given = {"ai_api_key": api_key, "ai_base_url": base_url, "ai_model": model, "ai_timeout": timeout}
        self._settings = parse(Settings, {"ai_provider": "anthropic", **given})

    def generate_advice(self, current_month: MonthData, history: Sequence[MonthData]) -> AdviceResponse:
        request = parse(AdviceRequest, {"current_month": current_month, "history": history, "fallback": False})
        return advise(request, Wiring(self._settings))
