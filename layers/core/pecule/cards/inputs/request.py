"""A purchase to pay for, and those already made."""

from typing import Annotated

from pydantic import Field

from pecule.cards.inputs.fields import MAX_DOLLARS, Day, Handwritten, MerchantCode, Name, Typed, between
from pecule.cards.inputs.wallet import Wallet

MAX_HISTORY = 3_000

Price = Annotated[Typed, Field(gt=0, le=MAX_DOLLARS), between(exclusiveMinimum=0, maximum=MAX_DOLLARS)]


class Outlay(Handwritten):
    """Where money goes, which decides the bonuses that apply and the cards that are taken."""

    merchant: Name | None = None
    category: Annotated[Name | None, Field(examples=["groceries", "dining", "gas", "travel"])] = None
    mcc: Annotated[MerchantCode | None, Field(description="The merchant category code")] = None
    foreign: bool = False


class Purchase(Outlay):
    merchant: Name
    amount_usd: Price
    date: Annotated[Day | None, Field(description="Today by default")] = None


class PastPurchase(Outlay):
    card_id: Name
    amount_usd: Price
    date: Day


History = Annotated[list[PastPurchase], Field(max_length=MAX_HISTORY)]


class CardRequest(Handwritten):
    transaction: Purchase
    wallet: Wallet
    history: History = []
