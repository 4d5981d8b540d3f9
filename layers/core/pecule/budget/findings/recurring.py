"""Each recurring charge, with its cost over a year."""

from collections.abc import Iterator

from pecule.budget.findings.naming import PER, VAGUE, label, merchant, payment
from pecule.budget.findings.rights import right_to_switch
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import HOUSING, LOANS, TAXES
from pecule.ledger.patterns.cadence import Cadence
from pecule.periods import french_day

MAX_LISTED = 25
# Nobody forgets these, so they come last.
OBVIOUS = (HOUSING, LOANS, TAXES)


def find(view: View) -> Iterator[Finding]:
    charges = sorted(view.charges, key=lambda charge: (charge.last.category in OBVIOUS, -charge.yearly(charge.price)))
    for charge in charges[:MAX_LISTED]:
        last, yearly = charge.last, charge.yearly(charge.price)
        about = "" if charge.price == -last.amount else "environ "
        price = f"{about}{view.money(charge.price)} {PER[charge.cadence]}"
        over_a_year = "" if charge.cadence is Cadence.YEARLY else f", soit {about}{view.money(yearly)} par an"
        # With neither a name nor a category, only its date tells which one it is.
        which = f" du {french_day(last.date)}" if last.category in VAGUE and not merchant(last) else ""
        text = f"Le {payment(last)}{which} vous coûte {price}{over_a_year}."
        yield view.finding(
            "recurring", label(last), yearly, text, category=last.category.name, right_to=right_to_switch(last)
        )
