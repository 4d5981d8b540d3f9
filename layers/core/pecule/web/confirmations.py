"""What a page says after an action. The address carries only the key, so no link can put words on a page."""

from collections.abc import Sequence

from pecule.services.household.keeping.corrections import ListedCorrection
from pecule.web.words import counted

CONFIRMATIONS = {
    "classe": "C’est classé. Vos bilans en tiennent compte.",
    "repondu": "Merci, c’est noté. Cette question ne sera plus posée.",
    "sans-categorie": "Rien n’a changé : choisissez une catégorie avant de valider.",
    "annule": "C’est annulé.",
    "ventile": "L’opération est répartie.",
    "ecarte": "Cette échéance est écartée. Vous pouvez la rétablir en bas de la page.",
    "retabli": "Cette échéance est rétablie.",
    "objectif": "Votre objectif est enregistré.",
    "objectif-supprime": "L’objectif est supprimé.",
    "compte": "Le compte est modifié.",
    "solde": "Le solde est enregistré, et suivra vos prochains relevés. En cas d’erreur, annulez-le dans vos imports.",
    "import-annule": "L’import est annulé. Vos classements sont conservés.",
    "profil": "Votre profil est enregistré.",
    "modele": "Votre choix est enregistré.",
    "regles": "Vos règles sont enregistrées, et vos opérations reclassées.",
    "regle-retiree": "La règle est retirée, et vos opérations reclassées.",
    "restaure": "Votre sauvegarde est restaurée.",
    "efface": "Toutes vos données sont effacées.",
    "banque": "Votre banque est connectée.",
    "deconnecte": "La banque est déconnectée. Les opérations déjà reçues sont conservées.",
}


def what_was_classed(made: Sequence[ListedCorrection]) -> str | None:
    """So that a slip of the finger is seen, and undone. None when they do not share one category."""
    categories = {one.category for one in made}
    category = categories.pop() if len(categories) == 1 else None
    if category is None:
        return None
    name = f"«\xa0{category.split(' (')[0]}\xa0»"
    if any(one.scope == "payee" for one in made):
        return f"C’est classé en {name}, pour le passé comme pour la suite."
    return f"C’est classé en {name}\xa0: {counted(sum(len(one.transactions) for one in made), 'opération')}."
