"""What a household should know before it trusts the months counted from its files."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from pecule.budget.months import MonthData
from pecule.budget.wording.phrases import month_names
from pecule.ledger.categories import GROCERIES, OWN_TRANSFERS, UNKNOWN
from pecule.ledger.counting.count import total
from pecule.ledger.entries import Entry
from pecule.ledger.merging import Ledger
from pecule.money import format_money, format_percent, share
from pecule.narration.language import FRENCH
from pecule.periods import Month

# Percentages of spending.
NOTABLE_UNKNOWN = 10
NOTABLE_UNSEEN_TRANSFERS = 15
# A household that spends less of its income than this probably spends from another account too.
LOW_SPENDING = Decimal("0.25")


def ledger_warnings(entries: Sequence[Entry], months: Sequence[MonthData], ledger: Ledger) -> list[str]:
    currency = ledger.currency or "EUR"
    found = (
        *_on_calendar(entries, months),
        *_on_counting(entries, ledger, currency),
        *_on_scope(entries, months, currency),
    )
    return [FRENCH.typeset(warning) for warning in found]


def _on_calendar(entries: Sequence[Entry], months: Sequence[MonthData]) -> Iterator[str]:
    if partial := [month.when for month in months if not month.complete]:
        subject = "Mois incomplets" if len(partial) > 1 else "Mois incomplet"
        yield f"{subject} dans ces relevés, donc sans tendance : {month_names(partial)}."
    known = {month.when for month in months}
    if known and (absent := [month for month in min(known).through(max(known)) if month not in known]):
        yield f"Aucune opération en {month_names(absent)} : il manque peut-être un relevé."
    if slipped := sorted({entry.month for entry in entries if entry.month != Month.of(entry.date)} & known):
        yield (
            f"Pour {month_names(slipped)}, la paie a glissé sur un mois voisin : "
            "elle est comptée dans le sien, pour que chaque mois en ait une."
        )


def _on_counting(entries: Sequence[Entry], ledger: Ledger, currency: str) -> Iterator[str]:
    if ledger.duplicates:
        yield f"Opérations présentes dans plusieurs fichiers, comptées une seule fois : {ledger.duplicates}."
    if card_totals := total((entry for entry in entries if entry.trade == "card_total"), "choice"):
        yield (
            f"Des relevés de carte ({format_money(card_totals, currency)}) comptent comme dépenses non classées, car "
            "leurs achats n'ont pas été retrouvés : ajoutez l'export de la carte."
        )
    unknown = unknown_share(entries)
    if unknown >= NOTABLE_UNKNOWN:
        yield (
            f"{format_percent(unknown)} des dépenses ne sont pas classées et comptent parmi les envies : une ligne "
            "par libellé dans le fichier de règles suffit à les classer."
        )


def _on_scope(entries: Sequence[Entry], months: Sequence[MonthData], currency: str) -> Iterator[str]:
    whole = [month for month in months if month.complete]
    income, spending = total(entries, "income"), total(entries, "core", "choice")
    unseen = total(
        (entry for entry in entries if entry.category is OWN_TRANSFERS and entry.basis in ("merchant", "bank")), "excluded"
    )
    signs = []
    if unpaid := [month.when for month in whole if not month.total_income]:
        signs.append(f"aucun revenu en {month_names(unpaid)}")
    elif spending > 0 and not income:
        signs.append("aucun revenu")
    if whole and spending < income * LOW_SPENDING:
        signs.append("très peu de dépenses au regard des revenus")
    elif whole and not _may_hold_groceries(entries):
        signs.append("aucune dépense de courses")
    if unseen and abs(unseen) * 100 >= spending * NOTABLE_UNSEEN_TRANSFERS:
        direction = "virés vers" if unseen > 0 else "venus de"
        signs.append(f"{format_money(abs(unseen), currency)} {direction} vos autres comptes")
    if signs:
        yield (
            f"Ces relevés ne montrent peut-être qu'une partie de l'argent du foyer ({' ; '.join(signs)}). "
            "Ajoutez ceux des autres comptes."
        )


def _may_hold_groceries(entries: Sequence[Entry]) -> bool:
    return any(entry.category is GROCERIES for entry in entries) or unknown_share(entries) >= NOTABLE_UNKNOWN


def unknown_debits(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.category is UNKNOWN and entry.amount < 0]


def unknown_share(entries: Sequence[Entry]) -> Decimal:
    """As a percentage of what was paid out, before refunds."""
    paid = total((entry for entry in entries if entry.amount < 0), "core", "choice")
    return share(total(unknown_debits(entries), "choice"), paid)
