"""The e-mail for a client's overdue invoices. Code writes all of it: no model's words reach a client."""

from dataclasses import dataclass
from typing import Literal

from pecule.cash.books import Bill, Books, owed
from pecule.cash.wording.style import counted
from pecule.periods import english_day
from pecule.records import FrozenModel, Number

Tone = Literal["friendly", "firm", "final"]
# Days overdue, of the oldest invoice.
FIRM_FROM = 15
FINAL_FROM = 46


@dataclass(frozen=True, slots=True)
class _Wording:
    subject: str
    opening: str
    request: str


_WORDINGS: dict[Tone, _Wording] = {
    "friendly": _Wording(
        "Friendly reminder",
        "This is a gentle reminder that we have not yet received payment for {these}:",
        "Could you let us know when we can expect it? If you have already paid, thank you, and please ignore this.",
    ),
    "firm": _Wording(
        "Payment overdue",
        "Our records show that {these} {are} now well past due:",
        "Please pay within 7 days, or reply with a firm payment date. If anything is in dispute, tell us now.",
    ),
    "final": _Wording(
        "Final notice",
        "We must insist on payment of {these}, which {are} long overdue:",
        "Please pay in full within 3 days, or contact us today. Otherwise we may have to put your account on hold.",
    ),
}


class Reminder(FrozenModel):
    client: str
    invoices: list[str]
    total: Number
    tone: Tone
    subject: str
    body: str


def draft_reminder(books: Books, client: str, signature: str | None = None) -> Reminder | None:
    """None when the client has nothing overdue."""
    bills = [bill for bill in books.open_bills if bill.client == client and bill.is_overdue]
    if not bills:
        return None
    age, total, is_single = bills[0].days_overdue, books.style.money(owed(bills)), len(bills) == 1
    tone: Tone = "final" if age >= FINAL_FROM else "firm" if age >= FIRM_FROM else "friendly"
    wording = _WORDINGS[tone]
    paragraphs = [
        f"Dear {client},",
        wording.opening.format(
            these="this invoice" if is_single else "these invoices", are="is" if is_single else "are"
        ),
        "\n".join(_line(bill, books) for bill in bills),
        f"Total overdue on {english_day(books.as_of)}: {total}",
        wording.request,
        f"{'Kind regards' if tone == 'friendly' else 'Regards'},\n{signature or 'Accounts'}",
    ]
    about = f"invoice {bills[0].id}" if is_single else counted(len(bills), "invoice")
    return Reminder(
        client=client,
        invoices=[bill.id for bill in bills],
        total=owed(bills),
        tone=tone,
        subject=f"{wording.subject}: {about}, {total}",
        body="\n\n".join(paragraphs) + "\n",
    )


def _line(bill: Bill, books: Books) -> str:
    left = f" left of {books.style.money(bill.amount)}" if bill.owed < bill.amount else ""
    age = f"due {english_day(bill.due)} ({counted(bill.days_overdue, 'day')} overdue)"
    return f"  - Invoice {bill.id}: {books.style.money(bill.owed)}{left}, {age}"
