from advisor.route import Call, Route
from advisor.routes.places import HouseholdPath
from pecule.services.checkup import Checkup, CheckupRequest, check_up


def post_checkup(call: Call) -> Checkup:
    return check_up(call.wiring, call.place(HouseholdPath).id, call.body(CheckupRequest))


ROUTES = [
    Route(
        "POST",
        "/households/{id}/checkup",
        "Try the model and queue a month end, for a throwaway household of `pecule doctor --remote`",
        post_checkup,
        Checkup,
        CheckupRequest,
        place=HouseholdPath,
    )
]
