"""The e-mail for a client's overdue invoices. Code writes all of it: no model's words reach a client."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pecule.cash.books import Bill, Books, owed
from pecule.cash.settling.bills import UNNUMBERED
from pecule.cash.wording.doubts import doubts_on
from pecule.cash.wording.style import Style
from pecule.records import FrozenModel, Number

Tone = Literal["friendly", "firm", "final"]
# Days overdue, of the oldest invoice.
FIRM_FROM = 15
FINAL_FROM = 46


@dataclass(frozen=True, slots=True)
class _Wording:
    subject: str
    about_one: str
    about_several: str
    request: str
    closing: str


_ENGLISH: dict[Tone, _Wording] = {
    "friendly": _Wording(
        "Friendly reminder:",
        "This is a gentle reminder that we have not yet received payment for this invoice:",
        "This is a gentle reminder that we have not yet received payment for these invoices:",
        "Could you let us know when we can expect it? If you have already paid, thank you, and please ignore this.",
        "Kind regards,",
    ),
    "firm": _Wording(
        "Payment overdue:",
        "Our records show that this invoice is now well past due:",
        "Our records show that these invoices are now well past due:",
        "Please pay within 7 days, or reply with a firm payment date. If anything is in dispute, tell us now.",
        "Regards,",
    ),
    "final": _Wording(
        "Final notice:",
        "We must insist on payment of this invoice, which is long overdue:",
        "We must insist on payment of these invoices, which are long overdue:",
        "Please pay in full within 3 days, or contact us today. Otherwise we may have to put your account on hold.",
        "Regards,",
    ),
}
_FRENCH: dict[Tone, _Wording] = {
    "friendly": _Wording(
        "Rappel\xa0:",
        "Sauf erreur de notre part, nous n’avons pas encore reçu le règlement de cette facture\xa0:",
        "Sauf erreur de notre part, nous n’avons pas encore reçu le règlement de ces factures\xa0:",
        "Pourriez-vous nous indiquer la date de paiement prévue\xa0? Si vous avez déjà réglé, merci de ne pas tenir "
        "compte de ce message.",
        "Bien cordialement,",
    ),
    "firm": _Wording(
        "Retard de paiement\xa0:",
        "Sauf erreur de notre part, cette facture reste impayée bien après son échéance\xa0:",
        "Sauf erreur de notre part, ces factures restent impayées après leur échéance\xa0:",
        "Merci de procéder au règlement sous 7 jours, ou de nous indiquer une date de paiement ferme. En cas de "
        "désaccord, dites-le-nous dès maintenant.",
        "Cordialement,",
    ),
    "final": _Wording(
        "Dernière relance\xa0:",
        "Nous devons insister pour obtenir le règlement de cette facture, échue depuis longtemps\xa0:",
        "Nous devons insister pour obtenir le règlement de ces factures échues\xa0:",
        "Merci de régler la totalité sous 3 jours, ou de nous contacter dès aujourd’hui. À défaut, nous pourrions "
        "devoir suspendre votre compte.",
        "Cordialement,",
    ),
}


class Reminder(FrozenModel):
    client: str
    invoices: list[str]
    total: Number
    tone: Tone
    subject: str
    body: str
    # Why it must not be sent as it is.
    held: list[str] = []


def draft_reminder(books: Books, client: str, signature: str | None = None) -> Reminder | None:
    """None when the client has nothing overdue."""
    bills = [bill for bill in books.open_bills if bill.client == client and bill.is_overdue]
    if not bills:
        return None
    style, tone = books.style, _tone(bills[0].days_overdue)
    wording = _FRENCH[tone] if style.is_french else _ENGLISH[tone]
    total, day = style.money(owed(bills)), style.day(books.as_of)
    if len(bills) == 1:
        about, opening = f"{style.say('invoice', 'facture')} {_name(bills[0], style)}", wording.about_one
    else:
        about, opening = style.counted(len(bills), "invoice", "facture"), wording.about_several
    paragraphs = [
        style.say(f"Dear {client},", "Bonjour,"),
        opening,
        "\n".join(_line(bill, style) for bill in bills),
        style.say(f"Total overdue on {day}: {total}", f"Total échu au {day} : {total}"),
        wording.request,
    ]
    if books.request.payment_details:
        paragraphs.append("\n".join([style.say("How to pay:", "Pour régler :"), *books.request.payment_details]))
    paragraphs.append(f"{wording.closing}\n{signature or style.say('Accounts', 'La comptabilité')}")
    return Reminder(
        client=client,
        invoices=[bill.id for bill in bills],
        total=owed(bills),
        tone=tone,
        subject=f"{wording.subject} {about}, {total}",
        body="\n\n".join(paragraphs) + "\n",
        held=_reasons_to_hold(bills, books),
    )


def _tone(days_overdue: int) -> Tone:
    if days_overdue >= FINAL_FROM:
        return "final"
    if days_overdue >= FIRM_FROM:
        return "firm"
    return "friendly"


def _reasons_to_hold(bills: Sequence[Bill], books: Books) -> list[str]:
    reasons = doubts_on(bills, books)
    if books.request.currency_assumed:
        currency = books.style.currency
        reasons.append(
            books.style.say(
                f"No file names the currency, and {currency} is only assumed: give --currency.",
                f"Aucun fichier n'indique la devise, {currency} n'est qu'une supposition : ajoutez --currency.",
            )
        )
    return reasons


def _name(bill: Bill, style: Style) -> str:
    """A line of the owner's file means nothing to a client."""
    if not bill.id.startswith(UNNUMBERED):
        return bill.id
    if bill.issued:
        return style.say(f"of {style.day(bill.issued)}", f"du {style.day(bill.issued)}")
    return style.say("without a number", "sans numéro")


def _line(bill: Bill, style: Style) -> str:
    name, amount = _name(bill, style), style.money(bill.owed)
    if bill.owed < bill.amount:
        whole = style.money(bill.amount)
        amount += style.say(f" left of {whole}", f" restant à régler sur {whole}")
    due, days = style.day(bill.due), style.counted(bill.days_overdue, "day", "jour")
    return style.say(
        f"  - Invoice {name}: {amount}, due {due} ({days} overdue)",
        f"  - Facture {name} : {amount}, échue le {due} ({days} de retard)",
    )
