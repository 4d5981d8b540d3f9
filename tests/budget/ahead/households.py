"""Tiny stored households, written as `date; amount; label` lines."""

import datetime as dt
import os
from decimal import Decimal

from pecule.ledger.transactions import Balance, Statement, Transaction
from pecule.periods import Period
from pecule.services.household.importing.imports import add_statements
from pecule.services.wiring import Wiring
from pecule.settings import Settings

FIRST_DAY = dt.date(2026, 1, 1)


def wired():
    return Wiring(Settings.from_environment(os.environ))


def day(text):
    return dt.date.fromisoformat(f"2026-{text}")


def store(*blocks, until="05-10", balance=None, account="Compte 11112222", kind="current"):
    cells = [[cell.strip() for cell in line.split(";")] for block in blocks for line in block.splitlines() if line]
    rows = [
        Transaction(dt.date.fromisoformat(date), Decimal(amount), label, account, account_kind=kind)
        for date, amount, label in sorted(cells)
    ]
    statement = Statement(
        f"{account}.csv",
        tuple(row for row in rows if row.date <= day(until)),
        balances=() if balance is None else (Balance(account, day(until), Decimal(balance)),),
        period=Period(FIRST_DAY, day(until)),
    )
    add_statements(wired(), "foyer", [statement])
