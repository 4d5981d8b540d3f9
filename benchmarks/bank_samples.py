"""Reads a folder of bank exports, and compares each with the figures in its expected.json.

python benchmarks/bank_samples.py FOLDER
"""

import argparse
import json
from pathlib import Path

from pecule.errors import PeculeError
from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.read import read_statement


def figures(path: Path, flags: list[str]) -> dict[str, object]:
    options = {
        flag.removeprefix("--").replace("-", "_"): value for flag, value in zip(flags[::2], flags[1::2], strict=True)
    }
    transactions = read_statement(path.read_bytes(), path.name, ReadOptions.model_validate(options)).transactions
    dates = [transaction.date.isoformat() for transaction in transactions]
    return {
        "transactions": len(transactions),
        "sum_credits": f"{sum(row.amount for row in transactions if row.amount > 0):.2f}",
        "sum_debits": f"{sum(-row.amount for row in transactions if row.amount < 0):.2f}",
        "first_date": min(dates, default=None),
        "last_date": max(dates, default=None),
    }


def differences(folder: Path, sample: dict) -> list[str]:
    try:
        found = figures(folder / sample["file"], sample.get("options", []))
    except PeculeError as error:
        return [error.message]
    return [f"{key} is {found[key]}, not {value}" for key, value in sample["expected"].items() if found[key] != value]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    samples = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    right = 0
    for sample in samples:
        wrong = differences(folder, sample)
        right += not wrong
        print(f"{sample['file']:40} {'; '.join(wrong) or 'ok'}")
    print(f"{right} of {len(samples)} files give their expected figures")
    return int(right < len(samples))


if __name__ == "__main__":
    raise SystemExit(main())
