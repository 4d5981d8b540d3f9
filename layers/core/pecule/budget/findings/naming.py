"""The French that the detectors share. Nothing here lets a reference or a private person's name through."""

from pecule.ledger.categories import BANK_FEES, BILLS, FRIENDS, UNKNOWN
from pecule.ledger.entries import Entry
from pecule.ledger.patterns.cadence import Cadence
from pecule.ledger.patterns.instalments import InstalmentPlan

PER = {
    Cadence.WEEKLY: "par semaine",
    Cadence.FORTNIGHTLY: "toutes les deux semaines",
    Cadence.FOUR_WEEKLY: "toutes les quatre semaines",
    Cadence.MONTHLY: "par mois",
    Cadence.QUARTERLY: "par trimestre",
    Cadence.YEARLY: "par an",
}
NAME_WORDS = 2
MAX_NAME_LENGTH = 40
# These say nothing of what was paid for.
VAGUE = (UNKNOWN, BILLS, FRIENDS)
_MEANS = {"card": "paiement", "direct_debit": "prélèvement", "transfer": "virement", "cheque": "chèque"}


def merchant(entry: Entry) -> str | None:
    """A known brand, or the first words of what can only be a business."""
    if entry.brand:
        return entry.brand
    if entry.category is BANK_FEES or entry.may_name_person:
        return None
    return " ".join(entry.wording.payee.split()[:NAME_WORDS]).title()[:MAX_NAME_LENGTH] or None


def label(entry: Entry) -> str:
    return merchant(entry) or entry.category.name


def instalment_label(plan: InstalmentPlan) -> str:
    """`Fnac, par Alma`. Only a known brand names the shop: what follows a lender's name is often cut short."""
    shops = [entry.brand for entry in plan.payments if entry.brand and entry.brand != plan.lender]
    if shops and plan.lender:
        return f"{shops[0]}, par {plan.lender}"
    return plan.lender or label(plan.last)


def payment(entry: Entry) -> str:
    """A masculine noun: `prélèvement Netflix`, `virement « Logement »`, `chèque`."""
    means = _MEANS.get(entry.wording.channel, "paiement")
    if name := merchant(entry):
        return f"{means} {name}"
    return means if entry.category in VAGUE else f"{means} « {entry.category.name} »"
