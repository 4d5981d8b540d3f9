"""An advice request with its figures intact, and none of its caller's sentences or links.

Whoever may write to a household also chooses its address, so an e-mail is written from this alone.
"""

import re
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel

from pecule.budget.findings.rights import all_rights
from pecule.budget.months import Finding
from pecule.budget.request import AdviceRequest
from pecule.budget.window import name_key
from pecule.budget.wording.phrases import euros
from pecule.ledger.categories import CATEGORIES, recognise
from pecule.ledger.categorising.table import table
from pecule.narration.language import FRENCH
from pecule.records import RecordT
from pecule.text import fold

_ONE_WORD = re.compile(r"[A-Za-zÀ-ÿœŒ]{1,16}")
_A_FEW_WORDS = re.compile(r"[A-Za-zÀ-ÿœŒ]+(?:(?: & |, |[ '’-])[A-Za-zÀ-ÿœŒ]+){0,4}")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}(?:-[0-9]{2})?")
# Code branches on these, and nothing shows them.
_NEVER_SHOWN = ("kind", "score_label")

_FINDINGS = {
    "bank_fees": "Des frais bancaires ont été prélevés : {amount}.",
    "category_spike": "Le poste « {label} » atteint {amount}, nettement plus que d’habitude.",
    "double_charge": "Un paiement de {amount} semble avoir été débité deux fois ({label}).",
    "extra_pay": "Un revenu inhabituel est arrivé ce mois-ci : {amount}.",
    "fee_over_cap": "Des frais semblent dépasser le plafond légal : {amount} à contester.",
    "fragile_customer": "Vous avez peut-être droit au plafonnement de vos frais d’incident.",
    "income_stopped": "Un revenu régulier d’environ {amount} n’est pas arrivé ({label}).",
    "instalments": "Un paiement en plusieurs fois est en cours ({label}).",
    "large_purchase": "Une dépense importante a pesé sur le mois : {amount} ({label}).",
    "new_subscription": "Un nouveau paiement régulier de {amount} est apparu ({label}). Est-il bien voulu ?",
    "overdraft_risk": "Attention au découvert, atteint ou à venir : environ {amount}.",
    "overlapping_subscriptions": "Des abonnements semblent faire double emploi.",
    "price_rise": "Un prix a augmenté de {amount} ({label}).",
    "repeated_deficit": "Vos dépenses ont dépassé vos revenus plusieurs mois.",
    "revolving_credit": "Un crédit renouvelable est en cours ({label}).",
    "yearly_bill": "Une facture annuelle d’environ {amount} est à prévoir ({label}).",
}
_ANY_FINDING = "Un point mérite votre attention ({label})."


def in_own_words(request: AdviceRequest) -> AdviceRequest:
    return _Rewriter().record(request)


class _Rewriter:
    """It goes by the fields' types, so that a text field added later is covered too."""

    def __init__(self) -> None:
        self._stand_ins: dict[str, str] = {}

    def record(self, record: RecordT) -> RecordT:
        if isinstance(record, Finding):
            return record.model_copy(update=self._finding(record))
        changes = {}
        for name, field in type(record).model_fields.items():
            if name not in _NEVER_SHOWN:
                changes[name] = self._value(getattr(record, name), is_text=_holds_text(field.annotation))
        return record.model_copy(update=changes)

    def _finding(self, finding: Finding) -> dict[str, Any]:
        category = self._name(finding.category) if finding.category else None
        label = _known_name(finding.label) or category or "nom non repris ici"
        sentence = _FINDINGS.get(finding.kind, _ANY_FINDING)
        text = sentence.format(label=label, amount=euros(abs(finding.amount)))
        if finding.monthly_saving:
            text += f" Économie possible : jusqu’à {euros(finding.monthly_saving)} par mois."
        return {
            "category": category,
            "label": label,
            "text": FRENCH.typeset(text),
            "help": _known_rights(finding.help or ""),
        }

    def _value(self, value: Any, *, is_text: bool) -> Any:
        if isinstance(value, BaseModel):
            return self.record(value)
        if isinstance(value, dict):
            return self._mapping(value)
        if isinstance(value, list | tuple):
            return type(value)(self._value(item, is_text=is_text) for item in value)
        if is_text and isinstance(value, str) and not _DATE.fullmatch(value):
            return self._name(value)
        return value

    def _mapping(self, mapping: dict[str, Any]) -> dict[str, Any]:
        renamed: dict[str, Any] = {}
        for name, value in mapping.items():
            own = self._name(name)
            # Two spellings of one category are added up later, so each must keep a key.
            while own in renamed:
                own += " "
            renamed[own] = self._value(value, is_text=False)
        return renamed

    def _name(self, name: str) -> str:
        key = name_key(name)
        if key not in self._stand_ins:
            self._stand_ins[key] = _known_name(name) or self._stand_in(name)
        return self._stand_ins[key]

    def _stand_in(self, name: str) -> str:
        """It is recognised as the same category as `name`, so that the plan stays the same."""
        category = recognise(name)
        stem = category.name if category else "Sans nom"
        number = 1
        while f"{stem} n° {number}" in self._stand_ins.values():
            number += 1
        return f"{stem} n° {number}"


def _holds_text(annotation: Any) -> bool:
    return annotation is str or any(map(_holds_text, get_args(annotation)))


def _known_name(name: str) -> str | None:
    """One word, a few of the categories' own, or a brand that Pécule knows: none makes a sentence or a link."""
    if _ONE_WORD.fullmatch(name):
        return name
    words = {word.removesuffix("s") for word in fold(name).split()}
    if _A_FEW_WORDS.fullmatch(name) and words <= _category_words():
        return name
    return _brands().get(fold(name))


def _known_rights(text: str) -> str | None:
    sentences = [FRENCH.typeset(right.sentence) for right in all_rights()]
    return " ".join(sentence for sentence in sentences if sentence in FRENCH.typeset(text)) or None


@cache
def _category_words() -> set[str]:
    text = " ".join(f"{category.name} {category.synonyms}" for category in CATEGORIES)
    return {word.removesuffix("s") for word in fold(text).split()}


@cache
def _brands() -> dict[str, str]:
    # A mail client would make a link of « Booking.com ».
    return {fold(term.brand): term.brand.replace(".", " ") for _, term in table() if term.brand}
