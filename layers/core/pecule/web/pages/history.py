"""« Historique »."""

from starlette.responses import Response

from pecule.services.household.history import History, history
from pecule.web.flow import FlowChart
from pecule.web.pages.rows import span_of
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()

SPANS = (3, 6, 12)


@pages.get("/historique")
def show(visit: Visit) -> Response:
    span = _span(visit)
    past = history(visit.wiring, visit.household, span)
    flow = FlowChart(past)
    return visit.page(
        "history.html", history=past, flow=flow if flow.ends else None, span=span, spans=SPANS, rows_in=_rows_in(past)
    )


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


def _rows_in(past: History) -> str | None:
    """None when a month is left out or has no rows: the list would not add up to the totals."""
    if not past.months or not all(month.has_rows for month in past.months):
        return None
    first, last = past.months[0].when, past.months[-1].when
    return span_of(first, last) if last.since(first) + 1 == len(past.months) else None


def _span(visit: Visit) -> int:
    return {str(span): span for span in SPANS}.get(visit.asked("mois"), SPANS[-1])
