"""The phases of the card choice that a model may take part in. The answer survives any failure of theirs."""

from dataclasses import replace

from pecule.cards.matching.kinds import Kind
from pecule.cards.purchase.response import Review
from pecule.cards.purchase.tool_plan import ToolPlan, plan_by_model
from pecule.cards.wording.review import objection
from pecule.cards.wording.script import REASONING
from pecule.errors import AdviceGenerationError, WordingRejectedError
from pecule.narration.outcome import Narration
from pecule.narration.script import Model, Script
from pecule.services.wiring import Wiring


class Models:
    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        settings = wiring.settings
        # Unset means the rules, whatever AI_PROVIDER says.
        self._planner = wiring.model(settings.cards_plan_provider or "rules")
        self._writer = wiring.model(settings.cards_wording_provider or "rules")
        self._reviewer = wiring.model(settings.cards_review_provider or "rules")
        self.warnings: list[str] = []

    def plan(self, by_rules: ToolPlan, kind: Kind) -> ToolPlan:
        try:
            return plan_by_model(self._planner, by_rules, kind) if self._planner else by_rules
        except AdviceGenerationError as error:
            self._survive("The plan was made by the rules, without the model.", error)
            return by_rules

    def word(self, script: Script) -> tuple[Narration, Review]:
        narration = self._wiring.narrate(script, self._writer)
        if self._reviewer is None or narration.source == "rules":
            return narration, "none"
        try:
            problem = objection(self._reviewer, script, narration.text(REASONING))
        except AdviceGenerationError as error:
            self._survive("The wording was not reviewed.", error)
            return narration, "failed"
        return self._redo(script, problem, self._reviewer) if problem else (narration, "approved")

    def _redo(self, script: Script, problem: str, reviewer: Model) -> tuple[Narration, Review]:
        """One more try. After an objection, only a text that the review approves is shown."""
        narration = self._wiring.narrate(replace(script, context={"review": problem}), self._writer)
        if narration.source == "rules":
            return narration, "rejected"
        try:
            if objection(reviewer, script, narration.text(REASONING)):
                raise WordingRejectedError("The review refused the model's text twice.")
        except AdviceGenerationError as error:
            self._wiring.on_hidden_error(error)
            return replace(narration, accepted=(None,), error=error), "rejected"
        return narration, "redone"

    def _survive(self, consequence: str, error: AdviceGenerationError) -> None:
        self._wiring.on_hidden_error(error)
        self.warnings.append(f"{consequence} Cause: {error.message}")
