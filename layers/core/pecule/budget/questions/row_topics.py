"""A query on rows as a household's, with the topic that it comes under."""

from pecule.budget.questions.records import HouseholdQuery, Topic
from pecule.budget.questions.traits import TAX_REFUNDS, TRANSFERS
from pecule.ledger.categories import BANK_FEES, LOANS, TAXES
from pecule.questions.query import Filter, RowQuery


def about_rows(query: RowQuery) -> HouseholdQuery:
    names = [one.name for group in query.only for one in group]
    fields = dict(query)
    if query.flow == "refunds" and names and all(name == LOANS.name or name.startswith("Crédit ") for name in names):
        # One repays a loan, and is refunded anything else.
        fields["flow"] = "out"
    if names == [TAX_REFUNDS] or (names == [TAXES.name] and query.flow in ("in", "refunds")):
        # What the tax office pays may be filed as income, apart from what it takes.
        fields |= {"only": [[Filter(on="trait", name=TAX_REFUNDS)]], "flow": "credits"}
    if query.flow is None and names == [TRANSFERS]:
        fields["flow"] = "all"
    return HouseholdQuery(**fields | {"intent": _topic(query, names)})


def _topic(query: RowQuery, names: list[str]) -> Topic:
    if query.compare:
        return "compare"
    if query.measure == "total" and names == [BANK_FEES.name]:
        return "fees"
    match query.measure:
        case "per_day" | "per_week" | "per_month" | "per_year":
            return "average"
        case measure:
            return measure
