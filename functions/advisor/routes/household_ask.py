from advisor.route import Call, Route
from advisor.routes.places import HouseholdPath
from pecule.budget.questions.records import HouseholdAnswer, HouseholdQuestion
from pecule.services.household.clock import french_today


def post_household_question(call: Call) -> HouseholdAnswer:
    # The vocabulary and the merchant tables stay out of the other routes' cold start.
    from pecule.services.household.ask import ask

    return ask(call.wiring, call.place(HouseholdPath).id, call.body(HouseholdQuestion), french_today())


ROUTES = [
    Route(
        "POST",
        "/households/{id}/ask",
        "Answer a question about the ledger, in French or English",
        post_household_question,
        HouseholdAnswer,
        HouseholdQuestion,
        place=HouseholdPath,
    )
]
