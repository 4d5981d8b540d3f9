"""Backtests late-payment predictions through the request and answer of POST /cash/report.

    python -m benchmarks.late_payers INVOICES.csv [--half tuning|held-out]

The file is laid out like IBM's accounts-receivable sample. Each invoice is predicted on the day it is issued, if its
customer has settled one by then. A half is a business of its own: it sees nothing of the other's customers.
"""

import argparse
import csv
import datetime as dt
import json
from bisect import bisect_left, bisect_right
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from pecule.cash.request import CashRequest
from pecule.records import parse
from pecule.services.cash.desk import report
from pecule.services.wiring import Wiring
from pecule.settings import Settings

# The model's constants were chosen on every second customer, from the first.
HALVES = {"tuning": slice(0, None, 2), "held-out": slice(1, None, 2)}


class Row(NamedTuple):
    id: str
    client: str
    amount: float
    issued: dt.date
    due: dt.date
    settled: dt.date


class Outcome(NamedTuple):
    is_late: bool
    probability: float
    share_late: float
    date_error: int
    due_date_error: int


def read_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return [
            Row(
                row["invoiceNumber"],
                row["customerID"],
                float(row["InvoiceAmount"]),
                *(
                    dt.datetime.strptime(row[name], "%m/%d/%Y").date()
                    for name in ("InvoiceDate", "DueDate", "SettledDate")
                ),
            )
            for row in csv.DictReader(file)
        ]


def predictions(rows, as_of):
    invoices = [
        {
            "id": row.id,
            "client": row.client,
            "amount": row.amount,
            "issueDate": row.issued,
            "dueDate": row.due,
            "paymentHistory": [row.settled] if row.settled <= as_of else [],
        }
        for row in rows
        if row.issued <= as_of
    ]
    body = json.dumps({"invoices": invoices, "as_of": as_of, "currency": "USD"}, default=str)
    return {invoice.id: invoice for invoice in report(parse(CashRequest, body), Wiring(Settings())).open_invoices}


def backtest(rows):
    for as_of in sorted({row.issued for row in rows}):
        predicted = predictions(rows, as_of)
        for row in (row for row in rows if row.issued == as_of and row.id in predicted):
            if past := [old.settled > old.due for old in rows if old.client == row.client and old.settled <= as_of]:
                yield Outcome(
                    row.settled > row.due,
                    float(predicted[row.id].late_probability),
                    fmean(past),
                    abs((predicted[row.id].expected_payment_date - row.settled).days),
                    abs((row.due - row.settled).days),
                )


def auc(outcomes, score):
    """The chance that a late invoice scores above a punctual one, ties counting half."""
    punctual = sorted(getattr(one, score) for one in outcomes if not one.is_late)
    late = [getattr(one, score) for one in outcomes if one.is_late]
    return fmean((bisect_left(punctual, value) + bisect_right(punctual, value)) / 2 for value in late) / len(punctual)


def describe(outcomes):
    date_error = sum(one.date_error for one in outcomes) / sum(one.due_date_error for one in outcomes)
    brier = fmean((one.probability - one.is_late) ** 2 for one in outcomes)
    return (
        f"{len(outcomes)} invoices; AUC {auc(outcomes, 'probability'):.3f} "
        f"(share paid late: {auc(outcomes, 'share_late'):.3f}); Brier score {brier:.3f}; "
        f"date error {date_error:.3f} of the due date's"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("invoices", type=Path)
    parser.add_argument("--half", choices=HALVES)
    options = parser.parse_args()
    rows = read_rows(options.invoices)
    clients = sorted({row.client for row in rows})
    for name in [options.half] if options.half else [*HALVES, "all"]:
        chosen = set(clients[HALVES.get(name, slice(None))])
        print(f"{name}: {describe(list(backtest([row for row in rows if row.client in chosen])))}")


if __name__ == "__main__":
    main()
