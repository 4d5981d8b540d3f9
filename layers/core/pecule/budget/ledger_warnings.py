"""What a household should know before it trusts the months counted from its files."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from pecule.budget.wording.phrases import month_names
from pecule.ledger.accounts import Account
from pecule.ledger.categories import GROCERIES, OWN_TRANSFERS, UNKNOWN
from pecule.ledger.counting.count import total
from pecule.ledger.coverage import MONTHS_AWAITED
from pecule.ledger.entries import Entry
from pecule.ledger.keeping.reading import Ledger
from pecule.money import format_money, format_percent, share
from pecule.narration.language import FRENCH
from pecule.periods import FIRST_MONTH, LAST_MONTH, Month, french_date

# Percentages of spending.
NOTABLE_UNKNOWN = 10
NOTABLE_UNSEEN_TRANSFERS = 15
# A household that spends less of its income than this probably spends from another account too.
LOW_SPENDING = Decimal("0.25")
# For one account, the latest of each kind.
NAMED_AT_MOST = 3


def month_warnings(entries: Sequence[Entry], ledger: Ledger) -> list[str]:
    """On the months of these entries."""
    months = sorted({entry.month for entry in entries if FIRST_MONTH <= entry.month <= LAST_MONTH})
    whole = [month for month in months if month in ledger.complete]
    currency = ledger.counted.currency
    found = (
        *_on_calendar(entries, months, whole),
        *_on_counting(entries, currency),
        *_on_scope(entries, whole, currency),
    )
    return [FRENCH.typeset(warning) for warning in found]


def warnings_on(account: Account, ledger: Ledger) -> list[str]:
    """Missing days, and balances that the rows do not explain."""
    subject = f"Compte « {account.name} »"
    found = []
    if gaps := account.gaps:
        named = [gap.in_french for gap in gaps[-NAMED_AT_MOST:]]
        if len(gaps) > NAMED_AT_MOST:
            named.append("plus tôt encore")
        days = FRENCH.enumerate(named)
        # Where rows are rare and no file states its days, they may have been exported and hold nothing.
        if account.kind in ("savings", "wallet") and not account.stated:
            found.append(f"{subject} : aucune opération {days}. S'il y en a eu, ajoutez l'export de ces jours.")
        else:
            found.append(f"{subject} : aucun relevé {days}. Ajoutez l'export de ces jours.")
    for other in ledger.accounts:
        if other.id == account.twin:
            found.append(
                f"{subject} : des opérations de « {other.name} » s'y retrouvent, et comptent deux fois. "
                "Si c'est le même compte, annulez l'un des deux imports."
            )
    if _is_behind(account, ledger):
        found.append(
            f"{subject} : les relevés s'arrêtent au {french_date(account.covered[-1].end)}. "
            "Ajoutez la suite, ou indiquez que ce compte est clos."
        )
    # A card's balance starts again each month, and a loan's moves with its interest.
    if account.kind in ("current", "savings"):
        for one in list(ledger.balances[account.key].discrepancies())[-NAMED_AT_MOST:]:
            amount = format_money(abs(one.amount), ledger.counted.currency)
            direction = "de plus" if one.amount > 0 else "de moins"
            found.append(
                f"{subject} : le solde du {french_date(one.period.end)} compte {amount} {direction} que ce que les "
                f"opérations expliquent depuis le {french_date(one.period.start)}. Il en manque peut-être."
            )
    return [FRENCH.typeset(warning) for warning in found]


def _is_behind(account: Account, ledger: Ledger) -> bool:
    latest = max(Month.of(other.covered[-1].end) for other in ledger.accounts)
    months_behind = latest.since(Month.of(account.covered[-1].end))
    return account.kind in ("current", "card") and not account.has_ended and 0 < months_behind <= MONTHS_AWAITED


def _on_calendar(entries: Sequence[Entry], months: Sequence[Month], whole: Sequence[Month]) -> Iterator[str]:
    if not months:
        return
    if partial := [month for month in months if month not in whole]:
        subject = "Mois incomplets" if len(partial) > 1 else "Mois incomplet"
        yield f"{subject} dans ces relevés, donc sans tendance : {month_names(partial)}."
    known = set(months)
    if absent := [month for month in months[0].through(months[-1]) if month not in known]:
        yield f"Aucune opération en {month_names(absent)} : il manque peut-être un relevé."
    if slipped := sorted({entry.month for entry in entries if entry.month != Month.of(entry.date)} & known):
        yield (
            f"Pour {month_names(slipped)}, la paie a glissé sur un mois voisin : "
            "elle est comptée dans le sien, pour que chaque mois en ait une."
        )


def _on_counting(entries: Sequence[Entry], currency: str) -> Iterator[str]:
    if card_totals := total((entry for entry in entries if entry.trade == "card_total"), "choice"):
        yield (
            f"Des relevés de carte ({format_money(card_totals, currency)}) comptent comme dépenses non classées, car "
            "leurs achats n'ont pas été retrouvés : ajoutez l'export de la carte."
        )
    unknown = unknown_share(entries)
    if unknown >= NOTABLE_UNKNOWN:
        yield (
            f"{format_percent(unknown)} des dépenses ne sont pas classées et comptent parmi les envies : répondre à "
            "quelques questions suffit à les classer."
        )


def _on_scope(entries: Sequence[Entry], whole: Sequence[Month], currency: str) -> Iterator[str]:
    income, spending = total(entries, "income"), total(entries, "core", "choice")
    unseen = total(filter(_is_unseen_transfer, entries), "excluded")
    paid = {entry.month for entry in entries if entry.bucket == "income" and entry.amount}
    signs = []
    if unpaid := [month for month in whole if month not in paid]:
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


def _is_unseen_transfer(entry: Entry) -> bool:
    if entry.category is not OWN_TRANSFERS or entry.transaction.account_kind == "savings":
        return False
    return not (entry.paired or entry.is_stated or entry.trade == "funding")


def _may_hold_groceries(entries: Sequence[Entry]) -> bool:
    return any(entry.category is GROCERIES for entry in entries) or unknown_share(entries) >= NOTABLE_UNKNOWN


def unknown_debits(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.category is UNKNOWN and entry.amount < 0]


def unknown_share(entries: Sequence[Entry]) -> Decimal:
    """As a percentage of what was paid out, before refunds."""
    paid = total((entry for entry in entries if entry.amount < 0), "core", "choice")
    return share(total(unknown_debits(entries), "choice"), paid)
