"""Scores the rule parser on model-labelled questions about the books of examples/cash.

    python -m benchmarks.cash_questions [--misses]

The rules were tuned on `tuning` and `readings`, and `held_out` came last. In the first, a question is right when its
intent, client and category are, and its period too if the set states one. The others' labels hold the whole reading.
"""

import argparse
import csv
from pathlib import Path

from benchmarks.household_questions import report, rows_read
from pecule.cash.books import Books
from pecule.cash.questions.understanding import understand
from pecule.statements.books.read import BookFiles

HERE = Path(__file__).parent
AS_OF = "2026-11-20"


def example_books():
    files = BookFiles()
    for name in ("transactions.csv", "invoices.csv"):
        files.add(name, (HERE.parent / "examples" / "cash" / name).read_bytes())
    return Books(files.load({"as_of": AS_OF}, {}).request)


def questions(name):
    with (HERE / f"cash_questions_{name}.tsv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", restval=""))


def reading(row, books):
    """The row as the parser would have labelled it."""
    query = understand(row["question"], books).query
    period = f"{query.period.start}/{query.period.end}" if query.period and row["period"] else ""
    return row | {
        "intent": query.intent,
        "client": query.client or "",
        "category": query.category or "",
        "period": period,
    }


def whole_reading(question, books):
    read = understand(question, books)
    if read.unclear:
        return "unknown"
    return " ".join(filter(None, [read.query.intent, read.query.focus, *rows_read(read.query.rows)]))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--misses", action="store_true")
    options, books = parser.parse_args(), example_books()
    judged = [(row["question"], _written(reading(row, books)), _written(row)) for row in questions("tuning")]
    report("tuning", judged, options.misses)
    for name in ("readings", "held_out"):
        judged = [(row["question"], whole_reading(row["question"], books), row["reading"]) for row in questions(name)]
        report(name, judged, options.misses)


def _written(row):
    return " ".join(filter(None, (row["intent"], row["client"], row["category"], row["period"])))


if __name__ == "__main__":
    main()
