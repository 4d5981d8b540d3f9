"""The answer to a card request."""

from typing import Annotated, Literal

from pydantic import Field

from pecule.cards.purchase.forecast import CapForecast
from pecule.cards.purchase.look_ahead import Switch
from pecule.cards.purchase.rewards import Rewards
from pecule.cards.purchase.terms import TermsPassage
from pecule.cards.purchase.tool_plan import Tool, ToolPlan
from pecule.narration.outcome import Narrated
from pecule.records import FrozenModel, Number

Review = Literal["none", "approved", "redone", "rejected", "failed"]


class RecommendedCard(FrozenModel):
    card_id: str
    card_name: str
    issuer: str


class Alternative(FrozenModel):
    card_id: str
    card_name: str
    rewards: Annotated[Number, Field(description="Dollars, like the winner's `cash_value`")]
    points_earned: Number
    earn_rate: Number
    reason: str


class ToolRun(FrozenModel):
    tool: Tool
    remote: bool
    succeeded: bool
    milliseconds: float


class CardAnswer(Narrated):
    recommended_card: RecommendedCard
    rewards: Rewards
    reasoning: str
    confidence: Annotated[Number, Field(description="A heuristic from 0 to 1, not a probability")]
    confidence_factors: dict[str, Number]
    alternatives: list[Alternative]
    category: str | None
    terms: list[TermsPassage]
    caps: list[CapForecast]
    look_ahead: Annotated[list[Switch], Field(description="When another card becomes better for such a purchase")]
    plan: ToolPlan
    tools: list[ToolRun]
    review: Review
    processing_time_ms: float
