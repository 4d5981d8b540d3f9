import pytest

from pecule.cards.inputs.slips import MAX_NAMES_CHECKED
from pecule.cards.purchase.choice import NoCardAcceptedError
from tests.cards.wallets import bonus, card, harvest, pantry, recommend


def warned(answer, text):
    return any(text in warning for warning in answer["warnings"])


def test_a_clear_winner_has_full_confidence():
    answer = recommend(harvest(), pantry(0))
    assert (answer["recommended_card"]["card_id"], answer["confidence"], answer["warnings"]) == ("pantry", 1, [])


@pytest.mark.parametrize(("second", "expected"), [(5, 0.8), (4.5, 0.8), (4.49, 1)])
def test_a_runner_up_within_a_tenth_lowers_the_confidence(second, expected):
    assert recommend(card("First", 5), card("Second", second))["confidence"] == expected


@pytest.mark.parametrize(
    ("spent", "news"),
    [
        (500, "is already reached"),
        (450, "has room for only $50.00 of this purchase"),
        (372.5, "is reached with this purchase"),
        (330, "has $42.50 left after this purchase"),
        (306, "will be reached around November 30, 2026 at your pace so far"),
    ],
)
def test_a_cap_warning(spent, news):
    answer = recommend(pantry(spent))
    assert answer["warnings"] == [
        f"Pantry Five: the $500 monthly cap on groceries {news}. It resets on December 1, 2026."
    ]
    assert answer["confidence"] == 0.9


def test_factors_multiply():
    assert recommend(pantry(450), card("Flat", 2.5))["confidence"] == 0.72


def test_the_cap_of_a_card_that_would_lose_anyway_is_no_warning():
    assert recommend(pantry(500), card("Flat", 6))["warnings"] == []


@pytest.mark.parametrize("merchant", ["Costco", "COSTCO WHSE #0482", "Costco Gas"])
def test_costco_takes_only_visa(merchant):
    answer = recommend(harvest(), card("Level", 1, network="VISA Signature"), merchant=merchant)
    assert (answer["recommended_card"]["card_id"], answer["alternatives"]) == ("level", [])
    assert warned(answer, "only Visa credit cards, which rules out Harvest Gold")
    assert "only Visa" in answer["terms"][0]["text"]


def test_costco_online_also_takes_mastercard():
    answer = recommend(harvest(), card("Level", 2, network="MasterCard"), merchant="Costco.com")
    assert answer["recommended_card"]["card_id"] == "level"


def test_no_card_is_recommended_where_none_is_accepted():
    with pytest.raises(NoCardAcceptedError, match="only Visa"):
        recommend(harvest(), merchant="Costco")


@pytest.mark.parametrize(
    ("purchase", "confidence", "warning"),
    [
        ({"foreign": True}, 0.8, "Amex is not accepted everywhere abroad"),
        ({"foreign": True, "merchant": "Costco", "mcc": 5411}, 0.8, "Abroad the rule differs"),
        ({"category": None, "merchant": "Kroger"}, 0.85, 'groceries, is a guess from "Kroger"'),
        ({"category": None}, 0.7, "category is unknown"),
        ({"category": "grocries"}, 0.85, "neither a known category"),
        ({"mcc": 5812}, 0.85, "5812 means dining, not groceries"),
        ({"merchant": "Target"}, 0.85, "class Target under superstores"),
    ],
)
def test_uncertain_acceptance_or_category(purchase, confidence, warning):
    answer = recommend(harvest(), **purchase)
    assert answer["confidence"] == confidence
    assert warned(answer, warning)


def test_an_exclusion_in_the_terms_is_quoted():
    answer = recommend(harvest(terms="Earn more on groceries. Corner Market is excluded. Pay on time."))
    assert answer["warnings"] == [
        'The bonus of Harvest Gold on groceries is not counted. Its terms say: "Corner Market is excluded."'
    ]


def test_a_bonus_with_a_condition_is_mentioned_and_not_counted():
    answer = recommend(card("Portal", 1, bonus("Travel through Juniper Travel", 5)), category="hotels", amount_usd=100)
    assert answer["rewards"]["cash_value"] == 1
    assert warned(answer, "That was not counted")


@pytest.mark.parametrize(
    ("held", "warning"),
    [
        (card("Slip", 0.02), "For 2% back, write 2"),
        (card("Slip", 1, point_value_cents=0.015), "For one cent, write 1"),
        (card("Slip", 1, foreign_fee_percent=0.03), "For 3%, write 3"),
        (card("Slip", 1, bonus("groceries", 0.05)), "below the base rate"),
        (card("Slip", 1, bonus("resturants", 3)), "was not read as dining"),
        (card("Slip", 1, bonus("gas", 3, 500)), "never resets"),
        (card("Slip", 1, bonus("gas", 3, limit=500)), "ignored: wallet[0].bonuses[0].limit."),
    ],
)
def test_a_likely_slip_in_the_wallet_is_pointed_out(held, warning):
    assert warned(recommend(held), warning)


@pytest.mark.parametrize(("offered", "category"), [("flights", "travel"), ("5411", "groceries")])
def test_a_bonus_narrower_than_the_category_given_is_mentioned(offered, category):
    assert warned(recommend(card("Narrow", 1, bonus(offered, 5)), category=category), "That was not counted")


@pytest.mark.parametrize("codes", [742, [5411, 742], "0742"])
def test_a_bonus_on_a_merchant_code_leaves_no_doubt(codes):
    answer = recommend(card("Vet", 1, bonus(codes, 4)), category=None, mcc="0742")
    assert (answer["rewards"]["cash_value"], answer["confidence"], answer["warnings"]) == (5.1, 1, [])


def test_the_winners_foreign_fee_is_a_warning():
    answer = recommend(card("Abroad", 5, foreign_fee_percent=3), foreign=True, amount_usd=100)
    assert answer["warnings"] == ["Abroad charges a 3% foreign transaction fee: $3.00 on this purchase."]


def test_the_search_for_misspellings_is_bounded():
    junk = [bonus(", ".join(f"zq{row}x{item}" for item in range(20)), 2) for row in range(MAX_NAMES_CHECKED // 20)]
    assert warned(recommend(card("Slip", 1, bonus("resturants", 3), *junk)), "spelling")
    assert not warned(recommend(card("Slip", 1, *junk, bonus("resturants", 3))), "spelling")
