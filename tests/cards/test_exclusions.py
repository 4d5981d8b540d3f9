import pytest

from tests.cards.wallets import bonus, card, harvest, recommend

LEVEL = card("Level Two", 2)


@pytest.mark.parametrize(
    "terms",
    [
        "Superstores and warehouse clubs, such as Walmart and Target, are not supermarkets.",
        "Earn 4x at grocery stores (excluding Target® and Walmart®) and 1x elsewhere.",
        "Earn 4x at supermarkets. Purchases at Walmart do not qualify.",
        "The grocery bonus does not apply to superstores or wholesale clubs.",
        "Walmart isn't considered a supermarket.",
        "You won't earn 4x at Walmart, Target or wholesale clubs.",
        "Purchases at Walmart and Target earn 1%.",
        "Earn 4x at supermarkets.\nNot included in this category:\n- Target\n- Walmart\n\nKroger is included.",
    ],
)
def test_an_exclusion_in_the_terms_changes_the_reward(terms):
    answer = recommend(harvest(terms=terms), LEVEL, merchant="WAL-MART #1234", mcc=5411, amount_usd=100)
    assert (answer["recommended_card"]["card_id"], answer["alternatives"][0]["rewards"]) == ("level", 1)
    assert any("is not counted. Its terms say" in warning for warning in answer["warnings"])
    assert recommend(harvest(terms=terms), LEVEL, merchant="Kroger", amount_usd=100)["rewards"]["cash_value"] == 4


@pytest.mark.parametrize(
    "terms",
    [
        "Earn 4x at Kroger and other supermarkets, but not at Walmart.",
        "Points earned at Kroger do not expire, and are not limited.",
        "Earn 1x on all purchases other than groceries.",
        "Gift cards bought at supermarkets are not eligible.",
        "Earn 3x on gas, excluding Kroger.",
        "Purchases at Kroger earn 1% more in December.",
        "Supermarkets include:\n- Kroger\n- Safeway",
    ],
)
def test_other_sentences_take_nothing_away(terms):
    assert recommend(harvest(terms=terms), LEVEL, merchant="Kroger", amount_usd=100)["rewards"]["cash_value"] == 4


@pytest.mark.parametrize(("mcc", "earned"), [(None, 2), (5411, 4)])
def test_a_superstore_is_no_grocer_unless_its_code_says_so(mcc, earned):
    assert recommend(harvest(), LEVEL, merchant="Target", mcc=mcc, amount_usd=100)["rewards"]["cash_value"] == earned


@pytest.mark.parametrize(
    ("merchant", "category"),
    [
        ("Delta Dental", None),
        ("Delta Sonic", None),
        ("Southwest Gas Corp", None),
        ("Joe's Gas Station", "gas"),
        ("Shell Beach Books", None),
        ("Hilton Head Bike Tours", None),
        ("Marriott Plumbing", None),
        ("Gas Lamp Antiques", None),
        ("Coffee County Tax Office", None),
        ("Delta", "flights"),
        ("DELTA AIR LINES 0062 ATLANTA", "flights"),
        ("SHELL OIL 5744 AUSTIN TX", "gas"),
        ("Starbucks Seattle", "coffee"),
        ("Hotel Nikko", "hotels"),
    ],
)
def test_one_word_of_a_name_is_no_category(merchant, category):
    assert recommend(LEVEL, merchant=merchant, category=None)["category"] == category


def test_terms_that_leave_out_convenience_stores_leave_out_their_chains():
    grocer = harvest(terms="Convenience stores are not supermarkets.")
    assert recommend(grocer, LEVEL, merchant="7-ELEVEN 3312", mcc=5411, amount_usd=100)["rewards"]["cash_value"] == 2


def test_nor_does_it_earn_a_brands_bonus():
    wallet = card("Sky", 1, bonus("Delta", 3))
    assert recommend(wallet, merchant="Delta Dental", category=None)["rewards"]["earn_rate"] == 1


@pytest.mark.parametrize(("typed", "earned"), [("12,50", 0.25), ("$1,250", 25), ("1 250,5", 25.01), ("1.250,00", 25)])
def test_amounts_as_people_type_them(typed, earned):
    assert recommend(LEVEL, amount_usd=typed)["rewards"]["cash_value"] == earned


def test_a_clubs_pumps_are_left_out_with_the_club():
    fuel = card("Fuel", 1, bonus("gas", 4), terms="Gas bought at warehouse clubs is not eligible.")
    for merchant, earned in (("Costco Gas", 1), ("BP", 4)):
        assert recommend(fuel, merchant=merchant, category="gas", amount_usd=100)["rewards"]["cash_value"] == earned
