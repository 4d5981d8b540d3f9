"""A credit whose reserve fills again as it is repaid, and so may never end."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from pecule.budget.findings.incidents import paid
from pecule.budget.findings.naming import label
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import BORROWED, LOANS
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.instalments import is_instalment

# Lenders with whom a revolving credit is common, as the merchant table names them. All give plain loans too.
LENDERS = frozenset(
    (
        *("Cofidis", "Cetelem", "Sofinco", "Cofinoga", "Franfinance", "Floa", "Oney"),
        *("Carrefour Banque", "Banque Casino", "Banque Accord"),
    )
)
SAID_REVOLVING = frozenset(("renouvelable", "renouv", "revolving", "reserve", "accessio", "izicarte", "facelia"))
SAID_PLAIN_LOAN = frozenset(("pret", "perso", "personnel", "auto", "travaux", "immo", "amortissable", "loa", "lld"))
MONTHS_ADDED_UP = 12


@dataclass(frozen=True, slots=True)
class CreditLine:
    repayments: list[Entry]
    drawings: list[Entry]

    @property
    def is_certain(self) -> bool:
        """A plain loan is paid out once, before its first repayment."""
        if any(_says(entry, SAID_REVOLVING) for entry in (*self.repayments, *self.drawings)):
            return True
        return any(drawing.date > self.repayments[0].date for drawing in self.drawings)


def find(view: View) -> Iterator[Finding]:
    for reserve in reserves(view):
        last = reserve.repayments[-1]
        repaid = paid(entry for entry in reserve.repayments if entry.month == view.month.when)
        if repaid or any(entry.month == view.month.when for entry in reserve.drawings):
            yield view.finding(
                "revolving_credit",
                label(last),
                repaid or -last.amount,
                _text(view, reserve),
                category=LOANS.name,
                right_to="revolving" if reserve.is_certain else None,
                per_month=repaid,
            )


def reserves(view: View) -> list[CreditLine]:
    by_lender: dict[str, CreditLine] = defaultdict(lambda: CreditLine([], []))
    for month in view.months[-MONTHS_ADDED_UP:]:
        for entry in month.debits:
            if _may_be_revolving(entry) and not is_instalment(entry):
                by_lender[entry.payee].repayments.append(entry)
        for entry in month.entries:
            if entry.category is BORROWED and entry.amount > 0:
                by_lender[entry.payee].drawings.append(entry)
    return [
        reserve for reserve in by_lender.values() if reserve.repayments and not view.is_dismissed(reserve.repayments)
    ]


def _may_be_revolving(entry: Entry) -> bool:
    if entry.category is not LOANS:
        return False
    return _says(entry, SAID_REVOLVING) or (entry.brand in LENDERS and not _says(entry, SAID_PLAIN_LOAN))


def _says(entry: Entry, words: frozenset[str]) -> bool:
    return not words.isdisjoint(entry.wording.words)


def _text(view: View, reserve: CreditLine) -> str:
    first, last = reserve.repayments[0], reserve.repayments[-1]
    whose = f"Votre crédit {last.brand}" if last.brand else "Un de vos crédits"
    nature = "a tout d'un crédit renouvelable" if reserve.is_certain else "est peut-être un crédit renouvelable"
    text = f"{whose}, à {view.money(-last.amount)} la mensualité, {nature}."
    if reserve.drawings:
        since = min(first.month, reserve.drawings[0].month)
        text += (
            f" Depuis {since.in_french}, vous avez remboursé {view.money(paid(reserve.repayments))} "
            f"et emprunté {view.money(-paid(reserve.drawings))}."
        )
    if reserve.is_certain:
        return f"{text} Chaque utilisation en repousse la fin : son relevé mensuel indique ce qu'il reste à payer."
    return f"{text} Vérifiez sur le contrat son taux et ce qu'il reste à payer."
