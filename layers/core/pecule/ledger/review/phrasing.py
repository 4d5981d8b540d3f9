"""A question's French: what was paid, then what it might be."""

from pecule.ledger import categories as known
from pecule.ledger.categories import Category
from pecule.ledger.categorising.groups import LikeRows
from pecule.money import format_money
from pecule.periods import french_date

_IS_IT = {
    known.HOUSING: "est-ce votre loyer",
    known.LOANS: "est-ce le remboursement d'un crédit",
    known.BILLS: "est-ce une dépense nécessaire (facture, assurance, garde, école)",
    known.GROCERIES: "est-ce pour vos courses",
    known.TRANSPORT: "est-ce du carburant ou du transport",
    known.DINING: "est-ce un restaurant ou un bar",
    known.HEALTH: "est-ce une dépense de santé",
    known.CHILDREN: "est-ce pour les enfants ou les études",
    known.SUBSCRIPTIONS: "est-ce un abonnement de loisir",
    known.SHOPPING: "est-ce un achat plaisir",
    known.LEISURE: "est-ce pour vos loisirs",
    known.TRAVEL: "est-ce pour un voyage ou des vacances",
    known.UTILITIES: "est-ce une facture d'énergie ou d'eau",
    known.FRIENDS: "est-ce votre part d'une sortie, ou un cadeau",
    known.SAVINGS: "est-ce de l'épargne",
    known.OWN_TRANSFERS: "est-ce un virement entre vos comptes",
    known.INCOME: "est-ce un revenu",
}


def question_text(group: LikeRows, suggested: Category | None, currency: str) -> str:
    """« 495 € chaque mois à Josette Delmas : est-ce votre loyer ? » With no suggestion, the question is open."""
    return f"{_what_was_paid(group, currency)}\xa0: {_asking(group, suggested)}\xa0?"


def _asking(group: LikeRows, suggested: Category | None) -> str:
    if group.last.category is known.CASH:
        return "à quoi ces espèces servent-elles surtout"
    if suggested is None:
        return "de quoi s'agit-il"
    if group.party.money_in and suggested.bucket in ("core", "choice"):
        return "est-ce un remboursement"
    if suggested is known.TRANSPORT and group.last.trade == "intercity":
        return "est-ce un trajet nécessaire, plutôt qu'un voyage d'agrément"
    if suggested.bucket == "choice" and group.last.trade == "equipment":
        return "est-ce une envie, plutôt qu'un achat indispensable (panne, travail)"
    if suggested is known.CLOTHING and group.last.trade == "basic_clothes":
        return "est-ce pour le plaisir, plutôt que des vêtements de base"
    if suggested is known.DINING and group.last.trade == "canteen":
        return "est-ce un plaisir, plutôt que votre repas ordinaire au travail (à compter avec les courses)"
    if suggested is known.HOUSING and not group.is_monthly:
        return "est-ce pour votre logement"
    return _IS_IT.get(suggested, f"faut-il classer cela dans «\xa0{suggested.name}\xa0»")


def _what_was_paid(group: LikeRows, currency: str) -> str:
    usual, times = format_money(group.usual, currency), len(group.entries)
    if group.party.kind == "nameless":
        one, several = _nameless_noun(group)
        if times == 1:
            return f"{one.capitalize()} de {usual} le {french_date(group.last.date)}"
        if group.is_monthly and group.is_steady:
            return f"Un {one} de {usual} chaque mois"
        return f"{format_money(group.total, currency)} en {times} {several}"
    whom = _whom(group)
    if times == 1:
        return f"{usual} {whom} le {french_date(group.last.date)}"
    if not group.is_monthly:
        return f"{format_money(group.total, currency)} {whom}, en {times} opérations"
    if sum(abs(entry.amount) == group.usual for entry in group.entries) * 2 > times:
        return f"{usual} chaque mois {whom}"
    return f"Environ {format_money(round(group.usual, 0), currency)} chaque mois {whom}"


def _nameless_noun(group: LikeRows) -> tuple[str, str]:
    if group.party.money_in:
        return "versement reçu", "versements reçus"
    if group.party.key == "cash":
        return "retrait", "retraits"
    if group.party.key == "cheque":
        return "chèque", "chèques"
    return "paiement sans nom", "paiements sans nom"


def _whom(group: LikeRows) -> str:
    entry = group.last
    if group.party.money_in and entry.trade == "deposit":
        return "déposés en banque"
    if group.party.money_in and entry.payee_name[0] in "AEIOU":
        return f"de la part d'{entry.payee_name}"
    if group.party.money_in:
        return f"de la part de {entry.payee_name}"
    if entry.wording.channel == "direct_debit":
        return f"prélevés par {entry.payee_name}"
    if group.party.kind == "person":
        return f"à {entry.payee_name}"
    return f"chez «\xa0{entry.payee_name.removeprefix('Chez ')}\xa0»"
