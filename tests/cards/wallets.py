"""Small wallets and requests for the card tests."""

import os
from pathlib import Path

from pecule.cards.inputs.request import CardRequest
from pecule.records import parse
from pecule.services.cards.choice import recommend_card
from pecule.services.wiring import Wiring
from pecule.settings import Settings

EXAMPLES = Path(__file__).parents[2] / "examples" / "cards"
DAY = "2026-11-18"


def card(name, base_rate=1, *bonuses, **more):
    identity = {"card_id": name.split()[0].lower(), "card_name": name, "issuer": "Juniper Trust", "network": "Visa"}
    return {**identity, "base_rate": base_rate, "bonuses": list(bonuses), **more}


def bonus(category, rate, cap=None, period=None, **more):
    return {"category": category, "rate": rate, "cap": cap, "period": period, **more}


def harvest(**more):
    return card("Harvest Gold", 1, bonus("groceries", 4), **{"network": "Amex", "issuer": "Larkspur Bank", **more})


def pantry(spent=None, **more):
    return card("Pantry Five", 1, bonus("groceries", 5, 500, "month", spent=spent, **more))


def body(*wallet, history=(), **purchase):
    usual = {"merchant": "Corner Market", "amount_usd": 127.5, "category": "groceries", "date": DAY}
    return {"transaction": usual | purchase, "wallet": list(wallet), "history": list(history)}


def past(date, amount, card_id="pantry", category="groceries"):
    return {"date": date, "amount_usd": amount, "card_id": card_id, "category": category}


def recommend(*wallet, wiring=None, **purchase):
    """The answer as JSON."""
    request = parse(CardRequest, body(*wallet, **purchase))
    return recommend_card(request, wiring or Wiring(Settings.from_environment(os.environ))).model_dump(mode="json")
