"""Times the card choice and the allocation, and tries them on real cards' terms.

python -m benchmarks.cards [OPENCARD_JSON]
"""

import json
import random
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from pecule.cards.inputs.request import MAX_HISTORY, CardRequest
from pecule.cards.inputs.spending import MAX_LINES, AllocationRequest
from pecule.cards.yearly.allocation import MAX_BONUSES_IN_ALL, MAX_CARDS_WITH_A_FEE
from pecule.cli.cards.view import show_allocation
from pecule.records import parse
from pecule.services.cards.choice import recommend_card
from pecule.services.cards.year import allocate_spending
from pecule.services.wiring import Wiring
from pecule.settings import Settings

YEAR = {"groceries": 9000, "dining": 4800, "gas": 2400, "flights": 2000, "hotels": 1500, "transit": 900}
YEAR |= {"streaming": 480, "drugstores": 600, "online shopping": 3000, "other": 8000}
# Cards, bonuses on each, past purchases, lines of spending.
SIZES = [(5, 3, 0, 10), (20, 5, 1000, 20), (MAX_BONUSES_IN_ALL // 10, 10, MAX_HISTORY, MAX_LINES)]
RUNS = 5


def choose(wallet, history=(), **purchase):
    transaction = {"merchant": "A shop", "amount_usd": 127.5, "date": "2026-11-18", **purchase}
    request = parse(CardRequest, {"transaction": transaction, "wallet": wallet, "history": list(history)})
    return recommend_card(request, Wiring(Settings()))


def allocate(wallet, spending):
    return allocate_spending(parse(AllocationRequest, {"wallet": wallet, "spending": spending, "year": 2026}))


def random_card(draw, place, bonuses):
    return {
        **dict.fromkeys(("card_id", "card_name", "issuer"), f"Card {place}"),
        "network": "Visa",
        "base_rate": draw.choice([1, 1.5, 2]),
        "annual_fee": draw.choice([39, 95, 250]) if place < MAX_CARDS_WITH_A_FEE else 0,
        "bonuses": [
            {
                "category": draw.sample(list(YEAR), draw.randint(1, 3)),
                "rate": draw.randint(3, 6),
                "cap": draw.choice([None, 500, 1500, 6000]),
                "period": draw.choice(["month", "quarter", "year"]),
            }
            for _ in range(bonuses)
        ],
    }


def random_purchase(draw, cards):
    return {
        "card_id": f"Card {draw.randrange(cards)}",
        "date": f"2026-{draw.randint(1, 11):02}-{draw.randint(1, 18):02}",
        "amount_usd": draw.randint(5, 200),
        "category": draw.choice(list(YEAR)),
    }


def milliseconds(work):
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1000


def time_sizes():
    draw = random.Random(0)
    for cards, bonuses, purchases, lines in SIZES:
        choices, allocations = [], []
        for _ in range(RUNS):
            wallet = [random_card(draw, place, bonuses) for place in range(cards)]
            history = [random_purchase(draw, cards) for _ in range(purchases)]
            spending = [{"category": name, "per_year": amount} for name, amount in ([*YEAR.items()] * lines)[:lines]]
            choices.append(milliseconds(partial(choose, wallet, history, category="groceries")))
            allocations.append(milliseconds(partial(allocate, wallet, spending)))
        print(
            f"{cards} cards of {bonuses} bonuses: choice {median(choices):.0f} ms with {purchases} past purchases, "
            f"allocation {median(allocations):.0f} ms (slowest {max(allocations):.0f}) for {lines} lines"
        )


def from_opencard(entry):
    """Labels are kept as printed. The file has no network, which matters to none of these purchases."""
    return {
        **dict.fromkeys(("card_id", "card_name"), entry["name"]),
        **dict.fromkeys(("issuer", "network"), "unknown"),
        "base_rate": entry["base_rate"],
        "annual_fee": entry["annual_fee_usd"],
        "foreign_fee_percent": entry["fx_fee_percent"],
        "bonuses": [
            {"category": found["label"], "rate": found["rate"], "cap": found["cap_usd"], "period": found["cap_period"]}
            for found in entry["categories"]
        ],
    }


def try_real_cards(path):
    wallet = [from_opencard(entry) for entry in json.loads(path.read_text(encoding="utf-8"))["cards"]]
    for category in YEAR:
        answer = choose(wallet, category=category)
        print(f"{category}: {answer.recommended_card.card_name}, ${answer.rewards.cash_value}")
        print(*(f"  ! {warning}\n" for warning in answer.warnings), sep="", end="")
    show_allocation(allocate(wallet, YEAR))


if __name__ == "__main__":
    if sys.argv[1:]:
        try_real_cards(Path(sys.argv[1]))
    time_sizes()
