"""Each client's risk, from how it has paid, how much it owes and for how long."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from statistics import mean
from typing import Literal

from pecule.cash.books import Bill, Books, owed
from pecule.cash.clients.payers import Payer
from pecule.cash.wording.style import Style
from pecule.money import rounded
from pecule.records import FrozenModel, Number

Level = Literal["HIGH", "MEDIUM", "LOW"]
LEVELS: tuple[Level, ...] = ("HIGH", "MEDIUM", "LOW")

# Mean days late, over the latest invoices.
HABIT_INVOICES = 6
CHRONIC_DAYS = 14
SLOW_DAYS = 5
# Days overdue.
GRACE_DAYS = 7
OLD_DAYS = 30
VERY_OLD_DAYS = 60
# Parts of a month's turnover.
SMALL = Decimal("0.02")
NOTABLE = Decimal("0.1")
LARGE = Decimal("0.5")


class ClientRisk(FrozenModel):
    client: str
    risk: Level
    owed: Number
    overdue: Number
    # Of the oldest open invoice.
    days_overdue: int
    settled_invoices: int
    # Over the latest settled invoices; negative when early.
    average_delay: Number | None
    evidence: str
    next_step: str


def assess(books: Books, payers: Mapping[str, Payer]) -> list[ClientRisk]:
    """The riskiest first."""
    open_bills: dict[str, list[Bill]] = {client: [] for client in payers}
    for bill in books.open_bills:
        open_bills[bill.client].append(bill)
    risks = [_assess(client, bills, payers[client].delays, books) for client, bills in open_bills.items()]
    return sorted(risks, key=lambda one: (LEVELS.index(one.risk), -one.overdue * one.days_overdue, -one.owed))


def _assess(client: str, bills: list[Bill], delays: Sequence[int], books: Books) -> ClientRisk:
    late = [bill for bill in bills if bill.is_overdue]
    latest = delays[-HABIT_INVOICES:]
    level = _level(bills, latest, books.monthly_turnover)
    debt, record = _debt(bills, late, books.style), _record(delays, books.style)
    return ClientRisk(
        client=client,
        risk=level,
        owed=owed(bills),
        overdue=owed(late),
        days_overdue=late[0].days_overdue if late else 0,
        settled_invoices=len(delays),
        average_delay=rounded(Decimal(sum(latest)) / len(latest), 1) if latest else None,
        evidence=books.style.say(f"{debt}; {record}", f"{debt} ; {record}"),
        next_step=books.style.say(*_next_step(level, bills, late)),
    )


def _level(bills: list[Bill], delays: Sequence[int], turnover: Decimal) -> Level:
    def owes(part: Decimal, for_days: int) -> bool:
        return owed(bill for bill in bills if bill.days_overdue > for_days) > part * turnover

    habit = mean(delays) if delays else 0
    is_chronic = habit >= CHRONIC_DAYS and sum(delay > GRACE_DAYS for delay in delays) >= 2
    if is_chronic and owed(bills) > SMALL * turnover:
        return "HIGH"
    if owes(SMALL, VERY_OLD_DAYS) or owes(NOTABLE, OLD_DAYS) or owes(LARGE, CHRONIC_DAYS):
        return "HIGH"
    if habit >= SLOW_DAYS or owes(Decimal(0), OLD_DAYS) or owes(SMALL, GRACE_DAYS) or owes(LARGE, 0):
        return "MEDIUM"
    return "LOW"


def _debt(bills: list[Bill], late: list[Bill], style: Style) -> str:
    if not bills:
        return style.say("owes nothing", "ne doit rien")
    total = style.money(owed(bills))
    if not late:
        return style.say(f"owes {total}, not yet due", f"doit {total}, à échoir")
    days = style.counted(late[0].days_overdue, "day", "jour")
    if len(late) > 1:
        age = style.say(f"up to {days} overdue", f"en retard, jusqu'à {days}")
    else:
        age = style.say(f"{days} overdue", f"en retard de {days}")
    if len(late) < len(bills):
        part = style.money(owed(late))
        return style.say(f"owes {total}, of which {part} is {age}", f"doit {total}, dont {part} {age}")
    return style.say(f"owes {total}, {age}", f"doit {total}, {age}")


def _record(delays: Sequence[int], style: Style) -> str:
    if not delays:
        return style.say("has no dated payment to judge by", "n'a aucun paiement daté pour en juger")
    latest = delays[-HABIT_INVOICES:]
    late = [delay for delay in latest if delay > 0]
    invoices = style.counted(len(latest), "settled invoice", "facture")
    if len(delays) > len(latest):
        invoices = style.say(f"the last {invoices}", f"ses {len(latest)} dernières factures")
    if not late:
        return style.say(f"paid {invoices} on time", f"a réglé {invoices} à temps")
    if len(late) == 1:
        days = style.counted(late[0], "day", "jour")
    else:
        days = f"{style.listed(list(map(str, late)))} {style.say('days', 'jours')}"
    return style.say(
        f"paid {len(late)} of {invoices} late, by {days}",
        f"a payé en retard {len(late)} fois sur {invoices}, de {days}",
    )


def _next_step(level: Level, bills: list[Bill], late: list[Bill]) -> tuple[str, str]:
    """In English and in French."""
    if any(bill.doubts for bill in late):
        return "check what is really owed before chasing", "vérifier ce qui est vraiment dû avant de relancer"
    if late and level == "HIGH":
        return (
            "call to agree a payment date, and hold new credit until it is met",
            "appeler pour fixer une date de paiement, et ne plus faire crédit d'ici là",
        )
    if late and level == "MEDIUM":
        return "send a reminder and ask for a payment date", "relancer et demander une date de paiement"
    if late:
        return "send a friendly reminder", "envoyer un rappel courtois"
    if level == "LOW":
        return "keep the current terms", "garder les conditions actuelles"
    if bills:
        return "confirm the payment date before the invoice falls due", "confirmer la date de paiement avant l'échéance"
    return (
        "ask for a deposit or shorter terms on the next order",
        "demander un acompte ou un délai plus court à la prochaine commande",
    )
