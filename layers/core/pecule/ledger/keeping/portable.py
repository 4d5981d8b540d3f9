"""A ledger outside any store: its rows as the banks gave them, and what the household said. The rest is derived."""

from collections.abc import Iterator

from pecule.errors import Fault, InvalidInputError
from pecule.ledger.keeping.pages import Import
from pecule.ledger.keeping.said import Said
from pecule.ledger.reconciling.sources import Extract, month_in
from pecule.money import MAX_AMOUNT, rounded
from pecule.periods import BUDGET_DAYS
from pecule.records import MAX_FAULTS_LISTED, FrozenModel

_DECIMALS = 10


class PortableLedger(FrozenModel):
    imports: list[Import]
    extracts: list[Extract]
    said: Said


def check_portable(ledger: PortableLedger) -> None:
    """Refuses one that no import could have made."""
    faults = []
    ids = [extract.id for extract in ledger.extracts]
    if len(set(ids)) < len(ids) or set(ids) != {source for one in ledger.imports for source in one.sources}:
        faults.append(Fault("ledger.imports", "les imports et leurs fichiers ne se correspondent pas"))
    if not all(one.files for one in ledger.imports):
        faults.append(Fault("ledger.imports", "un import ne nomme aucun fichier"))
    if not all(split.rows for split in ledger.said.splits):
        faults.append(Fault("ledger.said.splits", "une ventilation ne nomme aucune opération"))
    for position, extract in enumerate(ledger.extracts):
        faults += [Fault(f"ledger.extracts[{position}]", message) for message in dict.fromkeys(_faults(extract))]
    if faults:
        raise InvalidInputError("Cet export a été modifié, et ne peut pas être restauré.", faults[:MAX_FAULTS_LISTED])


def _faults(extract: Extract) -> Iterator[str]:
    origin = extract.origin
    dates = [origin.span.start, origin.span.end, *(balance.date for balance in origin.balances)]
    if origin.stated:
        dates += [origin.stated.start, origin.stated.end]
    if origin.span.days < 1 or not all(date in BUDGET_DAYS for date in dates):
        yield "une date est hors de 2000–2100"
    for amount in (one.amount for amounts in (extract.rows, origin.balances) for one in amounts):
        if not amount.is_finite() or amount.copy_abs() > MAX_AMOUNT or amount != rounded(amount, _DECIMALS):
            yield "un montant est hors limites"
    for row in extract.rows:
        if row.date not in origin.span:
            yield "une opération est datée hors de son fichier"
        if month_in(row.id) is None:
            yield "une opération n'a pas d'identifiant"
