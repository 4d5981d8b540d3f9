import datetime as dt
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pecule.cards.inputs.spending import AllocationRequest
from pecule.cards.yearly.allocation import MAX_CARDS_WITH_A_FEE, allocate
from pecule.errors import InvalidInputError, LimitExceededError
from pecule.records import parse
from tests.cards.wallets import bonus, card, harvest, pantry

CATEGORIES = ["groceries", "gas", "dining"]
MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}


def plan(wallet, spending):
    request = parse(AllocationRequest, {"wallet": wallet, "spending": spending})
    return allocate(request, dt.date(2026, 12, 25)).model_dump(mode="json")


def amounts(answer):
    return {(share["category"], share["card_id"]): share["amount"] for share in answer["shares"]}


def test_spending_past_a_cap_goes_to_the_next_card():
    answer = plan([harvest(), pantry(450)], {"groceries": 9600})
    assert amounts(answer) == {("groceries", "pantry"): 6000, ("groceries", "harvest"): 3600}
    assert (answer["rewards"], answer["best_single_card"]["rewards"], answer["gain_over_single_card"]) == (444, 384, 60)


def test_a_shared_cap_goes_to_the_category_without_a_good_second_choice():
    wallet = [card("Shared", 1, bonus(["groceries", "gas"], 5, 1000, "year")), harvest()]
    answer = plan(wallet, {"groceries": 1000, "gas": 1000})
    assert amounts(answer) == {("groceries", "harvest"): 1000, ("gas", "shared"): 1000}


def test_a_monthly_cap_does_not_carry_over():
    assert plan([pantry()], {"groceries": {"per_month": [0] * 11 + [6000]}})["rewards"] == 80


def test_a_bonus_that_starts_within_a_month_takes_its_share_of_the_days():
    held = card("Late", 0, bonus("gas", 10, **{"from": "2026-04-21", "until": "2026-05-31"}))
    assert plan([held], {"gas": {"per_month": 300}})["rewards"] == 40


def test_of_two_overlapping_cards_one_pays_for_itself():
    twins = [card(name, 1, bonus("dining", 4), annual_fee=fee) for name, fee in (("Dear", 120), ("Cheap", 95))]
    answer = plan([*twins, card("Flat", 2)], {"dining": 10_000})
    assert [(fee["adds"], fee["pays_for_itself"]) for fee in answer["fees"]] == [(0, False), (200, True)]
    assert (answer["net"], answer["best_net"]) == (185, 305)


def test_spending_goes_only_where_a_card_is_accepted():
    answer = plan([harvest()], {"groceries": {"merchant": "Costco", "per_year": 1000}})
    assert (amounts(answer), answer["rewards"]) == ({("groceries", None): 1000}, 0)


def test_what_was_not_counted_is_said():
    held = card("Old", 1, bonus("gas", 5, until="2025-12-31"), bonus("Hotels via Juniper Travel", 5))
    assert plan([held], {"hotels": 100, "widgets": 100})["warnings"] == [
        '"widgets" is neither a known category nor that of a bonus, so base rates apply.',
        "Old: the bonus on gas does not run in 2026.",
        'Old: "Hotels via Juniper Travel" was not counted. To count it, name a line after it.',
    ]


def test_limits_and_faults():
    with pytest.raises(LimitExceededError, match="annual fee"):
        plan([card(f"Card{n}", annual_fee=1) for n in range(MAX_CARDS_WITH_A_FEE + 1)], {"gas": 1})
    with pytest.raises(InvalidInputError):
        plan([harvest()], [{"category": "gas", "per_year": 1200, "per_month": 100}])


def brute_force(wallet, bills, worst_fee):
    """Tries every rate of every card for each $100 bill, so that a rate is also a number of dollars."""

    def ways(category, month, foreign):
        yield -worst_fee * foreign, None, None
        for held in wallet:
            fee = held["foreign_fee_percent"] * foreign
            yield held["base_rate"] * held["point_value_cents"] - fee, None, None
            for place, offer in enumerate(held["bonuses"]):
                if category in offer["category"] and f"2026-{month + 1:02}-01" >= offer["from"]:
                    pot = (held["card_id"], place, month // MONTHS_IN[offer["period"]])
                    yield offer["rate"] * held["point_value_cents"] - fee, pot, offer["cap"]

    @cache
    def best(done, used):
        if done == len(bills):
            return 0
        return max(
            gain + best(done + 1, used if cap is None else tuple(sorted((*used, pot))))
            for gain, pot, cap in ways(*bills[done])
            if cap is None or 100 * used.count(pot) < cap
        )

    return best(0, ())


offers = st.fixed_dictionaries(
    {
        "category": st.lists(st.sampled_from(CATEGORIES), min_size=1, unique=True),
        "rate": st.integers(2, 9),
        "cap": st.sampled_from([100, 200, 300, None]),
        "period": st.sampled_from(list(MONTHS_IN)),
        "from": st.sampled_from(["2025-01-01", "2026-02-01"]),
    }
)
terms = st.fixed_dictionaries(
    {
        "base_rate": st.integers(0, 2),
        "point_value_cents": st.sampled_from([1, 1.5]),
        "foreign_fee_percent": st.sampled_from([0, 3]),
        "annual_fee": st.integers(0, 12),
        "bonuses": st.lists(offers, min_size=1, max_size=2),
    }
)
bill = st.tuples(st.sampled_from(CATEGORIES), st.sampled_from([0, 1, 3]), st.booleans())


@settings(max_examples=200)
@given(st.lists(terms, min_size=2, max_size=4), st.lists(bill, min_size=4, max_size=7))
def test_the_allocation_and_the_fees_match_brute_force(cards, bills):
    wallet = [card(f"Card{place}") | held for place, held in enumerate(cards)]
    spending = [
        {
            "category": category,
            "foreign": foreign,
            "per_month": [100 * bills.count((category, m, foreign)) for m in range(12)],
        }
        for category, foreign in sorted({(category, foreign) for category, _, foreign in bills})
    ]
    worst_fee = max(held["foreign_fee_percent"] for held in wallet)
    subsets = [chosen for size in range(len(wallet) + 1) for chosen in combinations(wallet, size)]
    earned = [(chosen, brute_force(chosen, bills, worst_fee)) for chosen in subsets]

    answer = plan(wallet, spending)

    assert answer["rewards"] == earned[-1][1] == sum(share["rewards"] for share in answer["shares"])
    assert sum(share["amount"] for share in answer["shares"]) == 100 * len(bills)
    assert answer["best_single_card"]["rewards"] == max(total for chosen, total in earned if len(chosen) == 1)
    assert answer["best_net"] == max(total - sum(held["annual_fee"] for held in chosen) for chosen, total in earned)
