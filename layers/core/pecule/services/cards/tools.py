"""The three tools of the card choice, each run in process or on its MCP server."""

import datetime as dt
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel

from pecule.cards.inputs.request import CardRequest
from pecule.cards.matching.kinds import Kind
from pecule.cards.purchase.forecast import CapOutlook, ForecastRequest, forecast
from pecule.cards.purchase.response import ToolRun
from pecule.cards.purchase.rewards import Ranking, rank
from pecule.cards.purchase.terms import TermsFound, TermsQuery, query_for, search
from pecule.cards.purchase.tool_plan import Tool, ToolPlan
from pecule.providers.remote_tools import ToolFailedError, call_tool
from pecule.services.wiring import Wiring

AnswerT = TypeVar("AnswerT", bound=BaseModel)


def card_rewards(request: CardRequest) -> Ranking:
    return rank(request, dt.date.today())


def search_card_terms(request: TermsQuery) -> TermsFound:
    return search(request)


def forecast_card_caps(request: ForecastRequest) -> CapOutlook:
    return forecast(request, dt.date.today())


# A function's name is also its tool's name on an MCP server.
TOOLS: dict[Tool, tuple[Callable[[Any], BaseModel], type[BaseModel]]] = {
    "wallet": (card_rewards, Ranking),
    "terms": (search_card_terms, TermsFound),
    "forecast": (forecast_card_caps, CapOutlook),
}


@dataclass
class Findings:
    answers: list[BaseModel] = field(default_factory=list)
    failures: dict[Tool, ToolFailedError] = field(default_factory=dict)
    runs: list[ToolRun] = field(default_factory=list)

    def get(self, kind: type[AnswerT]) -> AnswerT | None:
        return next((answer for answer in self.answers if isinstance(answer, kind)), None)


def run_tools(plan: ToolPlan, request: CardRequest, kind: Kind, wiring: Wiring) -> Findings:
    arguments: dict[Tool, BaseModel] = {
        "wallet": request,
        "terms": query_for(request.transaction, kind, request.wallet),
        "forecast": ForecastRequest(wallet=request.wallet, date=request.transaction.date, history=request.history),
    }
    findings = Findings()
    with ThreadPoolExecutor() as pool:
        for stage in plan.stages():
            for run, outcome in pool.map(lambda tool: _run(tool, arguments[tool], wiring), stage):
                findings.runs.append(run)
                if isinstance(outcome, ToolFailedError):
                    findings.failures[run.tool] = outcome
                    wiring.on_hidden_error(outcome)
                else:
                    findings.answers.append(outcome)
            if "wallet" in findings.failures:
                break
    return findings


def milliseconds_since(started: float) -> float:
    return round((time.monotonic() - started) * 1000, 1)


def _run(tool: Tool, arguments: BaseModel, wiring: Wiring) -> tuple[ToolRun, BaseModel | ToolFailedError]:
    function, answer = TOOLS[tool]
    url = getattr(wiring.settings, f"cards_{tool}_url")
    timeout = min(wiring.settings.cards_tool_timeout, wiring.time_left())
    started = time.monotonic()
    outcome: BaseModel | ToolFailedError
    try:
        outcome = call_tool(url, function.__name__, arguments, answer, timeout) if url else function(arguments)
        _require_the_same_cards(arguments, outcome)
    except ToolFailedError as error:
        outcome = error
    except Exception as error:
        outcome = ToolFailedError(f"it stopped on a {type(error).__name__}")
    succeeded = isinstance(outcome, BaseModel)
    return ToolRun(tool=tool, remote=bool(url), succeeded=succeeded, milliseconds=milliseconds_since(started)), outcome


def _require_the_same_cards(arguments: BaseModel, answer: BaseModel) -> None:
    if isinstance(arguments, CardRequest) and isinstance(answer, Ranking):
        sent = sorted((card.card_id, card.card_name) for card in arguments.wallet)
        if sent != sorted((card.card_id, card.card_name) for card in answer.cards):
            raise ToolFailedError("it ranked other cards than those of the wallet")
