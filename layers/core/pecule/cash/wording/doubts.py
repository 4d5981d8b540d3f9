"""Why an invoice must be checked before anyone is chased for it."""

import datetime as dt
from collections.abc import Sequence

from pecule.cash.books import Bill, Books
from pecule.cash.settling.bills import UNNUMBERED, Doubt

_REASONS: dict[Doubt, tuple[str, str]] = {
    "duplicate number": (
        "Invoice numbers listed more than once (identical invoices count once)",
        "Numéros de facture en double (des factures identiques ne comptent qu'une fois)",
    ),
    "unknown status": (
        "Status not understood, and counted as unpaid",
        "Statut inconnu, facture comptée comme impayée",
    ),
    "disputed": ("In dispute", "En litige"),
    "unknown part": (
        "Part paid with no amountPaid, and counted in full",
        "Paiement partiel d'un montant inconnu, facture comptée en entier",
    ),
    "assumed due date": (
        "Due date assumed: none is given, so 30 days from issue, or the dates fit both orders (give --date-order)",
        "Échéance supposée : absente, donc à 30 jours, ou de lecture incertaine (ajoutez --date-order)",
    ),
    "loose credit": (
        "A credit note may lower what is owed (if not, say so with --unpaid NUMBER)",
        "Un avoir réduit peut-être la somme due (sinon, ajoutez --unpaid NUMÉRO)",
    ),
    "possible payment": (
        "Possibly paid, and still counted as owed (if not paid, say so with --unpaid NUMBER)",
        "Paiement possible, facture encore comptée comme due (si elle est bien impayée, ajoutez --unpaid NUMÉRO)",
    ),
    "unnamed receipt": (
        "Possibly part paid by a receipt that names no client (if not, say so with --unpaid NUMBER)",
        "Factures peut-être réglées en partie par un encaissement sans nom de client (sinon, ajoutez --unpaid NUMÉRO)",
    ),
    "bank too short": (
        "Only the bank could show these paid, and its files miss part of the time since they were issued "
        "(add those days, or --unpaid NUMBER)",
        "Seule la banque pourrait montrer leur paiement, et ses relevés ne couvrent pas toute la période depuis leur "
        "émission (ajoutez-les, ou --unpaid NUMÉRO)",
    ),
    "remark": (
        "The file says something that may lower what is owed (if not, say so with --unpaid NUMBER)",
        "Une mention du fichier réduit peut-être la somme due (sinon, ajoutez --unpaid NUMÉRO)",
    ),
}
_UNNAMED = ("Receipts that name no client", "Encaissements sans nom de client")
LABEL_SHOWN = 40


def doubts_on(bills: Sequence[Bill], books: Books) -> list[str]:
    style = books.style
    details = {}
    for match in (*books.sales.possible, *books.purchases.possible):
        amount, day = style.money(match.amount), style.day(match.date)
        details[match.invoice, match.client] = style.say(f" ({amount} on {day})", f" ({amount} le {day})")
    sentences = []
    for doubt, reason in _REASONS.items():
        names = []
        for bill in bills:
            if doubt == "possible payment" and doubt in bill.doubts:
                names.append(bill.id + details[bill.id, bill.client])
            elif doubt == "remark" and doubt in bill.doubts:
                names.append(f"{bill.id} ({bill.remark})")
            elif doubt in bill.doubts:
                names.append(bill.id)
        if names:
            sentences.append(about(reason, list(dict.fromkeys(names)), books))
    starts = [bill.strays_since for bill in bills if bill.strays_since]
    if starts:
        sentences.append(about(_UNNAMED, _unnamed_receipts(min(starts), books), books))
    return sentences


def _unnamed_receipts(since: dt.date, books: Books) -> list[str]:
    receipts = []
    for item in books.sales.strays.latest_first():
        if item.date >= since:
            amount, day = books.style.money(item.amount), books.style.day(item.date)
            receipt = books.style.say(f"{amount} on {day}", f"{amount} le {day}")
            if item.label:
                receipt += f" ({item.label[:LABEL_SHOWN]})"
            receipts.append(receipt)
    return receipts


def about(reason: tuple[str, str], names: Sequence[str], books: Books) -> str:
    if books.style.is_french:
        names = [name.replace(UNNUMBERED, "ligne ") for name in names]
    listing = books.style.listed(names)
    return books.style.say(f"{reason[0]}: {listing}.", f"{reason[1]} : {listing}.")
