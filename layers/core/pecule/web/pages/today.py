"""« Aujourd’hui »."""

from starlette.responses import Response

from pecule.services.household.records import stored_months
from pecule.web.visit import Pages, Visit

pages = Pages()


@pages.get("/")
def show(visit: Visit) -> Response:
    return visit.page("today.html", months=stored_months(visit.wiring, visit.household))
