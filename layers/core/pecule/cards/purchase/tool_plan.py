"""Which tools a purchase needs, in which order, and what the choice turns on."""

import datetime as dt
import json
from typing import Annotated, Literal, get_args

from pydantic import Field

from pecule.cards.caps import bonuses_for
from pecule.cards.inputs.wallet import Card
from pecule.cards.matching.kinds import Kind
from pecule.errors import AdviceParseError, PeculeError
from pecule.narration.prompt import closed_object, read_prompt, read_reply
from pecule.narration.script import Model, Prompt
from pecule.records import FrozenModel, parse

Tool = Literal["wallet", "terms", "forecast"]
Factor = Literal["reward_rate", "category_bonus", "spending_cap", "point_value", "foreign_fee", "acceptance"]

_SCHEMA = closed_object(
    {
        "steps": {
            "type": "array",
            "items": closed_object(
                {"tool": {"type": "string", "enum": list(get_args(Tool))}, "priority": {"type": "integer"}}
            ),
        },
        "decision_factors": {"type": "array", "items": {"type": "string", "enum": list(get_args(Factor))}},
    }
)


class ToolStep(FrozenModel):
    tool: Tool
    # The lowest runs first, and equals run together.
    priority: Annotated[int, Field(ge=0, le=100)]


class ToolPlan(FrozenModel):
    steps: Annotated[list[ToolStep], Field(min_length=1)]
    decision_factors: list[Factor]
    source: Literal["rules", "model"] = "rules"

    def stages(self) -> list[list[Tool]]:
        priorities = sorted({step.priority for step in self.steps})
        return [[step.tool for step in self.steps if step.priority == priority] for priority in priorities]


def plan_by_rules(wallet: list[Card], kind: Kind, day: dt.date) -> ToolPlan:
    bonuses = [bonus for card in wallet for _, bonus in bonuses_for(card, kind, day)]
    matters: dict[Factor, bool] = {
        "reward_rate": True,
        "category_bonus": bool(bonuses),
        "spending_cap": any(bonus.cap is not None for bonus in bonuses),
        "point_value": len({card.point_value_cents for card in wallet}) > 1,
        "foreign_fee": kind.foreign,
        "acceptance": kind.foreign or not all(map(kind.can_be_paid_with, wallet)),
    }
    steps = [ToolStep(tool="wallet", priority=1), ToolStep(tool="terms", priority=1)]
    if matters["spending_cap"]:
        steps.append(ToolStep(tool="forecast", priority=2))
    return ToolPlan(steps=steps, decision_factors=[factor for factor, does in matters.items() if does])


def plan_by_model(model: Model, needed: ToolPlan, kind: Kind) -> ToolPlan:
    """A model may order the tools and add one. What it leaves out of `needed` is put back."""
    situation = {"category": kind.category, "foreign": kind.foreign, "at_stake": needed.decision_factors}
    reply = model.complete(
        Prompt(read_prompt("pecule.cards.purchase", "plan.md"), (json.dumps(situation),), _SCHEMA)
    ).text
    fields = read_reply(reply, _SCHEMA["properties"])
    try:
        proposed = parse(ToolPlan, {key: fields.get(key) for key in _SCHEMA["properties"]})
    except PeculeError:
        raise AdviceParseError("The model's plan is not a list of known tools and factors.", reply) from None
    return ToolPlan(
        steps=list({step.tool: step for step in (*needed.steps, *proposed.steps)}.values()),
        decision_factors=list(dict.fromkeys([*proposed.decision_factors, *needed.decision_factors])),
        source="model",
    )
