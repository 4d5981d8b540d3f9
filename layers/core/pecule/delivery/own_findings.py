"""A finding in Pécule's words alone.

A month that was pushed may come from a household's own ledger or from anyone's script, and nothing says which.
So its text stays only where it reads as a detector writes. Otherwise its kind and amount are told, more briefly.
"""

import re
from functools import cache
from importlib.resources import files

from pecule.budget.findings.naming import PER
from pecule.budget.findings.rights import all_rights
from pecule.budget.months import Finding
from pecule.budget.wording.phrases import euros
from pecule.delivery.own_names import brand_named, shown_name
from pecule.narration.language import FRENCH
from pecule.periods import Month

MAX_SENTENCES = 4
_PLAIN_TYPE = str.maketrans("\xa0\u202f’", "  '")
_BRIEFLY = {
    "bank_fees": "Des frais bancaires ont été prélevés : {amount}.",
    "category_spike": "Le poste « {label} » atteint {amount}, nettement plus que d’habitude.",
    "debt_collection": "Une dette semble en cours de recouvrement : {amount} ce mois-ci.",
    "double_charge": "Un paiement de {amount} semble avoir été débité deux fois{named}.",
    "extra_pay": "Un revenu inhabituel est arrivé ce mois-ci : {amount}.",
    "fee_over_cap": "Des frais semblent dépasser le plafond légal de {amount}.",
    "fragile_customer": "Vous avez peut-être droit au plafonnement de vos frais d’incident.",
    "income_stopped": "Un revenu régulier d’environ {amount} n’est pas arrivé{named}.",
    "instalments": "Un paiement en plusieurs fois est en cours{named}.",
    "large_purchase": "Une dépense importante a pesé sur le mois : {amount}{named}.",
    "new_subscription": "Un nouveau paiement, peut-être régulier, est apparu{named}. Est-il bien voulu ?",
    "overdraft_risk": "Attention au découvert, atteint ou à venir : environ {amount}.",
    "overlapping_subscriptions": "Des abonnements semblent faire double emploi.",
    "price_rise": "Un prix a augmenté de {amount}{named}.",
    "repeated_deficit": "Vos dépenses ont dépassé vos revenus plusieurs mois.",
    "revolving_credit": "Un de vos crédits est peut-être un crédit renouvelable{named}.",
    "yearly_bill": "Un paiement de {amount} ressemble à une facture annuelle{named}.",
}
_ANY_KIND = "Un montant de {amount} mérite votre attention{named}."


def own_finding(finding: Finding, category: str | None) -> Finding:
    """`category` is the name under which the e-mail shows the finding's."""
    name = shown_name(finding.label) or category
    text = _recognised(finding.text) or _briefly(finding, name)
    changes = {"category": category, "label": name or "sans nom", "text": text, "help": _rights_in(finding.help or "")}
    return finding.model_copy(update=changes)


def _recognised(text: str) -> str:
    """The text, up to its first sentence that no detector writes."""
    kept = []
    for sentence in re.split(r"(?<=[.?]) ", text)[:MAX_SENTENCES]:
        if not _is_a_detectors(sentence.translate(_PLAIN_TYPE)):
            break
        kept.append(sentence)
    return " ".join(kept)


def _is_a_detectors(sentence: str) -> bool:
    for shape in _shapes():
        if found := shape.fullmatch(sentence):
            name = found.groupdict().get("name")
            return name is None or _can_show(name) or _lists_brands(name)
    return False


def _can_show(name: str) -> bool:
    shown = shown_name(name)
    return shown is not None and shown.translate(_PLAIN_TYPE) == name


def _lists_brands(names: str) -> bool:
    """« Disney+ et Netflix », « Fnac, par Alma »."""
    return all(brand_named(name) == name for name in re.split(", par |, | et ", names))


@cache
def _shapes() -> list[re.Pattern[str]]:
    month = "(?:{})".format("|".join(Month(2000, number).name for number in range(1, 13)))
    name = "(?P<name>[^«»()]{1,80}?)"
    slots = {
        "amount": "[-−]?[0-9]{1,3}(?: [0-9]{3}){0,2}(?:,[0-9]{2})? €",
        "count": "[0-9]{1,2}",
        "day": f"(?:1er|[0-9]{{1,2}}) {month}(?: [0-9]{{4}})?",
        "month": f"{month} [0-9]{{4}}",
        "per": "(?:{})".format("|".join(PER.values())),
        "name": name,
        "payment": f"(?:paiement|prélèvement|virement|chèque)(?: (?:« )?{name}(?: »)?)?",
    }
    lines = files(__package__).joinpath("finding_sentences.txt").read_text(encoding="utf-8").splitlines()
    return [re.compile(line.format(**slots)) for line in lines if not line.startswith("#")]


def _briefly(finding: Finding, name: str | None) -> str:
    sentence = _BRIEFLY.get(finding.kind, _ANY_KIND)
    named = f" ({name})" if name else ""
    return FRENCH.typeset(sentence.format(label=name or "sans nom", named=named, amount=euros(abs(finding.amount))))


def _rights_in(text: str) -> str | None:
    sentences = [FRENCH.typeset(right.sentence) for right in all_rights()]
    return " ".join(sentence for sentence in sentences if sentence in FRENCH.typeset(text)) or None
