"""How much of whole statements is in the right bucket, with no answer and after eight truthful ones.

python -m benchmarks.buckets HOUSEHOLDS [NAME...]

HOUSEHOLDS holds `truth.json` (each household's score by month) and, for each household, its bank files in `full/`
and `transactions.json`: each row's `date`, `amount`, `label`, `bucket` and, for a refund, the bucket it comes `of`.
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from decimal import Decimal
from difflib import SequenceMatcher
from pathlib import Path
from statistics import mean

from pecule.budget.score import MoneyMap
from pecule.ledger.corrections import Corrections
from pecule.ledger.counting.count import count
from pecule.ledger.review.questions import answer_to, open_questions
from pecule.ledger.transactions import numbered
from pecule.services.household.importing.imports import import_statements
from pecule.services.household.reviewing.scores import month_scores, unsettled_months
from pecule.statements.bank.options import ReadOptions

ANSWERS = 8
# A truthful answer names any category of the right bucket.
CATEGORIES = {
    "core": "Factures diverses",
    "choice": "Loisirs",
    "income": "Revenus",
    "savings": "Épargne",
    "internal": "Virements internes",
}


def true_buckets(rows, truths):
    """By row id. A reader may word a label its own way, so the date and the amount come first."""
    alike = defaultdict(list)
    for truth in truths:
        alike[truth["date"], Decimal(str(truth["amount"]))].append(truth)
    found = {}
    for row in rows:
        if candidates := alike[str(row.date), row.amount]:
            truth = max(candidates, key=lambda truth: SequenceMatcher(None, truth["label"], row.label).ratio())
            candidates.remove(truth)
            found[row.id] = truth["of"] or truth["bucket"]
    return found


def answered(rows, buckets):
    """The entries once the first question has been answered, eight times over."""
    corrections = []
    entries = count(rows)
    for _ in range(ANSWERS):
        questions = open_questions(entries, unsettled_months(month_scores(entries)))
        if not questions:
            break
        euros = Counter()
        for entry in questions[0].entries:
            euros[buckets.get(entry.id, entry.bucket)] += abs(entry.amount)
        category = CATEGORIES.get(euros.most_common(1)[0][0], "Virements internes")
        corrections.append(answer_to(questions[0], category))
        entries = count(rows, corrections=Corrections(corrections))
    return entries


def measure(entries, buckets, months):
    spent = [entry for entry in entries if entry.amount < 0 and buckets.get(entry.id) in ("core", "choice")]
    right = sum(entry.amount for entry in spent if entry.bucket == buckets[entry.id])
    figures = Counter(euros=float(right / sum(entry.amount for entry in spent)), months=len(months))
    for score in month_scores(entries):
        if truth := months.get(str(score.month)):
            true_score = MoneyMap(*(Decimal(str(truth[key])) for key in ("income", "core", "choice"))).score
            figures["true"] += score.score == true_score
            figures["doubted"] += score.lowest < score.highest
            figures["silently wrong"] += not score.lowest <= true_score <= score.highest
    return figures


def report(title, figures):
    counts = "".join(f"{figures[key]:>16}" for key in ("months", "true", "doubted", "silently wrong"))
    print(f"{title:28}{figures['euros']:8.1%}{counts}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("households", type=Path)
    parser.add_argument("names", nargs="*")
    arguments = parser.parse_args()
    truth = json.loads((arguments.households / "truth.json").read_bytes())
    stages = defaultdict(list)
    print(f"{'':28}{'euros':>8}{'months':>16}{'true score':>16}{'score in doubt':>16}{'silently wrong':>16}")
    for name in arguments.names or truth:
        folder = arguments.households / name
        files = [(path.name, path.read_bytes()) for path in sorted((folder / "full").iterdir())]
        rows = numbered(entry.transaction for entry in import_statements(files, ReadOptions()).entries)
        buckets = true_buckets(rows, json.loads((folder / "transactions.json").read_bytes()))
        started = time.process_time()
        unanswered = count(rows)
        per_row = (time.process_time() - started) / len(rows)
        for stage, entries in (("no answer", unanswered), (f"{ANSWERS} answers", answered(rows, buckets))):
            stages[stage].append(measure(entries, buckets, truth[name]))
            report(f"{name}, {stage}", stages[stage][-1])
        print(f"  {len(rows)} rows, {len(buckets)} with a truth, counted in {per_row * 1e6:.0f} µs each")
    for stage, results in stages.items():
        together = sum(results, Counter())
        together["euros"] = mean(figures["euros"] for figures in results)
        report(f"all, {stage}", together)


if __name__ == "__main__":
    main()
