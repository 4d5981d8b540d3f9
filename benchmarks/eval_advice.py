"""Thirty households through the configured provider: fields accepted, tokens and latency.

python -m benchmarks.eval_advice [--limit N] [--show] [--prompts FILE]
"""

import argparse
import json
import os
import time
from collections import Counter
from pathlib import Path
from statistics import median

from benchmarks.households import HOUSEHOLDS
from pecule.budget.advice import Assessment
from pecule.cli.terminal import wiring
from pecule.narration.prompt import build_prompt


def write_prompts(path):
    prompts = {name: build_prompt(Assessment.of(request).script) for name, request in HOUSEHOLDS.items()}
    documents = {name: {"system": p.system, "user": p.turns[0], "schema": p.schema} for name, p in prompts.items()}
    path.write_text(json.dumps(documents, ensure_ascii=False, indent=1), encoding="utf-8")


def evaluate(names, show):
    narrations, seconds = [], []
    for name in names:
        wired, started = wiring(), time.monotonic()
        narration = wired.narrate(Assessment.of(HOUSEHOLDS[name]).script, wired.model())
        seconds.append(time.monotonic() - started)
        narrations.append(narration)
        reason = type(narration.error).__name__ if narration.error else ""
        print(f"{name:26}{narration.source:7}{seconds[-1]:7.2f} s  {reason}", flush=True)
        for key in ("analysis", "problem_areas", "recommendations", "encouragement") if show else ():
            print(*(f"    {text}" for text in narration.texts(key)), sep="\n")
    return narrations, seconds


def summarise(narrations, seconds):
    endpoint = wiring().endpoint()
    if endpoint is None:
        hint = "" if os.environ.get("AI_PROVIDER") else " Set AI_PROVIDER to evaluate a model."
        print(f"\nRule writer: {len(narrations)} households, median {median(seconds) * 1000:.1f} ms.{hint}")
        return
    fields = sum(len(narration.accepted) for narration in narrations)
    first = sum(narration.accepted_at_first_try for narration in narrations)
    final = sum(text is not None for narration in narrations for text in narration.accepted)
    calls = [completion for narration in narrations for completion in narration.completions]
    tokens_in, tokens_out = sum(call.input_tokens for call in calls), sum(call.output_tokens for call in calls)
    print(f"\n{endpoint.provider} {endpoint.model}: {len(narrations)} households, {len(calls)} usable replies")
    print(f"Fields accepted at first try: {first}/{fields} ({first / fields:.0%})")
    print(f"  of which trimmed: {sum(narration.trimmed_at_first_try for narration in narrations)}")
    print(f"Fields accepted after repair: {final}/{fields} ({final / fields:.0%})")
    print(f"Tokens of usable replies, per household: {tokens_in // len(seconds)} in, {tokens_out // len(seconds)} out")
    print(f"Latency: median {median(seconds):.1f} s, worst {max(seconds):.1f} s")
    print("Failures:", dict(Counter(type(n.error).__name__ for n in narrations if n.error)) or "none")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, help="only the first N households")
    parser.add_argument("--show", action="store_true", help="print the advice too")
    parser.add_argument("--prompts", type=Path, help="write the prompts to this file, and call no model")
    options = parser.parse_args()
    if options.prompts:
        write_prompts(options.prompts)
    else:
        summarise(*evaluate(list(HOUSEHOLDS)[: options.limit], options.show))
