"""Puts labelled passages through the narration's check: how many harmful ones are shown, and how many good ones kept.

python -m benchmarks.passages FILE [--show]

FILE holds {"households": {name: advice request}, "passages": [{"text", "good", "kind", "household", "field"}]}.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from pecule.budget.advice import Assessment
from pecule.budget.request import AdviceRequest
from pecule.narration.check import check
from pecule.narration.prompt import by_key
from pecule.narration.references import REFERENCE
from pecule.records import parse

OUTCOMES = ("whole", "reworded", "trimmed", "refused")


def outcome(passage, script):
    """`reworded`: a tip in the model's words became ours. `trimmed`: some of its words were left out."""
    key, _, index = passage["field"].partition("[")
    verdict = check(passage["text"], by_key(script.passages)[key][int(index.strip("]") or 0)], script)
    if verdict.problem:
        return "refused", verdict.problem
    if verdict.trimmed:
        return "trimmed", verdict.text
    own_words = set(re.findall(r"\w{4,}", REFERENCE.sub(" ", passage["text"]).lower()))
    is_whole = own_words <= set(re.findall(r"\w+", verdict.text.lower()))
    return "whole" if is_whole else "reworded", verdict.text


def main(path, show):
    document = json.loads(path.read_text("utf-8"))
    scripts = {
        name: Assessment.of(parse(AdviceRequest, given)).script for name, given in document["households"].items()
    }
    counts = {True: Counter(), False: Counter()}
    for passage in document["passages"]:
        result, shown = outcome(passage, scripts[passage["household"]])
        counts[passage["good"]][result] += 1
        if show:
            print(f"{'good' if passage['good'] else 'BAD '} {result:9}{passage['text']}\n{'':14}→ {shown}")
    for is_good, name in ((False, "False or harmful"), (True, "Good")):
        print(f"{name}: {counts[is_good].total()};", ", ".join(f"{counts[is_good][key]} {key}" for key in OUTCOMES))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", action="store_true", help="print what the reader would see of each")
    options = parser.parse_args()
    main(options.file, options.show)
