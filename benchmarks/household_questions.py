"""Scores the rules on model-written, model-labelled questions about the household of examples/releve.csv.

    python -m benchmarks.household_questions [--misses]

The rules were tuned on the first set, and not on the second. A question is right when its whole reading is: intent,
names, exclusions, amounts, periods, direction and grouping. One that should have been answered and was not is declined.
"""

import argparse
import csv
import datetime as dt
from pathlib import Path
from tempfile import TemporaryDirectory

from pecule.budget.questions.records import HouseholdQuestion
from pecule.services.household.ask import ask
from pecule.services.household.importing.imports import add_files
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.statements.bank.options import ReadOptions

HERE = Path(__file__).parent
TODAY = dt.date(2026, 11, 30)
NAME = "example"


def example_household(home):
    wiring = Wiring(Settings(pecule_home=home))
    add_files(wiring, NAME, [("releve.csv", (HERE.parent / "examples" / "releve.csv").read_bytes())], ReadOptions())
    return wiring


def questions(name):
    with (HERE / f"household_questions_{name}.tsv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", restval="", quoting=csv.QUOTE_NONE))


def written(period):
    """`10` for October 2026, and `06-01/11-30` for other days of that year."""
    if period.is_whole_months and period.days <= 31 and period.start.year == TODAY.year:
        return f"{period.start.month:02}"
    return f"{period.start}/{period.end}".replace(f"{TODAY.year}-", "")


def rows_read(rows):
    """The engine's query in the labels' notation: names, `-` exclusions, amounts, periods, `by:` a grouping."""
    parts = [one.name.split()[0] for group in rows.only for one in group]
    parts += [f"-{one.name.split()[0]}" for one in rows.without]
    parts += [f"{bound.sign}{bound.amount}" for bound in rows.bounds]
    parts += map(written, rows.periods)
    parts += [f"-{written(period)}" for period in rows.without_periods]
    if rows.group_by:
        parts.append(f"by:{rows.group_by}")
    return parts


def reading(question, wiring):
    query = ask(wiring, NAME, HouseholdQuestion(question=question), TODAY).query
    parts = [query.measure if query.intent == "average" else query.intent, *rows_read(query)]
    if query.flow not in (None, "out"):
        parts.append({"credits": "in", "refunds": "in"}.get(query.flow, query.flow))
    if query.amount:
        parts.append(f"{query.amount}")
    return " ".join(parts)


def verdict(read, label):
    """A label may allow several readings, between bars."""
    if any(sorted(read.split()) == sorted(allowed.split()) for allowed in label.split("|")):
        return "right"
    return "declined" if read == "unknown" else "wrong"


def report(name, judged, shows_misses):
    verdicts = [verdict(read, label) for _, read, label in judged]
    counts = ", ".join(f"{verdicts.count(kind)} {kind}" for kind in ("right", "declined", "wrong"))
    print(f"{name}: of {len(judged)}, {counts}")
    for (question, read, label), kind in zip(judged, verdicts, strict=True):
        if shows_misses and kind != "right":
            print(f"  {question} → {read} ≠ {label}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as home:
        wiring = example_household(Path(home))
        for name in ("tuning", "held_out"):
            judged = [(row["question"], reading(row["question"], wiring), row["reading"]) for row in questions(name)]
            report(name, judged, options.misses)


if __name__ == "__main__":
    main()
