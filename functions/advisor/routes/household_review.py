from advisor.route import Call, Route
from advisor.routes.places import HouseholdPath
from pecule.records import Label
from pecule.services.household.reviewing.records import Answered, Review, ReviewAnswer, ReviewOptions


class QuestionPath(HouseholdPath):
    question: Label


# The merchant table stays out of the other household routes' cold start.


def get_review(call: Call) -> Review:
    from pecule.services.household.reviewing.review import review

    return review(call.wiring, call.place(HouseholdPath).id, call.options(ReviewOptions).limit)


def post_answer(call: Call) -> Answered:
    from pecule.services.household.reviewing.review import answer

    place = call.place(QuestionPath)
    return answer(call.wiring, place.id, place.question, call.body(ReviewAnswer).category)


def post_suggestions(call: Call) -> Review:
    from pecule.services.household.reviewing.review import suggest

    return suggest(call.wiring, call.place(HouseholdPath).id)


def post_acceptance(call: Call) -> Answered:
    from pecule.services.household.reviewing.review import accept_suggestions

    return accept_suggestions(call.wiring, call.place(HouseholdPath).id)


_PATH = "/households/{id}/review"

ROUTES = [
    Route(
        "GET",
        _PATH,
        "List the questions that would settle doubtful transactions",
        get_review,
        Review,
        options=ReviewOptions,
        place=HouseholdPath,
    ),
    Route(
        "POST",
        f"{_PATH}/answers/{{question}}",
        "Answer a question, which stores a correction",
        post_answer,
        Answered,
        ReviewAnswer,
        place=QuestionPath,
    ),
    Route(
        "POST",
        f"{_PATH}/suggestions",
        "Send unknown merchants' names to the model, for its suggestions",
        post_suggestions,
        Review,
        place=HouseholdPath,
    ),
    Route(
        "POST",
        f"{_PATH}/suggestions/accept",
        "Accept all of the model's suggestions",
        post_acceptance,
        Answered,
        place=HouseholdPath,
    ),
]
