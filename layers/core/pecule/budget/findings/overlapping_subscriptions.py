"""Several subscriptions that do the same job."""

from collections.abc import Iterator

from pecule.budget.findings.naming import label
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.ledger.patterns.cadence import Cadence
from pecule.money import ZERO
from pecule.narration.language import FRENCH

# By the `trade` of the merchant table.
SERVICES = {
    "video": "vidéo",
    "music": "de musique",
    "cloud": "de stockage en ligne",
    "gym": "de salle de sport",
    "assistant": "à un assistant d'IA",
}


def find(view: View) -> Iterator[Finding]:
    running = [
        charge for charge in view.charges if charge.cadence is Cadence.MONTHLY and charge.last.month == view.month.when
    ]
    for trade, service in SERVICES.items():
        alike = {label(charge.last): charge for charge in running if charge.last.trade == trade and charge.last.brand}
        if len(alike) < 2:
            continue
        names = FRENCH.enumerate(sorted(alike))
        cost = sum((charge.price for charge in alike.values()), ZERO)
        cheapest = min(alike.values(), key=lambda charge: charge.price)
        yield view.finding(
            "overlapping_subscriptions",
            names[:200],
            cost,
            f"Vous payez {len(alike)} abonnements {service} ({names}), pour {view.money(cost)} par mois. "
            f"En suspendre un libérerait au moins {view.money(cheapest.price * 12)} par an.",
            category=cheapest.last.category.name,
            monthly_saving=cheapest.price,
        )
