"""« À vérifier »."""

from starlette.responses import Response

from pecule.services.household.jobs import job_state
from pecule.services.household.reviewing import review as reviews
from pecule.services.household.reviewing.records import Answered, Review
from pecule.web.choices import category_choices
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()

FIRST_SHOWN = 5
MOST_SHOWN = 40


@pages.get("/a-verifier")
def show(visit: Visit) -> Response:
    wiring, name = visit.wiring, visit.household
    if not visit.ledger.months:
        return visit.page("review.html", review=Review(questions=[], open=0, score=None), suggesting=None)
    suggesting = job_state(wiring, name, "suggestions")
    review = reviews.review(wiring, name, limit=FIRST_SHOWN)
    # What one action accepts must all be on the page.
    if visit.asked("tout") or review.model_suggestions:
        review = reviews.review(wiring, name, limit=review.open if review.model_suggestions else MOST_SHOWN)
    return visit.page(
        "review.html",
        review=review,
        categories_in=category_choices(visit.ledger),
        categories_out=category_choices(visit.ledger, money_in=False),
        suggesting=suggesting,
        what_is_sent=reviews.WHAT_IS_SENT if reviews.can_suggest(wiring, name) else None,
    )


@pages.post("/a-verifier")
def answer(visit: Visit) -> Response:
    if not visit.sent("categorie"):
        return go_to(visit.way_back("/a-verifier"), fait="sans-categorie")
    answered = reviews.answer(visit.wiring, visit.household, visit.sent("question"), visit.sent("categorie"))
    return _after(visit, answered)


@pages.post("/a-verifier/suggerer")
def suggest(visit: Visit) -> Response:
    if reviews.can_suggest(visit.wiring, visit.household):
        visit.start("suggestions")
    return go_to(visit.way_back("/a-verifier"))


@pages.post("/a-verifier/accepter")
def accept(visit: Visit) -> Response:
    return _after(visit, reviews.accept_suggestions(visit.wiring, visit.household))


def _after(visit: Visit, answered: Answered) -> Response:
    before = answered.before.score if answered.before else None
    return go_to(visit.way_back("/a-verifier"), fait="repondu", annuler=answered.corrections, avant=before)
