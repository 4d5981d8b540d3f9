"""CPU time to read one, five and ten years of monthly PDFs. Fails unless it grows in a straight line.

python -m benchmarks.pdf_statements [REAL.pdf...]
"""

import datetime as dt
import os
import random
import sys
from pathlib import Path

from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.pdf.opener import stop_opener
from pecule.statements.bank.read import read_statement
from tests.statements.bank.pdf.accounts import random_account
from tests.statements.bank.pdf.banks import cic

ROWS_A_MONTH = 80
MOST_GROWTH = 1.3


def monthly_pdfs(count):
    rng, opened, opening = random.Random(0), dt.date(2016, 1, 31), None
    for _ in range(count):
        account = random_account(rng, ROWS_A_MONTH, opened, 30, opening)
        opened, opening = account.closed, account.closing
        yield cic(account)


def seconds_to_read(files):
    before = sum(os.times()[:4])
    rows = sum(len(read_statement(data, "", ReadOptions()).transactions) for data in files)
    # A child's time is only counted once it has ended.
    stop_opener()
    if rows != ROWS_A_MONTH * len(files):
        raise SystemExit(f"{rows} rows were read from {len(files)} files")
    return sum(os.times()[:4]) - before


def main(paths):
    for path in paths:
        amounts = [row.amount for row in read_statement(Path(path).read_bytes(), path, ReadOptions()).transactions]
        money_in = sum(amount for amount in amounts if amount > 0)
        print(f"{path}: {len(amounts)} rows, {money_in} in, {money_in - sum(amounts)} out")
    stop_opener()
    files = list(monthly_pdfs(120))
    each = {}
    for count in (12, 60, 120):
        seconds = seconds_to_read(files[:count])
        each[count] = seconds / count
        print(f"{count:4} PDFs {seconds:6.1f} s {1000 * each[count]:5.0f} ms each")
    return int(each[120] > MOST_GROWTH * each[12])


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
