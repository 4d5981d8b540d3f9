"""« Aujourd’hui »."""

from starlette.responses import Response

from pecule.periods import Month
from pecule.services.household.consents import sync_status
from pecule.services.household.history import complete_months
from pecule.services.household.jobs import job_state
from pecule.services.household.review import review
from pecule.services.household.today import today
from pecule.web.pages.rows import rows_behind
from pecule.web.visit import Pages, Visit, go_to

pages = Pages()


@pages.get("/")
def show(visit: Visit) -> Response:
    wiring, name = visit.wiring, visit.household
    latest = complete_months(wiring, name, 1)
    if not visit.ledger.months:
        # Months that were stored without their rows still have their reports.
        return go_to("/bilan" if latest else "/bienvenue")
    ahead = today(wiring, name, visit.today)
    to_review = review(wiring, name, limit=1)
    return visit.page(
        "today.html",
        today=ahead,
        latest=latest[0] if latest else None,
        review=to_review,
        is_unsure=bool(to_review.score and to_review.score.lowest != to_review.score.highest),
        sync=sync_status(wiring, name, visit.now),
        sync_job=job_state(wiring, name, "sync"),
        rows_of=lambda line: rows_behind(Month.of(ahead.data_until), None, line),
    )


@pages.get("/plus")
def show_other_screens(visit: Visit) -> Response:
    return visit.page("more.html")
