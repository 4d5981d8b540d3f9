"""Small pieces of French that the other wording modules share."""

from collections.abc import Sequence
from decimal import Decimal

from pecule.budget.months import MonthData
from pecule.budget.score import BUCKET_NAMES, TOP_SCORE
from pecule.money import format_money, format_number, format_percent, rounded
from pecule.narration.language import FRENCH
from pecule.periods import Month
from pecule.text import one_line

# Keeps a sentence readable, and the prompt bounded.
LONGEST_NAME = 40
# Names that read well after « vos dépenses de ». Any other goes between guillemets.
_COMMON_NOUNS = frozenset(
    [
        "abonnements",
        "alimentation",
        "assurance",
        "assurances",
        "beauté",
        "bricolage",
        "cadeaux",
        "cantine",
        "carburant",
        "chauffage",
        "cinéma",
        "coiffeur",
        "courses",
        "crèche",
        "crédit",
        "crédits",
        "décoration",
        "eau",
        "électricité",
        "électronique",
        "énergie",
        "énergie et eau",
        "essence",
        "habillement",
        "high-tech",
        "impôts",
        "internet",
        "logement",
        "loisirs",
        "loyer",
        "mutuelle",
        "pharmacie",
        "restaurant",
        "restaurants",
        "restauration",
        "santé",
        "shopping",
        "sorties",
        "sport",
        "streaming",
        "supermarché",
        "tabac",
        "taxis et vtc",
        "téléphone",
        "téléphone et internet",
        "transport",
        "transports",
        "vacances",
        "vêtements",
        "voiture",
        "voyage",
        "voyages",
    ]
)
_OWN_WORDING = {
    "Crédits": "vos mensualités de crédit",
    "Frais bancaires": "vos dépenses en frais bancaires",
    "Non classé": "vos dépenses non classées",
    "Retraits": "vos dépenses en espèces",
}


def euros(amount: Decimal) -> str:
    return format_money(amount).replace("-", "−")


def round_euros(amount: Decimal) -> str:
    """For a mean or an estimate, whose cents would be false precision."""
    return euros(rounded(amount, 0))


def months_of(count: Decimal) -> str:
    return f"{format_number(count)} mois"


def percent(percentage: Decimal | int) -> str:
    return format_percent(percentage).replace("-", "−")


def out_of_three(score: int) -> str:
    return f"{score} sur {TOP_SCORE}"


def of(words: str) -> str:
    return FRENCH.attach("de ", words)


def shortened(name: str) -> str:
    name = one_line(name)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1].rstrip()}…"


def quoted(name: str) -> str:
    return f"«\xa0{shortened(name)}\xa0»"


def spending_on(name: str) -> str:
    """Always feminine and plural, so that one agreement serves every category."""
    if name in (BUCKET_NAMES["core"], BUCKET_NAMES["choice"]):
        return f"vos {name.lower()}"
    if name in _OWN_WORDING:
        return _OWN_WORDING[name]
    return f"vos dépenses {of(_lowered(name)) if name.lower() in _COMMON_NOUNS else quoted(name)}"


def month_name(month: MonthData, seen_from: MonthData | None = None) -> str:
    """The year is left out when the month is the last of its name."""
    if seen_from and seen_from.when.since(month.when) < 12:
        return month.when.name
    return month.when.in_french


def month_names(months: Sequence[Month], shown: int = 4) -> str:
    names = [month.in_french for month in months]
    if len(names) > shown + 1:
        names[shown:] = [f"{len(names) - shown} autres mois"]
    return FRENCH.enumerate(names)


def pick(variants: Sequence[str], month: MonthData, offset: int = 0) -> str:
    """The same advice for the same data, and other words next month."""
    return variants[(month.when.ordinal + offset) % len(variants)]


def _lowered(name: str) -> str:
    return name.lower().replace("vtc", "VTC")
