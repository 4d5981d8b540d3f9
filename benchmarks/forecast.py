"""Backtests the forecast through the request and answer of POST /cash/report.

    python -m benchmarks.forecast ACCOUNTS.csv [--half tuning|held-out] [--every DAYS] [--weeks N]

The file has the columns account, date, amount, label and balance. A forecast is made every 17th day from day 180 of
each account. Errors are mean absolute errors, as a ratio to "the balance stays as it is".
"""

import argparse
import csv
import datetime as dt
import json
import time
from collections import Counter, defaultdict
from itertools import accumulate
from pathlib import Path

from pecule.cash.request import CashRequest
from pecule.records import parse
from pecule.services.cash.desk import report
from pecule.services.wiring import Wiring
from pecule.settings import Settings

FIRST_DAY = 180
HORIZON = 30
# The forecast's constants were chosen on every second account, from the first.
HALVES = {"tuning": slice(0, None, 2), "held-out": slice(1, None, 2)}


def read_accounts(path):
    accounts = defaultdict(list)
    with path.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            accounts[row["account"]].append(row)
    return list(accounts.values())


def forecast(rows, as_of, opening_balance, weeks):
    transactions = [
        {
            "date": row["date"],
            "type": "expense" if row["amount"].startswith("-") else "income",
            "amount": abs(float(row["amount"])),
            "category": "other",
            "description": row["label"],
        }
        for row in rows
        if row["date"] <= as_of
    ]
    body = {"transactions": transactions, "as_of": as_of, "opening_balance": opening_balance, "currency": "CZK"}
    answer = report(parse(CashRequest, json.dumps(body | {"weeks": weeks})), Wiring(Settings()))
    return answer.model_dump(mode="json", include={"forecast"})["forecast"]


def backtest(rows, every, weeks, sums):
    horizon = 7 * weeks if weeks else HORIZON
    first = dt.date.fromisoformat(rows[0]["date"])
    opening_balance = round(float(rows[0]["balance"]) - float(rows[0]["amount"]), 2)
    flows = [0.0] * ((dt.date.fromisoformat(rows[-1]["date"]) - first).days + 1)
    for row in rows:
        flows[(dt.date.fromisoformat(row["date"]) - first).days] += float(row["amount"])
    balances = [round(opening_balance + total, 2) for total in accumulate(flows)]
    for today in range(FIRST_DAY, len(balances) - horizon - 1, every):
        made = forecast(rows, str(first + dt.timedelta(today)), opening_balance, weeks)
        days, real = made["days"], balances[today + 1 : today + 1 + horizon]
        outcomes = {
            "day 7": (days[6]["balance"], real[6]),
            "last day": (days[-1]["balance"], real[-1]),
            "lowest": (made["lowest_balance"], min(real)),
        }
        for name, (predicted, actual) in outcomes.items():
            sums[name] += abs(predicted - actual)
            sums[f"no change, {name}"] += abs(balances[today] - actual)
        held = [day["low"] <= actual <= day["high"] for day, actual in zip(days, real, strict=True)]
        sums.update({"forecasts": 1, "all days": sum(held) / horizon, "on day 7": held[6], "on the last": held[-1]})


def describe(sums):
    errors = (f"{name} {sums[name] / sums[f'no change, {name}']:.3f}" for name in ("day 7", "last day", "lowest"))
    band = (f"{sums[name] / sums['forecasts']:.0%} {name}" for name in ("all days", "on day 7", "on the last"))
    return f"{sums['forecasts']} forecasts; error {', '.join(errors)}; band holds {', '.join(band)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("accounts", type=Path)
    parser.add_argument("--half", choices=HALVES)
    parser.add_argument("--every", type=int, default=17)
    parser.add_argument("--weeks", type=int, help="in place of 30 days")
    options = parser.parse_args()
    accounts, total, started = read_accounts(options.accounts), Counter(), time.process_time()
    for name in [options.half] if options.half else HALVES:
        sums = Counter()
        for rows in accounts[HALVES[name]]:
            backtest(rows, options.every, options.weeks, sums)
        print(f"{name}: {describe(sums)}")
        total.update(sums)
    if not options.half:
        print(f"all: {describe(total)}")
    print(f"{(time.process_time() - started) / total['forecasts'] * 1000:.0f} ms of CPU a report")


if __name__ == "__main__":
    main()
