from advisor.route import Call, Route
from pecule.budget.request import AdviceRequest
from pecule.budget.response import AdviceResponse
from pecule.services.household.advice import advise


def post_advice(call: Call) -> AdviceResponse:
    return advise(call.body(AdviceRequest), call.wiring)


ROUTES = [Route("POST", "/advice", "French advice on a household's month", post_advice, AdviceResponse, AdviceRequest)]
