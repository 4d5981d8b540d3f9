import pytest

from pecule.cards.inputs.request import Outlay
from pecule.cards.matching.kinds import classify
from pecule.cards.matching.scope import scope_of

PORTAL = "Hotels and car rentals booked through Juniper Travel"


@pytest.mark.parametrize(
    ("label", "purchase"),
    [
        ("Grocery Stores", {"category": "groceries"}),
        ("U.S. supermarkets", {"mcc": "5411"}),
        ("gas_stations", {"category": "FUEL"}),
        ("dining", {"mcc": 5814}),
        ("dining", {"merchant": "Luigi's Pizzeria"}),
        ("dining", {"merchant": "UBER EATS 8005928996"}),
        ("Restaurants worldwide, including takeout", {"category": "dining", "foreign": True}),
        ("travel", {"mcc": 3058}),
        ("all travel", {"category": "hotel"}),
        ("Flights booked directly with airlines or via Juniper Travel", {"category": "airfare"}),
        ("gas & groceries", {"merchant": "TRADER JOES #552"}),
        ("online shopping", {"category": "online", "mcc": 5732}),
        ("Amazon.com", {"merchant": "AMZN Mktp US"}),
        ("Whole Foods Market", {"merchant": "Whole Foods", "category": "groceries"}),
        ("Costco Wholesale", {"merchant": "COSTCO WHOLESALE 12", "category": "groceries"}),
        ("Delta flights", {"merchant": "Delta Air Lines", "category": "flights"}),
        ("Pet supplies", {"category": "pet_supplies"}),
        ("all other purchases", {}),
        ("grocery shopping", {"category": "supermarket"}),
        (PORTAL, {"merchant": "Juniper Travel", "category": "hotels"}),
        (PORTAL, {"category": PORTAL}),
        ("groceries (excluding Walmart)", {"merchant": "Kroger"}),
        ("5411", {"mcc": 5411, "category": "groceries"}),
        ("MCC 5411, 5499", {"mcc": "5499"}),
        ("gas and merchant codes 3000-3350", {"mcc": 3058}),
        ("flights", {"merchant": "Delta Air Lines", "category": "travel"}),
        ("hotels", {"merchant": "Shell Beach Hotel"}),
        ("gas", {"merchant": "Kroger Fuel"}),
        ("groceries", {"merchant": "Kroger online"}),
    ],
)
def test_a_bonus_covers(label, purchase):
    assert scope_of(label).covers(classify(Outlay(**purchase)))


@pytest.mark.parametrize(
    ("label", "purchase"),
    [
        ("groceries", {"category": "groceries", "mcc": 5300}),
        ("groceries", {"merchant": "Walmart"}),
        ("groceries", {"merchant": "Whole Foods", "category": "dining"}),
        ("U.S. supermarkets", {"category": "groceries", "foreign": True}),
        ("gas", {"category": "gas bill"}),
        ("gas", {"merchant": "Las Vegas Souvenirs"}),
        ("flights", {"category": "travel"}),
        ("fast food", {"category": "dining"}),
        ("all travel", {"category": "gas"}),
        ("Delta flights", {"merchant": "JetBlue", "category": "flights"}),
        ("Uber Eats", {"merchant": "Uber"}),
        (PORTAL, {"merchant": "Hilton", "category": "hotels"}),
        ("groceries (excluding Walmart)", {"merchant": "Wal-Mart", "category": "groceries"}),
        ("online groceries", {"category": "groceries"}),
        ("★", {}),
        ("5411", {"mcc": 5422}),
        ("dining except 5814", {"mcc": 5814}),
        ("flights", {"merchant": "Hilton", "category": "travel"}),
        ("gas", {"merchant": "Shell Beach Hotel"}),
        ("groceries", {"merchant": "Walmart Grocery"}),
    ],
)
def test_a_bonus_does_not_cover(label, purchase):
    assert not scope_of(label).covers(classify(Outlay(**purchase)))
