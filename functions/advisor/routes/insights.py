from advisor.route import Call, Route
from pecule.budget.insights.records import Insight, InsightRequest
from pecule.services.household.insights import insight_on_request


def post_insights(call: Call) -> Insight:
    request = call.body(InsightRequest)
    return insight_on_request(request, request.month, call.wiring)


ROUTES = [
    Route(
        "POST",
        "/insights",
        "One month told in French, worded by Ollama only",
        post_insights,
        Insight,
        InsightRequest,
        needs_local_model=True,
    )
]
