import datetime as dt
from decimal import Decimal
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pecule.errors import InvalidInputError
from pecule.money import format_money
from pecule.periods import french_date
from pecule.web.typed import typed_deadline, unsigned_amount

typed_date = partial(typed_deadline, today=dt.date(2026, 10, 31))


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("1 234,5", "1234.50"),
        ("1.234,56 €", "1234.56"),
        ("1.200", "1200"),
        ("12.50", "12.50"),
        ("12€50", "12.50"),
        (" 300 Euros ", "300"),
        ("2,5k€", "2500"),
    ],
)
def test_amounts(text, amount):
    assert unsigned_amount(text) == Decimal(amount)


@pytest.mark.parametrize("text", ["", "-5", "1,200", "0.500", "12 50", "1e9", "NaN", "1.200.50", "9" * 20, "douze"])
def test_an_ambiguous_amount_is_refused(text):
    with pytest.raises(InvalidInputError):
        unsigned_amount(text)


@given(st.decimals(0, 10**9, places=2), st.dates(dt.date(2000, 1, 1), dt.date(2100, 12, 31)))
def test_what_the_app_shows_can_be_typed_back(amount, day):
    assert unsigned_amount(format_money(amount)) == amount
    assert typed_date(french_date(day)) == typed_date(f"{day:%d/%m/%Y}") == typed_date(day.isoformat()) == day


@pytest.mark.parametrize("text", ["31.8.27", "31-08-2027", "Août 2027", "aout 27", "08/2027", "fin août", "08/27"])
def test_dates(text):
    assert typed_date(text) == dt.date(2027, 8, 31)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("le 31 août 2027", "2027-08-31"),
        ("dans 4 mois", "2027-02-28"),
        ("d’ici un an", "2027-10-31"),
        ("Noël", "2026-12-25"),
        ("pour l’été 2028", "2028-06-21"),
        ("12/06", "2027-06-12"),
        ("1er novembre", "2026-11-01"),
        ("octobre", "2027-10-31"),
        ("septembre prochain", "2027-09-30"),
        ("l’été prochain", "2027-06-21"),
        ("le mois prochain", "2026-11-30"),
        ("l’année prochaine", "2027-12-31"),
        ("dans deux ans", "2028-10-31"),
        ("fin 2027", "2027-12-31"),
    ],
)
def test_a_deadline_as_people_say_it(text, day):
    assert typed_date(text).isoformat() == day


@pytest.mark.parametrize(
    "text",
    ["31/02/2027", "12", "?", "dans 999 ans", "2027-13-01", "jui 2027", "13/2027", "01/01/1999", "0/1/2027", "demain"],
)
def test_a_date_that_cannot_be_is_refused(text):
    with pytest.raises(InvalidInputError):
        typed_date(text)
