"""One row: where its category comes from, another category, a split."""

from collections.abc import Mapping
from decimal import Decimal
from urllib.parse import quote

from starlette.responses import Response

from pecule.ledger.categorising.rules import MAX_NAME_LENGTH
from pecule.ledger.entries import Entry
from pecule.ledger.keeping.said import SplitPart
from pecule.services.household.keeping.corrections import MAX_PARTS, correct, list_corrections, split
from pecule.services.household.keeping.transactions import TransactionFilter, select
from pecule.web import words
from pecule.web.addresses import row_anchor
from pecule.web.choices import category_choices
from pecule.web.forms import REFUSALS, Fields, explained
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()

OWN_BUCKETS = {bucket: words.BUCKETS[bucket] for bucket in ("core", "choice")}
BASES = {
    "correction": "Vous l’avez choisie.",
    "rule": "Elle vient de l’une de vos règles.",
    "bank": "Elle vient de votre banque.",
    "merchant": "Pécule a reconnu le libellé.",
    "guess": "Pécule l’a devinée.",
    "unknown": "Pécule n’a pas reconnu cette opération.",
}


@pages.get("/operations/{id}")
def show(visit: Visit) -> Response:
    return _page(visit)


@pages.post("/operations/{id}")
def change(visit: Visit) -> Response:
    if visit.sent("action") == "repartir":
        return _split(visit)
    return _categorise(visit)


def _categorise(visit: Visit) -> Response:
    fields = Fields(visit)
    category, field = visit.sent("categorie"), "categorie"
    if own_name := fields.text("nouvelle", MAX_NAME_LENGTH):
        category, field = f"{own_name} ({fields.choice('famille', OWN_BUCKETS) or 'choice'})", "nouvelle"
    elif not fields.errors:
        fields.require("categorie", "Choisissez une catégorie.")
    if fields.errors:
        return _page(visit, fields.errors)
    row_id = _entry(visit).id
    try:
        made = correct(visit.wiring, visit.household, row_id, category, only=visit.sent("portee") != "tiers")
    except REFUSALS as error:
        return _page(visit, {field: explained(error)})
    return go_to(visit.way_back("/operations"), row_anchor(row_id), fait="classe", annuler=made.correction.id)


def _split(visit: Visit) -> Response:
    entry = _entry(visit)
    fields = Fields(visit)
    parts = []
    for number in range(1, MAX_PARTS):
        amount, category = fields.amount(f"montant{number}"), visit.sent(f"categorie{number}")
        if amount or category or number == 1:
            fields.require(f"montant{number}", "Indiquez un montant.")
            fields.require(f"categorie{number}", "Choisissez une catégorie.")
        if amount and category:
            parts.append((amount, category))
    fields.require("reste", "Choisissez une catégorie.")
    whole = abs(sum((part.amount for part in _parts(visit, entry)), Decimal(0)))
    rest = whole - sum(amount for amount, _ in parts)
    if rest < 0:
        fields.errors["montant1"] = f"Les parts dépassent l’opération de {words.money(-rest, visit.ledger.currency)}."
    if fields.errors:
        return _page(visit, fields.errors)
    if rest:
        parts.append((rest, visit.sent("reste")))
    try:
        wanted = [SplitPart(amount=amount, category=category[: MAX_NAME_LENGTH * 2]) for amount, category in parts]
        made = split(visit.wiring, visit.household, entry.id, wanted)
    except REFUSALS as error:
        return _page(visit, {"montant1": explained(error)})
    return go_to(visit.way_back("/operations"), fait="ventile", annuler=made.correction.id)


def _entry(visit: Visit) -> Entry:
    return visit.ledger.entry(visit.request.path_params["id"])


def _parts(visit: Visit, entry: Entry) -> list[Entry]:
    """The row alone, unless it is one part of a split."""
    if not entry.transaction.split_from:
        return [entry]
    return select(visit.ledger, TransactionFilter(ids=[entry.transaction.split_from]))


def _page(visit: Visit, errors: Mapping[str, str] | None = None) -> Response:
    entry = _entry(visit)
    split_id = None
    if entry.transaction.split_from:
        for made in list_corrections(visit.wiring, visit.household).corrections:
            if made.scope == "split" and entry.transaction.split_from in made.transactions:
                split_id = made.id
    return visit.page(
        "row.html",
        errors,
        entry=entry,
        path=f"/operations/{quote(entry.id)}",
        basis=BASES[entry.basis],
        parts=_parts(visit, entry),
        split_id=split_id,
        parts_offered=MAX_PARTS,
        own_buckets=OWN_BUCKETS,
        categories=category_choices(visit.ledger, money_in=entry.amount > 0),
    )
