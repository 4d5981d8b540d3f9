"""What an invoice's status means, in the words of English and French tools."""

import re
from functools import lru_cache
from typing import Literal

from pecule.text import fold

Standing = Literal["open", "part paid", "paid", "cancelled", "disputed", "unknown"]

# Each pattern is for the whole status, so that « non payée » is never read as « payée ».
_PATTERNS: dict[Standing, str] = {
    "open": (
        r"|open(?:ed)?|unpaid|not paid|outstanding|sent|viewed|unsent|not sent|issued|approved|authori[sz]ed|posted"
        r"|finali[sz]ed|pending|awaiting payment|late|current|upcoming|not (?:yet )?due|no|n|false|0"
        r"|(?:over ?due|past due|due)(?: (?:today|tomorrow|soon|(?:in |by |on )?\d[\w ]*))?"
        r"|non|faux|(?:non |pas |im)(?:paye|regle|solde|encaisse|echu|lettre)e?s?"
        r"|a (?:payer|regler|encaisser|venir|echoir)"
        r"|(?:en )?retard(?: de paiement|(?: de)? \d+ j\w*)?|en cours|en attente(?: de (?:paiement|reglement))?"
        r"|(?:envoye|emis|valide|finalise|echu|relance|ouvert|du|comptabilise|facture)e?s?|a relancer"
    ),
    "part paid": (
        r"part(?:ial|ially|ly)?(?: ?paid| payment)?(?: overdue)?|overdue partial|paid in part|paid partially"
        r"|(?:(?:paiement|reglement|(?:paye|regle|encaisse|solde)e?) )?(?:partiel(?:le|lement)?|en partie)"
        r"|partiellement (?:paye|regle|encaisse|solde)e?|acompte (?:recu|verse)"
        r"|(?:paiement |reglement )?commencee?|deposit (?:paid|received)"
    ),
    "paid": (
        r"(?:fully |auto ?|over ?)?paid(?: in full| late| on time)?|settled|closed|cleared|deposited|applied|refunded"
        r"|in payment|en paiement|yes|y|true|x|1|oui|vrai|(?:(?:totalement|entierement) )?"
        r"(?:paye|regle|solde|encaisse|acquitte|lettre|rapproche|rembourse|impute|utilise)e?s?(?: en totalite)?"
        r"|(?:paid|(?:paye|regle|encaisse)e?)"
        r"(?: (?:par|en|by|in) (?:cheque|check|virement|transfer|especes|cash|cb|card))?"
        r"(?: (?:le|on) \d\d? \d\d?(?: \d\d| 20\d\d)?)?"
    ),
    "cancelled": (
        r"void(?:ed)?|cancell?ed|draft|deleted|written off|write off|uncollect[ia]ble|bad debt|credited|reversed"
        r"|awaiting approval|pending approval|pro ?forma|brouillon(?: a valider)?|provisoire|irrecouvrable"
        r"|passee? en pertes?"
        r"|(?:annule|supprime|abandonne)e?s?(?: par (?:un )?avoir)?|a valider|non validee?"
    ),
    "disputed": r"disputed?|in dispute|on hold|(?:en )?litige|litigieuse|contestee?|(?:en )?contentieux",
}


@lru_cache(maxsize=1024)
def standing(status: str | None) -> Standing:
    words = fold(status or "")
    if status and not words and status.strip("-–— "):
        return "unknown"
    for meaning, pattern in _PATTERNS.items():
        if re.fullmatch(pattern, words):
            return meaning
    return "unknown"
