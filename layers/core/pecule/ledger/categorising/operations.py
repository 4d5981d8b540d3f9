"""Names for the rows that have no other party: a loan's instalment, a move to savings, a card's monthly total."""

import re

from pecule.ledger.categorising.labels import Wording, vocabulary

# The first that fits a label's words gives the name.
_NAMES = {
    r"livret a|liv a": "Livret A",
    r"livret jeune": "Livret Jeune",
    r"ldds|ldd": "LDDS",
    r"lep": "LEP",
    r"pel": "PEL",
    r"cel": "CEL",
    r"pea": "PEA",
    r"livret": "Livret",
    r"cpte a cpte|compte a compte": "Virement entre comptes",
    r"pret (immobilier|immo|habitat)": "Prêt immobilier",
    r"pret (personnel|perso)": "Prêt personnel",
    r"pret etudiant": "Prêt étudiant",
    r"pret auto": "Prêt auto",
    r"pret|(echeance|ech) credit": "Prêt",
    r"interets debiteurs": "Intérêts débiteurs",
    r"(cotisation|cotis) (carte|cb|visa|mastercard)": "Cotisation de carte",
    r"(remise|rem) (de )?(cheques?|chq)": "Remise de chèque",
}
_PATTERNS = {re.compile(rf"\b({pattern})\b"): name for pattern, name in _NAMES.items()}


def operation_name(wording: Wording, trade: str) -> str | None:
    """None if the label also names someone or something else: « Le Livret Gourmand », « Livret A Lucas »."""
    if not vocabulary("operation").issuperset(wording.payee.split()):
        return None
    if trade == "card_total":
        return "Relevé de carte"
    text = " ".join(wording.words)
    for pattern, name in _PATTERNS.items():
        if pattern.search(text):
            return name
    return None
