"""The card choice: plan, run the tools, word the result, answer."""

import datetime as dt
import time

from pecule.cards.inputs.request import CardRequest
from pecule.cards.inputs.slips import slips
from pecule.cards.matching.kinds import Kind, classify
from pecule.cards.purchase.cautions import PLAIN_RATES_CONFIDENCE, cautions, confidence, confidence_factors
from pecule.cards.purchase.choice import Choice, require_a_usable_card
from pecule.cards.purchase.forecast import CapOutlook
from pecule.cards.purchase.look_ahead import look_ahead
from pecule.cards.purchase.response import Alternative, CardAnswer, RecommendedCard
from pecule.cards.purchase.rewards import Ranking, rank_by_plain_rates
from pecule.cards.purchase.terms import TermsFound
from pecule.cards.purchase.tool_plan import Tool, plan_by_rules
from pecule.cards.wording.script import REASONING, reason_against, script_for
from pecule.services.cards.models import Models
from pecule.services.cards.tools import Findings, milliseconds_since, run_tools
from pecule.services.wiring import Wiring

PASSAGES_SHOWN = 3

_WITHOUT: dict[Tool, str] = {
    "wallet": "The card was chosen from plain category rates, without looking at caps.",
    "terms": "The card was chosen from the wallet alone, without a search of the terms.",
    "forecast": "The card was chosen from the wallet alone, without a forecast of the caps.",
}


def recommend_card(request: CardRequest, wiring: Wiring) -> CardAnswer:
    started = time.monotonic()
    day, kind = request.transaction.date or dt.date.today(), classify(request.transaction)
    require_a_usable_card(request, kind)
    # A remote tool's today may be another day.
    request = request.model_copy(update={"transaction": request.transaction.model_copy(update={"date": day})})
    models = Models(wiring)

    plan = models.plan(plan_by_rules(request.wallet, kind, day), kind)
    findings = run_tools(plan, request, kind, wiring)
    choice = _choose(request, kind, day, findings)
    narration, review = models.word(script_for(choice))

    doubts, card = cautions(choice), choice.card(choice.winner)
    factors = (
        {"plain_rates": PLAIN_RATES_CONFIDENCE} if "wallet" in findings.failures else confidence_factors(choice, doubts)
    )
    return CardAnswer(
        recommended_card=RecommendedCard(card_id=card.card_id, card_name=card.card_name, issuer=card.issuer),
        rewards=choice.winner.rewards,
        reasoning=narration.text(REASONING),
        confidence=confidence(factors),
        confidence_factors=factors,
        alternatives=_alternatives(choice),
        category=kind.category or request.transaction.category,
        terms=choice.passages[:PASSAGES_SHOWN],
        caps=choice.forecast.caps,
        look_ahead=[] if "wallet" in findings.failures else look_ahead(choice),
        plan=plan,
        tools=findings.runs,
        review=review,
        processing_time_ms=milliseconds_since(started),
        **narration.fields(
            *_tool_warnings(findings),
            *(doubt.text for doubt in doubts),
            *request.ignored(),
            *slips(request.wallet, request.history),
            *models.warnings,
        ),
    )


def _choose(request: CardRequest, kind: Kind, day: dt.date, findings: Findings) -> Choice:
    ranking = findings.get(Ranking) or rank_by_plain_rates(request, day)
    terms, forecast = (
        findings.get(TermsFound) or TermsFound(passages=[]),
        findings.get(CapOutlook) or CapOutlook(caps=[]),
    )
    return Choice(request, kind, day, ranking, terms, forecast)


def _tool_warnings(findings: Findings) -> list[str]:
    return [
        f"The {tool} tool failed: {error.message}."
        + (f" {_WITHOUT[tool]}" if tool == "wallet" or "wallet" not in findings.failures else "")
        for tool, error in findings.failures.items()
    ]


def _alternatives(choice: Choice) -> list[Alternative]:
    return [
        Alternative(
            card_id=found.card_id,
            card_name=found.card_name,
            rewards=found.rewards.cash_value,
            points_earned=found.rewards.points_earned,
            earn_rate=found.rewards.earn_rate,
            reason=reason_against(choice, found),
        )
        for found in choice.usable[1:]
    ]
