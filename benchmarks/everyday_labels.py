"""How many invented, model-labelled labels of everyday French life get their bucket, and which do not.

python -m benchmarks.everyday_labels
"""

import csv
import datetime as dt
from decimal import Decimal
from pathlib import Path

from pecule.ledger.categorising.categorise import categorise
from pecule.ledger.transactions import Transaction

AMOUNTS = {"in": Decimal(150), "out": Decimal(-50)}


def main() -> None:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    right = 0
    for row in rows:
        category = categorise(Transaction(dt.date(2026, 1, 1), AMOUNTS[row["money"]], row["label"])).category
        if category.bucket == row["bucket"]:
            right += 1
        else:
            print(f"{row['bucket']:9} {category.name:22} {row['label']}")
    print(f"{right} of {len(rows)} in the right bucket ({right / len(rows):.1%})")


if __name__ == "__main__":
    main()
