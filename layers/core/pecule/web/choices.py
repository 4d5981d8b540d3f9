"""The lists that forms offer."""

from pecule.ledger.categories import CATEGORIES, UNKNOWN
from pecule.services.household.keeping.corrections import own_categories
from pecule.services.household.keeping.ledger import HouseholdLedger
from pecule.text import fold

# By bucket, each name with the words shown for it.
CategoryGroups = dict[str, dict[str, str]]

_FOR_MONEY_OUT = ("core", "choice", "compound", "excluded")


def category_choices(ledger: HouseholdLedger, *, money_in: bool = True, unknown: bool = False) -> CategoryGroups:
    """Money out is never income."""
    buckets = ("income", *_FOR_MONEY_OUT) if money_in else _FOR_MONEY_OUT
    groups: CategoryGroups = {bucket: {} for bucket in buckets}
    own = own_categories(ledger.read(lambda stored: stored.said))
    for category in sorted([*CATEGORIES, *own], key=lambda category: fold(category.name)):
        if category.bucket in groups and (unknown or category is not UNKNOWN):
            groups[category.bucket][category.name] = category.name
    return groups
