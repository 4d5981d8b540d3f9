"""PayPal's activity, in French or English. One purchase can take six rows, of which only one is the payment."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from pecule.ledger.categories import OWN_TRANSFERS
from pecule.statements.bank.draft import StatementDraft, unreadable_amount
from pecule.statements.bank.tabular.vocabulary import readable, why_not_booked
from pecule.statements.bank.wallets.plain import PlainRow, plain_table
from pecule.statements.tables.cells import read_amounts
from pecule.statements.tables.currencies import currency_code
from pecule.statements.tables.rows import Row, Sheet
from pecule.statements.tables.table import Table, find_table
from pecule.text import fold

Role = Literal["payment", "funding", "withdrawal", "conversion", "no_movement"]

_COLUMNS = {
    "date": ["date"],
    "time": ["heure", "time"],
    "zone": ["fuseau horaire", "time zone"],
    "name": ["nom", "name"],
    "type": ["type", "description"],
    "status": ["état", "statut", "status", "\ufffdtat"],
    "currency": ["devise", "currency"],
    "gross": ["avant commission", "brut", "gross"],
    "net": ["net", "montant", "amount"],
    "id": ["numéro de transaction", "transaction id"],
    "parent": ["numéro de la transaction de référence", "reference txn id"],
    "balance": ["solde", "balance"],
    "impact": ["impact sur le solde", "balance impact"],
}
# By the row's type; the first that fits.
_ROLES: dict[Role, re.Pattern[str]] = {
    "no_movement": re.compile(
        r"\b(?:autorisation|authori[sz]ation|suspension|hold|release|deblocage|cart item|(?:objet|article) du panier)\b"
        r"|^(?:order|commande|(?:invoice|request) (?:received|sent)|facture (?:recue|envoyee)|demande .*)$"
    ),
    "conversion": re.compile(r"\bconversion\b"),
    "funding": re.compile(
        r"\b(?:sur le compte paypal|approvisionnement|ajout de fonds|depot|deposit|funding|add funds"
        r"|transfer to paypal|charge from (?:credit|debit) card)\b"
    ),
    "withdrawal": re.compile(
        r"\b(?:retrait|withdraw|withdrawal|virement standard|virement (?:de fonds )?vers|credit to credit card"
        r"|transfer to bank)\b"
    ),
}
_TRANSFER_LABELS = {"funding": "Approvisionnement PayPal", "withdrawal": "Retrait PayPal vers la banque"}


@dataclass(slots=True)
class _Activity:
    row: PlainRow
    role: Role
    # What the rows of one purchase share: its id, or else their time.
    purchase: str


def paypal_table(sheet: Sheet, draft: StatementDraft) -> list[Row] | None:
    table = find_table(sheet, _COLUMNS, _is_header)
    if table is None:
        return None
    activities = _activities(table, draft)
    currency = _home_currency(activities)
    return plain_table("PayPal", _converted(activities, currency, draft), currency, draft)


def _is_header(columns: Collection[str]) -> bool:
    has_its_own_words = "zone" in columns or ("gross" in columns and "net" in columns)
    has_money = "net" in columns or "gross" in columns
    return has_its_own_words and has_money and {"date", "time", "name", "type", "currency"}.issubset(columns)


def _activities(table: Table, draft: StatementDraft) -> list[_Activity]:
    money = "net" if "net" in table.columns else "gross"
    activities = []
    for row, amount in zip(table.rows, read_amounts(table.column(money)).values, strict=True):
        cells = {meaning: row.cell(table.columns.get(meaning)) for meaning in _COLUMNS}
        role = _role(cells["type"], cells["impact"])
        reason = why_not_booked(cells["status"])
        # A funding stays « en attente » for good, though it paid the purchase at once.
        if reason and not (role == "funding" and reason == "opération en attente"):
            draft.skip(row.line, reason)
        elif role == "no_movement":
            draft.skip(row.line, "autorisation ou réserve PayPal, sans paiement")
        elif amount is None:
            draft.reject(row.line, unreadable_amount(cells[money]))
        else:
            label = _TRANSFER_LABELS.get(role) or cells["name"] or cells["type"]
            category = OWN_TRANSFERS.name if role in _TRANSFER_LABELS else ""
            currency = currency_code(cells["currency"]) or ""
            plain = PlainRow(row.line, cells["date"], label, amount, currency, cells["id"], category, cells["balance"])
            activities.append(_Activity(plain, role, cells["parent"] or f"{cells['date']} {cells['time']}"))
    return activities


def _role(kind: str, impact: str) -> Role:
    if fold(readable(impact)) == "memo":
        return "no_movement"
    words = fold(readable(kind[:200]))
    for role, pattern in _ROLES.items():
        if pattern.search(words):
            return role
    return "payment"


def _home_currency(activities: Sequence[_Activity]) -> str:
    """Of those that no payment had to be converted for: the euro, or else the most used."""
    conversions = {(each.row.currency, -each.row.amount) for each in activities if each.role == "conversion"}
    payments = {(each.row.currency, each.row.amount) for each in activities if each.role == "payment"}
    bought = {currency for currency, _ in payments & conversions}
    uses = Counter(each.row.currency for each in activities)
    return max(uses, key=lambda currency: (currency not in bought, currency == "EUR", uses[currency]), default="")


def _converted(activities: Sequence[_Activity], home: str, draft: StatementDraft) -> list[PlainRow]:
    """A foreign payment takes the amount of its conversion, whose two rows then go."""
    costs = _costs(activities, home)
    rows, absorbed = [], set()
    for each in activities:
        row = each.row
        if each.role != "conversion" and costs[row.currency, row.amount]:
            foreign, cost = costs[row.currency, row.amount].popleft()
            absorbed |= {foreign.line, cost.line}
            row = row._replace(amount=cost.amount, currency=home, balance=cost.balance)
        rows.append(row)
    for line in absorbed:
        draft.skip(line, "conversion de devise, comptée avec son paiement")
    return [row for row in rows if row.line not in absorbed]


def _costs(activities: Sequence[_Activity], home: str) -> dict[tuple[str, Decimal], deque[tuple[PlainRow, PlainRow]]]:
    """Each conversion's foreign and home rows, by the foreign payment that they would settle."""
    conversions = [each for each in activities if each.role == "conversion"]
    at_home: dict[tuple[str, bool], deque[PlainRow]] = defaultdict(deque)
    for each in conversions:
        if each.row.currency == home:
            at_home[each.purchase, each.row.amount < 0].append(each.row)
    costs: dict[tuple[str, Decimal], deque[tuple[PlainRow, PlainRow]]] = defaultdict(deque)
    for each in conversions:
        other_side = at_home[each.purchase, each.row.amount > 0]
        if each.row.currency != home and other_side:
            costs[each.row.currency, -each.row.amount].append((each.row, other_side.popleft()))
    return costs
