"""The user's own rules: one `words of the label = category` a line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from pecule.errors import Fault, InvalidInputError, LimitExceededError
from pecule.ledger.categories import CATEGORIES, INCOME, OWN_TRANSFERS, SAVINGS, Bucket, Category, recognise
from pecule.ledger.categorising.labels import MAX_CHARACTERS_READ, read_label
from pecule.money import format_number
from pecule.text import fold, one_line

FORMAT_LINE = "format = 1"
MAX_RULES = 2000
MAX_OWN_CATEGORIES = 100
MAX_NAME_LENGTH = 60

_OWN_CATEGORY = re.compile(rf"([^()]{{1,{MAX_NAME_LENGTH}}})\(([^()]+)\)")
_BUCKET_WORDS: dict[Bucket, str] = {
    "income": "revenu",
    "core": "nécessité",
    "choice": "envie",
    "compound": "épargne",
    "excluded": "hors budget",
}
_BY_NAME = {fold(category.name): category for category in CATEGORIES}
_BY_BUCKET = {"income": INCOME, "compound": SAVINGS, "excluded": OWN_TRANSFERS}


@dataclass(frozen=True, slots=True)
class Rule:
    line: int
    words: tuple[str, ...]
    category: Category


class Rules:
    def __init__(self, rules: Sequence[Rule] = ()) -> None:
        self._by_first_word: dict[str, list[Rule]] = {}
        for rule in rules:
            self._by_first_word.setdefault(rule.words[0], []).append(rule)

    @classmethod
    def parse(cls, text: str, name: str = "Le fichier de règles") -> Self:
        lines = [(number, line.strip()) for number, line in enumerate(text.lstrip("\ufeff").splitlines(), 1)]
        lines = [(number, line) for number, line in lines if line and line[0] != "#" and line != FORMAT_LINE]
        if len(lines) > MAX_RULES:
            raise LimitExceededError(f"{name} compte plus de {format_number(MAX_RULES)} règles.")
        rules: list[Rule] = []
        faults = []
        own: dict[str, Category] = {}
        for number, line in lines:
            try:
                rules.append(_rule(number, line, own))
            except ValueError as error:
                faults.append(Fault(f"ligne {number}", str(error)))
        if faults:
            noun = "erreurs" if len(faults) > 1 else "erreur"
            raise InvalidInputError(f"{name} contient {len(faults)} {noun}.", faults)
        if len(own) > MAX_OWN_CATEGORIES:
            raise LimitExceededError(f"{name} crée plus de {MAX_OWN_CATEGORIES} catégories.")
        return cls(rules)

    def category_of(self, label: str, *, money_in: bool) -> Category | None:
        """That of the first rule whose words all stand in the label. Money out is never income."""
        if not self._by_first_word:
            return None
        words = {*fold(label[:MAX_CHARACTERS_READ]).split(), *read_label(label).words}
        fitting = (
            rule
            for word in words
            for rule in self._by_first_word.get(word, ())
            if words.issuperset(rule.words) and (money_in or rule.category.bucket != "income")
        )
        first = min(fitting, key=lambda rule: rule.line, default=None)
        return first.category if first else None


NO_RULES = Rules()


def category_named(name: str) -> Category:
    """As on the right of a rule."""
    try:
        return _category(one_line(name), {})
    except ValueError as error:
        raise InvalidInputError(f"« {one_line(name)[:MAX_NAME_LENGTH]} » : {error}.") from None


def _rule(number: int, line: str, own: dict[str, Category]) -> Rule:
    pattern, _, name = line.rpartition("=")
    words = tuple(fold(pattern).split())
    if not words:
        raise ValueError("écrivez « mots du libellé = catégorie »")
    return Rule(number, words, _category(one_line(name), own))


def _category(name: str, own: dict[str, Category]) -> Category:
    written = _OWN_CATEGORY.fullmatch(name)
    if written and (bucket := _bucket_named(written[2])):
        name = written[1].strip()
        category = _BY_NAME.get(fold(name)) or own.setdefault(fold(name), Category(name, bucket, ""))
        if category.bucket != bucket:
            taken = f"{category.name} ({_BUCKET_WORDS[category.bucket]})"
            raise ValueError(f"« {taken} » existe déjà, choisissez un autre nom")
        return category
    if known := own.get(fold(name)) or _BY_NAME.get(fold(name)) or _BY_BUCKET.get(fold(name)) or recognise(name):
        return known
    shown = name[:MAX_NAME_LENGTH] or "Nom"
    raise ValueError(
        f"catégorie inconnue ; pour créer la vôtre, écrivez « {shown} (nécessité) » ou « {shown} (envie) »"
    )


def _bucket_named(word: str) -> Bucket | None:
    for bucket, french in _BUCKET_WORDS.items():
        if fold(word) in (bucket, fold(french), f"{fold(french)}s"):
            return bucket
    return None
