from advisor.route import Call, Route
from advisor.routes.places import MonthPath
from pecule.budget.insights.records import GivenTransactions, Insight
from pecule.services.household.records import read_insight, save_insight


def post_insight(call: Call) -> Insight:
    # The merchant tables stay out of the other household routes' cold start.
    from pecule.services.household.insights import insight_on_request

    place = call.place(MonthPath)
    insight = insight_on_request(call.body(GivenTransactions), place.month, call.wiring)
    save_insight(call.wiring, place.id, place.month, insight)
    return insight


def get_insight(call: Call) -> Insight:
    place = call.place(MonthPath)
    return read_insight(call.wiring, place.id, place.month, Insight)


_PATH = "/households/{id}/insights/{month}"

ROUTES = [
    Route(
        "POST",
        _PATH,
        "Write a month's insight and store it",
        post_insight,
        Insight,
        GivenTransactions,
        place=MonthPath,
        needs_local_model=True,
    ),
    Route("GET", _PATH, "Read a stored insight back", get_insight, Insight, place=MonthPath),
]
