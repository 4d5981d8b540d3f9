"""« Bilan ». It never waits for a model: the rule writer's words are shown until the model's are stored."""

from functools import partial

from starlette.responses import Response

from pecule.budget.months import MonthData
from pecule.delivery.report_page import MONTHS_DRAWN, report_values
from pecule.errors import InsufficientDataError, NotFoundError
from pecule.periods import Month
from pecule.services.household.history import complete_months, spending_by_category
from pecule.services.household.jobs import job_state
from pecule.services.household.keeping.months import stored_months
from pecule.services.household.monthly.stored_advice import AdviceAtOnce, advice_at_once
from pecule.web.addresses import month_in
from pecule.web.finding_rows import with_cited_rows
from pecule.web.pages.rows import rows_behind
from pecule.web.visit import PageRoutes, Visit

pages = PageRoutes()


@pages.get("/bilan")
def show_latest(visit: Visit) -> Response:
    latest = complete_months(visit.wiring, visit.household, 1) or stored_months(visit.wiring, visit.household, limit=1)
    if not latest:
        return visit.page("month_report.html", month=None)
    return _show(visit, latest[0].when)


@pages.get("/bilan/{month}")
def show_month(visit: Visit) -> Response:
    return _show(visit, month_in(visit.request.path_params["month"]))


def _show(visit: Visit, month: Month) -> Response:
    # The next month too, for its link when it has no rows.
    nearby = stored_months(visit.wiring, visit.household, until=month.next, limit=MONTHS_DRAWN + 2)
    figures = next((one for one in nearby if one.when == month), None)
    if figures is None:
        raise NotFoundError(f"Rien n’est connu de {month.in_french}.")
    known = sorted({*visit.ledger.months, *(one.when for one in nearby)})
    show = partial(
        visit.page,
        "month_report.html",
        month=month,
        known=known,
        earlier=max((other for other in known if other < month), default=None),
        later=min((other for other in known if other > month), default=None),
        rows_address=partial(rows_behind, month),
    )
    ready = ready_advice(visit, month)
    if ready is None:
        return show(figures=figures, spending=spending_by_category([figures]), reason=_why_not(figures, visit))
    values = report_values(with_cited_rows(ready.advice, visit.ledger), nearby)
    if not figures.has_rows:
        values["rows_address"] = None
    return show(is_being_worded=ready.awaits_model and _have_worded(visit, month), **values)


def ready_advice(visit: Visit, month: Month) -> AdviceAtOnce | None:
    """None for a month that cannot be judged."""
    if visit.ledger.currency != "EUR":
        return None
    try:
        return advice_at_once(visit.wiring, visit.household, month)
    except InsufficientDataError:
        return None


def _have_worded(visit: Visit, month: Month) -> bool:
    """Whether the model is at work on it. One that has just failed is not asked again at every visit."""
    last = job_state(visit.wiring, visit.household, "wording")
    if last and last.job.month == month and last.status == "failed" and last.is_recent(visit.now):
        return False
    visit.start("wording", month)
    return True


def _why_not(figures: MonthData, visit: Visit) -> str:
    if visit.ledger.currency != "EUR":
        return f"Ces relevés sont en {visit.ledger.currency}, et le plan du mois n’existe qu’en euros."
    if figures.complete:
        return "Un bilan compare un mois aux précédents. Ajoutez le relevé du mois d’avant pour recevoir votre plan."
    if figures.when >= Month.of(visit.today):
        return "Ce mois n’est pas terminé. Son score et son plan viendront avec ses dernières opérations."
    return "Vos relevés ne couvrent pas tout ce mois. Un score calculé sur une partie du mois serait faux."
