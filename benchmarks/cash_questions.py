"""Scores the rule parser on model-labelled questions about the books of examples/cash.

    python -m benchmarks.cash_questions [--misses]

The parser was tuned on the first set, and not on the second. A question is right when its intent, client and category
are, and its period too where the set states one.
"""

import argparse
import csv
from pathlib import Path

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


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--misses", action="store_true")
    options, books = parser.parse_args(), example_books()
    for name in ("tuning", "held_out"):
        pairs = [(row, reading(row, books)) for row in questions(name)]
        misses = [(row, read) for row, read in pairs if row != read]
        intents = sum(row["intent"] == read["intent"] for row, read in pairs)
        declined = sum(read["intent"] == "unknown" for _, read in misses)
        print(f"{name}: {len(pairs) - len(misses)} of {len(pairs)} right; intent {intents}; {declined} misses declined")
        for row, read in misses if options.misses else ():
            print(f"  {row['intent']}: {' | '.join(read.values())}")


if __name__ == "__main__":
    main()
