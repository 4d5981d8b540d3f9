"""What a page says after an action. The address carries only the key, so no link can put words on a page."""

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
    "import-annule": "L’import est annulé. Vos classements sont conservés.",
    "profil": "Votre profil est enregistré.",
    "modele": "Votre choix est enregistré.",
    "regles": "Vos règles sont enregistrées, et vos opérations reclassées.",
    "restaure": "Votre sauvegarde est restaurée.",
    "efface": "Toutes vos données sont effacées.",
    "banque": "Votre banque est connectée.",
    "deconnecte": "La banque est déconnectée. Les opérations déjà reçues sont conservées.",
}
