from pecule.budget.advice import Assessment
from pecule.budget.request import AdviceRequest
from pecule.budget.response import AdviceResponse
from pecule.services.wiring import Wiring


def advise(
    request: AdviceRequest, wiring: Wiring, choice: str | None = None, *, is_whole_history: bool = False
) -> AdviceResponse:
    """`choice` overrides AI_PROVIDER, as in `Wiring.model`.

    With the whole history, the plan follows from the months alone: `previous_actions` are only followed up.
    """
    assessment = Assessment.of(request, is_whole_history=is_whole_history)
    narration = wiring.narrate(assessment.script, wiring.model(choice), fallback=request.fallback)
    return assessment.response(narration)
