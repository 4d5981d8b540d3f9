"""The letters to a bank: a refund of fees, and their cap."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from pecule.budget.ahead.matter import Matter, listed, past_views, quoted
from pecule.budget.findings import fee_over_cap, fragile_customer
from pecule.budget.findings.incidents import is_incident_fee, paid
from pecule.budget.findings.rights import right
from pecule.budget.findings.view import View
from pecule.ledger.entries import Entry
from pecule.money import ZERO, format_money
from pecule.periods import Month, french_date

MONTHS_OF_FEES = 12
MONTHS_OF_FRAGILITY = 3
# With more, the request would not be on the letter's first page.
MAX_ROWS_LISTED = 15
BANK = "[Nom et adresse de votre banque]"
# A number, and not the name of the file that stands in for one.
_ACCOUNT_NUMBER = re.compile(r"[^.]*\d{4}[^.]*")


def fee_refunds(view: View) -> Iterator[Matter]:
    months = [month for month in view.months if view.month.when.since(month.when) < MONTHS_OF_FEES]
    fees = [entry for month in months for entry in month.debits if is_incident_fee(entry)]
    by_account = [[fee for fee in fees if fee.account == name] for name in sorted({fee.account for fee in fees})]
    for rows in sorted(by_account, key=paid, reverse=True):
        total = view.money(paid(rows))
        paragraphs = [
            f"Depuis le {french_date(rows[0].date)}, vous avez prélevé sur mon {_account(rows[0])} "
            f"{total} de frais d'incident et de découvert :",
            listed(view, rows) if len(rows) <= MAX_ROWS_LISTED else _listed_by_month(view, rows),
            *_over_the_caps(view, rows),
            "Je vous demande de réexaminer ces frais et de m'en rembourser tout ou partie, à titre commercial.",
        ]
        if view.currency == "EUR" and sum(row.trade == "rejection" for row in rows) > 1:
            paragraphs.append(
                "Si plusieurs de ces rejets concernent un même paiement, je demande aussi le remboursement des frais "
                f"perçus au-delà du premier ({right('rejection').reference})."
            )
        paragraphs.append("Je vous remercie de me répondre par écrit.")
        notes = ["En dessous des plafonds légaux, la banque est libre de refuser."]
        yield Matter(
            f"Remboursement de {total} de frais",
            BANK,
            "demande de remboursement de frais bancaires",
            paragraphs,
            rows,
            notes,
        )


def _over_the_caps(view: View, rows: Sequence[Entry]) -> Iterator[str]:
    if view.currency != "EUR":
        return
    for trade, name in fee_over_cap.CAPPED.items():
        fees, caps = fee_over_cap.capped_fees(rows, trade), right(trade)
        over = ZERO
        for month in {fee.month for fee in fees}:
            over += fee_over_cap.excess([fee for fee in fees if fee.month == month], trade)
        limit = f"{view.money(caps.cap_each)} par opération"
        if caps.cap_monthly.is_finite():
            limit += f" et {view.money(caps.cap_monthly)} par mois"
        if over:
            yield (
                f"Les {name} ne peuvent dépasser {limit} ({caps.reference}). Sauf erreur de ma part, ce plafond est "
                f"dépassé de {view.money(over)} : je vous demande de me restituer cette somme."
            )


def fee_caps(view: View) -> Iterator[Matter]:
    told = set()
    cap, offer = right("fragile"), right("specific_offer")
    for past in past_views(view, MONTHS_OF_FRAGILITY):
        for grounds in fragile_customer.grounds(past):
            if grounds.fees[0].account in told:
                continue
            told.add(grounds.fees[0].account)
            paragraphs = [
                f"Mon {_account(grounds.fees[0])} montre {grounds.shown}. Ce mois-là, les frais d'incident ont "
                f"atteint {view.money(paid(grounds.fees))} :",
                listed(view, grounds.fees),
                "Je vous demande d'examiner ma situation au regard des critères de la clientèle en situation de "
                f"fragilité financière ({cap.reference}) et, si j'en relève, de plafonner ces frais à "
                f"{view.money(cap.cap_monthly)} par mois et de me rembourser ce qui aurait été prélevé au-delà.",
                "Je souhaite aussi recevoir les conditions de votre offre spécifique, qui les plafonne à "
                f"{view.money(offer.cap_monthly)} par mois, en vue d'y souscrire.",
                "Je vous remercie de me répondre par écrit.",
            ]
            notes = ["La banque tient aussi compte de vos revenus. Lisez ce que l'offre comprend avant d'y souscrire."]
            subject = "plafonnement des frais d'incident et offre spécifique"
            yield Matter("Plafond des frais et offre spécifique", BANK, subject, paragraphs, grounds.fees, notes)


def _listed_by_month(view: View, rows: Sequence[Entry]) -> str:
    lines = []
    for month, group in groupby(rows, key=lambda row: Month.of(row.date)):
        fees = list(group)
        amount = format_money(paid(fees), view.currency, always_cents=True)
        count = "un prélèvement" if len(fees) == 1 else f"{len(fees)} prélèvements"
        lines.append(f"– {month.in_french}, {count} : {amount}")
    return "\n".join(lines)


def _account(row: Entry) -> str:
    if _ACCOUNT_NUMBER.fullmatch(row.account):
        return f"compte {quoted(row.account)}"
    return "compte n° [Numéro du compte]"
