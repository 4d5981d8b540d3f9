from advisor.route import Call, Route
from pecule.budget.insights.records import GivenTransactions, Insight
from pecule.records import FrozenModel, JsonMonth
from pecule.services.household.records import read_insight, save_insight
from pecule.storage.formats import HouseholdId


class InsightPath(FrozenModel):
    id: HouseholdId
    month: JsonMonth


def post_insight(call: Call) -> Insight:
    # The merchant tables stay out of the other household routes' cold start.
    from pecule.services.household.insights import insight_on_request

    place = call.place(InsightPath)
    insight = insight_on_request(call.body(GivenTransactions), place.month, call.wiring)
    save_insight(call.wiring, place.id, place.month, insight)
    return insight


def get_insight(call: Call) -> Insight:
    place = call.place(InsightPath)
    return read_insight(call.wiring, place.id, place.month, Insight)


_PATH = "/households/{id}/insights/{month}"

HOUSEHOLD_ROUTES = [
    Route(
        "POST",
        _PATH,
        "Write a month's insight and store it",
        post_insight,
        Insight,
        GivenTransactions,
        place=InsightPath,
        needs_local_model=True,
    ),
    Route("GET", _PATH, "Read a stored insight back", get_insight, Insight, place=InsightPath),
]
