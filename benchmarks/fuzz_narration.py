"""Throws mutated prose at the narration check for a while: it must not crash, stall or let an amount through.

python -m benchmarks.fuzz_narration [SECONDS] [SEED]
"""

import random
import re
import sys
import time
import unicodedata
from dataclasses import replace

from pecule.narration.check import check
from pecule.narration.references import clauses
from tests.narration.test_check import GOOD, INVENTED, PASSAGE, SCRIPT

WORDS = f"{GOOD} {INVENTED}".split()
ODD = [*"{}.,;:!?()«»'’-_/%€\\\n\t\xa0\u202f\u200b\u0301½２٣", "{trend}", "{trend.short}", "{action}", "{label}", "4G"]
# Wider than the check, and written apart from it: any digit next to a unit, in what the model itself typed.
AMOUNT = re.compile(r"(\d[\d\s,.]*?)\s*(€|%|euros?\b)")
SLOW_SECONDS = 0.5


def mutate(rng):
    words = rng.choice(GOOD.splitlines()).split()
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(words) + 1)
        word = rng.choice([rng.choice(WORDS), rng.choice(ODD), str(rng.randrange(10 ** rng.randint(1, 5)))])
        words[at : at + rng.randint(0, 1)] = [word] * rng.choice([1, 1, 1, 1, 300])
    return "".join(word + rng.choice([" "] * 9 + [""]) for word in words)


def own_amounts(shown):
    text = "".join(unicodedata.normalize("NFKC", shown).lower().split())
    for clause in sorted(clauses(SCRIPT.facts).values(), key=len, reverse=True):
        text = text.replace("".join(unicodedata.normalize("NFKC", clause).split()), "|")
    return AMOUNT.findall(re.sub(r"2026|4g", "|", text))


def main(seconds, seed):
    rng, end, tried, passed, faults = random.Random(seed), time.monotonic() + seconds, 0, 0, 0
    while time.monotonic() < end:
        text, started = mutate(rng), time.process_time()
        verdict = check(text, PASSAGE, replace(SCRIPT, is_closed=bool(tried % 2)))
        tried, passed = tried + 1, passed + (not verdict.problem)
        if time.process_time() - started > SLOW_SECONDS or (not verdict.problem and own_amounts(verdict.text)):
            faults += 1
            print(repr(text[:300]))
    print(f"{tried} texts, {passed} accepted, {faults} faults")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main(*[int(value) for value in sys.argv[1:]] + [120, 0][len(sys.argv) - 1 :]))
