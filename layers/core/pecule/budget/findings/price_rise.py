"""A charge that had a steady price, and now costs more."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from pecule.budget.findings.contracts import Charge
from pecule.budget.findings.naming import PER, VAGUE, label, payment
from pecule.budget.findings.revolving_credit import reserves
from pecule.budget.findings.rights import right_to_switch
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.categories import CHILDREN, HOUSING, LOANS, TAXES, TELECOM, UTILITIES
from pecule.ledger.patterns.cadence import Cadence
from pecule.money import ZERO
from pecule.periods import french_day

MIN_RISE = Decimal("0.02")
MIN_YEARLY_COST = 6
# A rise stays news for this many months, within the four that allow leaving an operator.
MONTHS_SHOWN = 3
# Their price follows the law, an index or what was used: cancelling or haggling does not undo the rise.
NOT_NEGOTIABLE = (HOUSING, LOANS, UTILITIES, CHILDREN, *VAGUE)


def find(view: View) -> Iterator[Finding]:
    # A reserve's repayment follows what was drawn, which its own finding tells.
    repayments = {entry.id for reserve in reserves(view) for entry in reserve.repayments}
    for charge in view.charges:
        if charge.last.id in repayments:
            continue
        # The household sets the amount of its own transfers, rent aside.
        chosen = charge.last.wording.channel == "transfer" and charge.last.category is not HOUSING
        if not chosen and charge.last.category is not TAXES and (finding := _rise(view, charge)):
            yield finding


def _rise(view: View, charge: Charge) -> Finding | None:
    runs = [list(run) for _, run in groupby(charge.payments, key=lambda entry: entry.amount)]
    if len(runs) < 2 or (len(runs[-2]) < 2 and charge.cadence is not Cadence.YEARLY):
        return None
    first = runs[-1][0]
    old, new = -runs[-2][0].amount, -first.amount
    yearly = charge.yearly(new - old)
    is_recent = view.month.when.since(first.month) < MONTHS_SHOWN
    if not is_recent or new < old * (1 + MIN_RISE) or yearly < MIN_YEARLY_COST:
        return None
    return view.finding(
        "price_rise",
        label(first),
        new - old,
        f"Le {payment(first)} est passé de {view.money(old)} à {view.money(new)} {PER[charge.cadence]} "
        f"le {french_day(first.date)}, soit {view.money(yearly)} de plus sur un an.",
        category=first.category.name,
        right_to="telecom_rise" if first.category is TELECOM else right_to_switch(first),
        monthly_saving=ZERO if first.category in NOT_NEGOTIABLE or charge.cadence.months > 1 else yearly / 12,
    )
