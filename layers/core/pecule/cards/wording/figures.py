"""Figures as the card choice writes them."""

import datetime as dt
from decimal import Decimal

from babel.dates import format_date

from pecule.cards.inputs.wallet import Card
from pecule.money import format_money, format_number, format_percent

_LOCALE = "en_US"


def dollars(amount: Decimal) -> str:
    return format_money(amount, "USD", _LOCALE, always_cents=True)


def round_dollars(amount: Decimal) -> str:
    return format_money(amount, "USD", _LOCALE)


def number(value: Decimal) -> str:
    return format_number(value, _LOCALE, 3)


def percent(value: Decimal) -> str:
    return format_percent(value, _LOCALE, 3)


def counted(count: Decimal, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{number(count)} {noun}s"


def rate(points_per_dollar: Decimal, card: Card) -> str:
    return percent(points_per_dollar) if card.point_value_cents == 1 else f"{number(points_per_dollar)}x"


def date(day: dt.date) -> str:
    return format_date(day, "long", _LOCALE)
