"""`pecule today` on past days, against what then happened.

python -m benchmarks.today FOLDER      with each household's exports in FOLDER/NAME/full/
"""

import datetime as dt
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from pecule.services.household.ahead.today import today
from pecule.services.household.importing.imports import add_files
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.statements.bank.options import ReadOptions

DAYS_OF_HISTORY = 100
DAYS_APART = 19
DAYS_OFF = 4


def came(due, rows, after, sign):
    """Whether the same party moved money within a few days of the date."""
    payee = next(row.payee for row in rows if row.id == due.transactions[-1])
    near = (row for row in rows if row.date > after and abs((row.date - due.date).days) <= DAYS_OFF)
    if due.kind == "card":
        return any(row.amount < 0 and row.bucket == "excluded" for row in near)
    return any(row.payee == payee and row.amount * sign > 0 for row in near)


def measure(wiring, name):
    ledger = open_ledger(wiring, name)
    rows, tally = ledger.entries(), Counter()
    day = rows[0].date + dt.timedelta(DAYS_OF_HISTORY)
    while day + dt.timedelta(30 + DAYS_OFF) <= ledger.last_day:
        started = time.process_time()
        answer = today(wiring, name, day)
        tally.update(days=1, cpu=time.process_time() - started, debits=len(answer.upcoming))
        tally["debits came"] += sum(came(due, rows, day, -1) for due in answer.upcoming)
        if answer.next_income:
            tally.update({"incomes": 1, "incomes came": came(answer.next_income, rows, day, 1)})
        counted = [one for one in ledger.accounts if one.name in {held.name for held in answer.accounts}]
        for point in answer.forecast:
            real = sum(ledger.balance(account, point.date).amount for account in counted)
            tally.update({"points": 1, "in band": point.low <= real <= point.high})
        day += dt.timedelta(DAYS_APART)
    return tally


def main(folder):
    with TemporaryDirectory() as home:
        wiring = Wiring(Settings(pecule_home=Path(home)))
        for exports in sorted(folder.glob("*/full")):
            name = exports.parent.name
            add_files(wiring, name, [(file.name, file.read_bytes()) for file in exports.iterdir()], ReadOptions())
            tally = measure(wiring, name)
            print(
                f"{name}: {tally['days']} days, {tally['cpu'] / tally['days']:.2f} s of CPU each; "
                f"debits {tally['debits came']}/{tally['debits']}, incomes {tally['incomes came']}/{tally['incomes']}, "
                f"in band {tally['in band']}/{tally['points']}"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
