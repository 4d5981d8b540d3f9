"""« Historique »."""

from starlette.responses import Response

from pecule.services.household.history import history
from pecule.web.flow import FlowChart
from pecule.web.visit import Pages, Visit, go_to

pages = Pages()

SPANS = (3, 6, 12)


@pages.get("/historique")
def show(visit: Visit) -> Response:
    span = _span(visit)
    past = history(visit.wiring, visit.household, span)
    flow = FlowChart(past)
    return visit.page("history.html", history=past, flow=flow if flow.ends else None, span=span, spans=SPANS)


@pages.get("/historique/categorie")
def show_category(visit: Visit) -> Response:
    span = _span(visit)
    past = history(visit.wiring, visit.household, span)
    for line in past.categories:
        if line.name == visit.asked("nom"):
            months = list(zip((month.when for month in past.months), line.amounts, strict=True))
            bars = [(month.short_name, amount) for month, amount in months]
            return visit.page("history_category.html", line=line, months=months, bars=bars, span=span)
    return go_to("/historique", mois=span)


def _span(visit: Visit) -> int:
    return {str(span): span for span in SPANS}.get(visit.asked("mois"), SPANS[-1])
