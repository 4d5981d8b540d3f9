"""The few answers that a question offers. Each list holds both a need and a want, since the bucket is what counts."""

from pecule.ledger import categories as known
from pecule.ledger.categories import Category
from pecule.ledger.categorising.groups import LikeRows
from pecule.ledger.categorising.payees import POCKET_MONEY

MAX_CHOICES = 8

_BY_CARD = (known.GROCERIES, known.TRANSPORT, known.HEALTH, known.BILLS)
_SMALL_BY_CARD = (known.DINING, known.SHOPPING, known.LEISURE, *_BY_CARD)
_LARGE_BY_CARD = (known.SHOPPING, known.TRAVEL, known.HOME_DECOR, *_BY_CARD, known.DINING)
_BY_DIRECT_DEBIT = (
    *(known.INSURANCE, known.LOANS, known.HOUSING, known.UTILITIES),
    *(known.SUBSCRIPTIONS, known.LEISURE, known.SAVINGS, known.BILLS),
)
_BY_TRANSFER = (
    *(known.BILLS, known.HOUSING, known.OWN_TRANSFERS, known.SAVINGS),
    *(known.FRIENDS, known.CHILDREN, known.TRAVEL, known.HOME_DECOR),
)
_BY_CHEQUE = (known.BILLS, known.GIFTS, known.HOUSING, known.HEALTH, known.CHILDREN, known.LEISURE, known.UTILITIES)
_IN_CASH = (known.CASH, known.GROCERIES, known.BILLS, known.DINING, known.CHILDREN, known.GIFTS)
_RECEIVED = (
    *(known.INCOME, known.FRIENDS, known.HEALTH, known.OWN_TRANSFERS),
    *(known.SAVINGS, known.BORROWED, known.HOUSING, known.BILLS),
)

_PAID_FOR = {
    known.BILLS: "Autre dépense nécessaire",
    known.HOUSING: "Loyer ou logement",
    known.CASH: "Petits plaisirs du quotidien",
    known.FRIENDS: "Sortie ou cadeau entre proches",
    known.OWN_TRANSFERS: "Vers un autre de mes comptes",
    known.SAVINGS: "Mis de côté",
}
_RECEIVED_AS = {
    known.INCOME: "Un revenu ou une aide",
    known.FRIENDS: "Un proche me rembourse",
    known.OWN_TRANSFERS: "D'un autre de mes comptes",
    known.SAVINGS: "Repris sur mon épargne",
    known.HOUSING: "Une part de mon loyer, qu'on me rembourse",
    known.BILLS: "Des frais que j'avais avancés",
    known.BORROWED: "De l'argent emprunté",
}


def choices_for(group: LikeRows, suggested: Category | None) -> list[Category]:
    """The suggestion first. With none, the commonest answer for such rows."""
    usual = list(_usual_answers(group))
    if suggested is None:
        return usual
    return [suggested, *(category for category in usual if category != suggested)][:MAX_CHOICES]


def choice_text(category: Category, *, money_in: bool) -> str:
    if money_in:
        return _RECEIVED_AS.get(category, f"Un remboursement ({category.name})")
    return _PAID_FOR.get(category, category.name)


def yes_text(category: Category, *, money_in: bool) -> str:
    """For the answer that the question itself puts forward."""
    text = choice_text(category, money_in=money_in)
    return f"Oui\xa0: {text[0].lower()}{text[1:]}"


def _usual_answers(group: LikeRows) -> tuple[Category, ...]:
    channel = group.last.wording.channel
    if group.party.money_in:
        return _RECEIVED
    if group.last.category is known.CASH:
        return _IN_CASH
    if group.last.trade == "intercity":
        return known.TRANSPORT, known.TRAVEL
    if group.last.trade == "equipment":
        return group.last.category, known.BILLS
    if group.last.trade == "basic_clothes":
        return known.CLOTHING, known.BASIC_CLOTHING
    if group.last.trade == "canteen":
        return known.DINING, known.GROCERIES
    if channel == "direct_debit":
        return _BY_DIRECT_DEBIT
    if channel == "cheque":
        return _BY_CHEQUE
    if channel == "transfer" or group.party.kind == "person":
        return _BY_TRANSFER
    return _SMALL_BY_CARD if group.usual < POCKET_MONEY / 2 else _LARGE_BY_CARD
