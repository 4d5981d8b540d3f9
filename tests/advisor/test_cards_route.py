import pytest
from hypothesis import given
from hypothesis import strategies as st

from pecule.cards.inputs.fields import MAX_DOLLARS
from pecule.cards.inputs.wallet import MAX_CARDS
from tests.cards.wallets import body, bonus, card, harvest, pantry, past

PATH = "/cards/recommend"


def test_the_worked_example(api):
    status, answer = api("POST", PATH, body(pantry(450), harvest()))
    assert status == 200
    assert answer["recommended_card"] == {"card_id": "harvest", "card_name": "Harvest Gold", "issuer": "Larkspur Bank"}
    assert answer["reasoning"] == (
        "The best card for this $127.50 purchase at Corner Market is Harvest Gold: it earns 510 points, worth $5.10. "
        "It pays 4% on groceries. The next best, Pantry Five, would give you $3.28 ($1.82 less), "
        "as its cap on groceries runs out."
    )
    [other] = answer["alternatives"]
    assert (other["card_name"], other["rewards"]) == ("Pantry Five", 3.28)
    assert other["reason"] == "$1.82 less: it pays 5% on $50.00 and 1% on $77.50, as its cap on groceries runs out."


@pytest.mark.parametrize(
    ("request_body", "status"),
    [
        (body(), 422),
        (body(harvest(), amount_usd=0), 422),
        (body(harvest(), amount_usd=1e-30), 422),
        (body(harvest(), date="9999-12-31"), 422),
        (body(harvest(), merchant="\n"), 422),
        (body(harvest(), merchant="Costco"), 422),
        (body(pantry(**{"from": "2026-02-01", "until": "2026-01-01"})), 422),
        (body(*(card(f"Card{n}") for n in range(MAX_CARDS + 1))), 413),
        ("{", 400),
    ],
)
def test_a_wrong_request(api, request_body, status):
    assert api("POST", PATH, request_body)[0] == status


dollars = st.sampled_from([1e-10, 0.01, 127.5, MAX_DOLLARS])
rates = st.sampled_from([0, 1e-10, 1.5, 1000])
days = st.sampled_from(["2000-01-01", "2026-11-18", "2100-12-31"])
names = st.sampled_from(["groceries", "all", "Costco", "via", "★", "{winner}", "a" * 200])
periods = st.sampled_from(["month", "year", None])
bonuses = st.builds(
    bonus, names, rates, st.none() | dollars, periods, spent=st.none() | dollars, until=st.none() | days
)
hundreds = st.sampled_from([0, 1, 100])
cards = st.fixed_dictionaries(
    {
        "card_name": names,
        "base_rate": rates,
        "point_value_cents": hundreds,
        "foreign_fee_percent": hundreds,
        "terms": names,
        "bonuses": st.lists(bonuses, max_size=3),
    }
)
purchases = st.fixed_dictionaries(
    {"merchant": names, "category": st.none() | names, "amount_usd": dollars, "date": days, "foreign": st.booleans()}
)


@given(st.lists(cards, min_size=1, max_size=3), purchases, st.lists(st.builds(past, days, dollars, st.just("0"))))
def test_extreme_values_need_no_fallback(api, held, purchase, history):
    wallet = [card(str(place)) | terms for place, terms in enumerate(held)]
    status, answer = api("POST", PATH, body(*wallet, history=history, **purchase))
    assert status == 200
    assert all(run["succeeded"] for run in answer["tools"])
