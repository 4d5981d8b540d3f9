from tests.cards.wallets import bonus, card, harvest, pantry, recommend


def switches(*wallet):
    found = recommend(*wallet, amount_usd=100)["look_ahead"]
    return [(one["date"], one["card_id"], one["rewards"], one["gain"]) for one in found]


def test_a_cap_fills_at_its_pace_and_then_resets():
    # $360 in 18 days is $20 a day, but $40 is already too little for another such purchase.
    assert switches(pantry(360), harvest()) == [("2026-11-18", "harvest", 4, 1.4), ("2026-12-01", "pantry", 5, 1)]
    # $15 a day fills the $130 that this purchase leaves in nine days.
    assert switches(pantry(270), harvest()) == [("2026-11-27", "harvest", 4, 3), ("2026-12-01", "pantry", 5, 1)]


def test_without_a_pace_the_switch_is_told_in_dollars():
    [switch] = recommend(pantry(), harvest(), amount_usd=100)["look_ahead"]
    assert (switch["date"], switch["card_id"]) == (None, "harvest")
    assert switch["text"].startswith("After $400.00 more on groceries before December 1, 2026, switch to Harvest Gold")


def test_a_rotating_bonus_starts_and_ends():
    rotating = card("Carousel", 1, bonus("groceries", 5, **{"from": "2027-01-01", "until": "2027-01-31"}))
    assert switches(rotating, harvest()) == [("2027-01-01", "carousel", 5, 1), ("2027-02-01", "harvest", 4, 3)]


def test_nothing_is_said_when_nothing_changes():
    assert switches(harvest(), card("Level Two", 2)) == []
