"""« Opérations »: the list, its filters, its export and a selection's category."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any

from starlette.responses import Response

from pecule.budget.score import BUCKET_NAMES
from pecule.errors import InvalidInputError
from pecule.ledger.categorising.rules import category_named
from pecule.ledger.corrections import correction_for
from pecule.ledger.counting.count import total
from pecule.ledger.entries import Entry
from pecule.money import ZERO
from pecule.periods import Month
from pecule.records import MAX_LABEL_LENGTH
from pecule.services.household.keeping.corrections import add_corrections, remove_correction
from pecule.services.household.keeping.transactions import TransactionFilter, as_csv, list_transactions, select
from pecule.web import words
from pecule.web.addresses import address, month_in, row_anchor
from pecule.web.choices import category_choices
from pecule.web.forms import REFUSALS
from pecule.web.search import read_search
from pecule.web.visit import PageRoutes, Visit, download, go_to

pages = PageRoutes()

PAGE_SIZE = 60
RECENT_MONTHS = 12
EVERY_MONTH = "tout"
THROUGH = "_"
_FILTERS = ("q", "mois", "categorie", "compte", "famille")


def rows_behind(month: Month, bucket: str | None, line: str | None) -> str:
    """The address of a figure's rows. A `line` of the advice is a category, or a bucket by its name."""
    for named, name in BUCKET_NAMES.items():
        if line == name:
            # Savings are what the whole month leaves.
            return address("/operations", mois=month, famille=None if named == "compound" else named)
    return address("/operations", mois=month, famille=bucket, categorie=line)


def span_of(first: Month, last: Month) -> str:
    """Several months, as the `mois` filter takes them."""
    return f"{first}{THROUGH}{last}"


@pages.get("/operations")
def show(visit: Visit, errors: Mapping[str, str] | None = None) -> Response:
    ledger = visit.ledger
    filters, wanted = _filters(visit), _wanted(visit)
    try:
        entries = _found(visit)[::-1]
    except InvalidInputError:
        # A category that no row has any more.
        entries = []
    last_page = max(1, -(-len(entries) // PAGE_SIZE))
    pages_by_name = {str(number): number for number in range(1, last_page + 1)}
    page = pages_by_name.get(visit.asked("page"), 1)
    shown = entries[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    return visit.page(
        "rows.html",
        errors,
        filters=filters,
        days=[(day, list(of_day)) for day, of_day in groupby(shown, lambda entry: entry.date)],
        count=len(entries),
        category_meant=None if entries else _category_meant(visit.asked("q")),
        totals=_totals(entries, is_whole=not any(value for name, value in filters.items() if name != "mois")),
        page=page,
        last_page=last_page,
        has_older=bool(not filters["mois"] and wanted.since and ledger.months[0] < wanted.since),
        since=wanted.since,
        months=_periods(ledger.months, wanted),
        accounts={account.id: account.name for account in ledger.accounts},
        categories=category_choices(ledger),
        filter_categories=category_choices(ledger, unknown=True),
    )


@pages.get("/operations.csv")
def export(visit: Visit) -> Response:
    found = TransactionFilter(ids=[entry.id for entry in _found(visit)])
    listed = list_transactions(visit.wiring, visit.household, found)
    return download(as_csv(listed).encode(), f"operations-{visit.today}.csv", "text/csv")


@pages.post("/operations")
def categorise_selection(visit: Visit) -> Response:
    back, category = visit.way_back("/operations"), visit.sent("classer")
    entries = select(visit.ledger, TransactionFilter(ids=visit.all_sent("operation")))
    if not entries or not category:
        return show(visit, {"classer": "Cochez des opérations, puis choisissez leur catégorie."})
    money_in = [entry for entry in entries if entry.amount > 0]
    money_out = [entry for entry in entries if entry.amount <= 0]
    try:
        corrections = [correction_for(alike, category, "rows") for alike in (money_in, money_out) if alike]
        stored = add_corrections(visit.wiring, visit.household, corrections)
    except REFUSALS as error:
        return show(visit, {"classer": error.message})
    made = [correction.id for correction in stored]
    return go_to(back, anchor=row_anchor(entries[-1].id), fait="classe", annuler=made)


@pages.post("/classements/annuler")
def undo(visit: Visit) -> Response:
    remove_correction(visit.wiring, visit.household, *visit.all_sent("classement"))
    return go_to(visit.way_back("/operations"), fait="annule")


def _found(visit: Visit) -> list[Entry]:
    wanted = _wanted(visit)
    as_typed = select(visit.ledger, wanted)
    search = read_search(wanted.search or "")
    if search is None:
        return as_typed
    changes: dict[str, Any] = {"search": search.words or None}
    if search.month and not visit.asked("mois"):
        # Pay may count in the month next to its date's.
        changes.update(since=search.month.previous, until=search.month.next)
    found = [entry for entry in select(visit.ledger, wanted.model_copy(update=changes)) if search.fits(entry)]
    # « Avril » is also a shop, and « rue du 8 mai » an address.
    return sorted({entry.id: entry for entry in (*found, *as_typed)}.values(), key=lambda entry: entry.date)


def _category_meant(search: str) -> str | None:
    """Offered, not applied: « Deliveroo » must not show the total of every restaurant."""
    try:
        return category_named(search).name
    except InvalidInputError:
        return None


def _filters(visit: Visit) -> dict[str, Any]:
    given: dict[str, Any] = {name: visit.asked(name)[:MAX_LABEL_LENGTH] for name in _FILTERS}
    given["id"] = visit.request.query_params.getlist("id")
    if given["famille"] not in words.BUCKETS:
        given["famille"] = ""
    return given


def _wanted(visit: Visit) -> TransactionFilter:
    given = _filters(visit)
    month, since, until = None, None, None
    if THROUGH in given["mois"]:
        since, until = map(month_in, given["mois"].split(THROUGH, 1))
    elif given["mois"] not in ("", EVERY_MONTH):
        month = month_in(given["mois"])
    elif not given["mois"] and not given["id"] and visit.ledger.months:
        latest = visit.ledger.months[-1]
        since = max(latest.plus(1 - RECENT_MONTHS), visit.ledger.months[0])
    return TransactionFilter(
        month=month,
        since=since,
        until=until,
        search=given["q"] or None,
        category=given["categorie"] or None,
        account=given["compte"] or None,
        bucket=given["famille"] or None,
        ids=given["id"] or None,
    )


def _periods(months: Sequence[Month], wanted: TransactionFilter) -> dict[str, str]:
    periods = {EVERY_MONTH: "Tout l’historique"}
    if wanted.since and wanted.until:
        periods[span_of(wanted.since, wanted.until)] = f"{wanted.since.in_french} – {wanted.until.in_french}"
    return periods | {str(month): month.in_french for month in reversed(months)}


def _totals(entries: list[Entry], *, is_whole: bool) -> dict[str, Decimal]:
    """As the report counts them, so that a figure is found again under its rows."""
    if {entry.bucket for entry in entries} == {"compound"}:
        return {"Mis de côté": total(entries, "compound")}
    totals: dict[str, Decimal] = {}
    for entry in entries:
        if entry.is_spending:
            name, amount = "Dépenses", -entry.amount
        elif entry.bucket == "income":
            name, amount = "Revenus", entry.amount
        else:
            continue
        totals[name] = totals.get(name, ZERO) + amount
    totals = dict(sorted(totals.items(), reverse=True))
    if is_whole and totals:
        left = totals.get("Revenus", ZERO) - totals.get("Dépenses", ZERO)
        totals["Épargne" if left >= 0 else "Déficit"] = abs(left)
    return totals
