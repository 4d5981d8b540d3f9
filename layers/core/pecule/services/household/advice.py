from pecule.budget.advice import Assessment
from pecule.budget.request import AdviceRequest
from pecule.budget.response import AdviceResponse
from pecule.services.wiring import Wiring


def advise(request: AdviceRequest, wiring: Wiring, choice: str | None = None) -> AdviceResponse:
    """`choice` overrides AI_PROVIDER, as in `Wiring.model`."""
    assessment = Assessment.of(request)
    narration = wiring.narrate(assessment.script, wiring.model(choice), fallback=request.fallback)
    return assessment.response(narration)
