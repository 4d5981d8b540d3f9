"""Tiny books for tests, and the example's."""

import datetime as dt
from pathlib import Path

from pecule.cash.desk import Desk
from pecule.cash.request import CashRequest
from pecule.records import parse
from pecule.services.cash import desk as cash
from pecule.services.wiring import Wiring
from pecule.settings import Settings

EXAMPLES = Path(__file__).parents[2] / "examples" / "cash"
EXAMPLE = [EXAMPLES / "transactions.csv", EXAMPLES / "invoices.csv", "--as-of", "2026-11-20"]
AS_OF = dt.date(2026, 6, 10)


def on(days):
    """The date that many days from AS_OF."""
    return str(AS_OF + dt.timedelta(days))


def entry(date, amount, category, **more):
    kind = "income" if amount > 0 else "expense"
    return {"date": date, "type": kind, "amount": abs(amount), "category": category, **more}


def invoice(client, amount, due, delay=None, **more):
    """Due that many days from AS_OF, and paid `delay` days after that."""
    return {
        "id": f"{client[:2].upper()}{due}",
        "client": client,
        "amount": amount,
        "issueDate": on(min(due - 30, 0)),
        "dueDate": on(due),
        "paymentHistory": [] if delay is None else [on(due + delay)],
        **more,
    }


def body(transactions=(), invoices=(), **more):
    return {"transactions": list(transactions), "invoices": list(invoices), "as_of": on(0), "currency": "USD", **more}


def desk(*lists, **more):
    return Desk(parse(CashRequest, body(*lists, **more)))


def report(*lists, **more):
    return cash.report(parse(CashRequest, body(*lists, **more)), Wiring(Settings()))


def shop():
    """Wages on the 25th, rent on the 1st, and 2,000 of sales each Monday, from January to AS_OF."""
    return [
        *(entry(f"2026-0{month}-25", -6000, "Salaries", description="Staff") for month in range(1, 6)),
        *(entry(f"2026-0{month}-01", -1500, "Rent", description="Shop lease") for month in range(1, 7)),
        *(entry(on(-2 - 7 * week), 2000, "sales") for week in range(23)),
    ]
