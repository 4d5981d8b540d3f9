"""Reads one agency's books in each of their layouts, alone and in pairs, and checks the figures.

    python -m benchmarks.books FOLDER

FOLDER holds `tx_*` and `inv_*` files. The right figures are read from the `books/` line of the README.md beside it.
No option is given but the day and the currency.
"""

import argparse
import datetime as dt
import re
from decimal import Decimal
from itertools import product
from pathlib import Path

from pecule.errors import PeculeError
from pecule.services.cash.desk import report
from pecule.services.cash.files import BookOptions, load_books
from pecule.services.wiring import Wiring
from pecule.settings import Settings

FIGURES = {"tx": ("in", "out"), "inv": ("overdue", "not yet due")}


def stated(readme):
    [line] = [line for line in readme.read_text(encoding="utf-8").splitlines() if line.startswith("| `books/`")]
    day = dt.date.fromisoformat(re.search(r"As of (\S{10})", line)[1])
    pairs = re.findall(r"(\d[\d,.]*) (in|out|overdue|not yet due)\b", line)
    return day, {name: Decimal(figure.replace(",", "")) for figure, name in pairs}


def differences(paths, day, right):
    try:
        made = report(load_books(paths, day, BookOptions({"currency": "EUR"})).request, Wiring(Settings()))
    except PeculeError as error:
        return [error.message, *map(str, error.faults)]
    found = {
        "in": made.totals.income,
        "out": made.totals.expenses,
        "overdue": made.overdue.total,
        "not yet due": made.upcoming.total,
    }
    names = sorted({name for path in paths for name in FIGURES[path.name.partition("_")[0]]})
    return [f"{name} is {found[name]}, not {right[name]}" for name in names if found[name] != right[name]]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    day, right = stated(folder.resolve().parent / "README.md")
    transactions, invoices = sorted(folder.glob("tx_*")), sorted(folder.glob("inv_*"))
    if not transactions or not invoices:
        parser.error("the folder needs tx_* and inv_* files")
    cases = [*([path] for path in transactions + invoices), *product(transactions, invoices), transactions + invoices]
    passed = 0
    for paths in cases:
        wrong = differences(paths, day, right)
        passed += not wrong
        name = " + ".join(path.name for path in paths) if len(paths) <= 2 else "all the files at once"
        print(f"{name:55} {'; '.join(wrong) or 'ok'}")
    print(f"{passed} of {len(cases)} give the right figures")
    return int(passed < len(cases))


if __name__ == "__main__":
    raise SystemExit(main())
