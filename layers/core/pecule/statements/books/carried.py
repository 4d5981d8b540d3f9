"""The rows that carry a book's balance or totals from one page, month or year to the next. No money moves on them."""

import re

from pecule.text import fold

_LONGEST = 80
_MONTH = "janvier|fevrier|mars|avril|mai|juin|juillet|aout|septembre|octobre|novembre|decembre"
# Whole phrases: « Report design » is a sale, and « Report échéance prêt » a charge.
_WHAT_IS_CARRIED = (
    rf"au|de|du|d|l|la|des|solde|caisse|banque|total|totaux|page|mois|annee|exercice|precedente?|anterieure?|n|\d+"
    rf"|{_MONTH}"
)
_OPENING = re.compile(
    r"(?:(?:reports?|solde) )?a ?nouveaux?\b|(?:solde|bilan) (?:d ouverture|initial)|opening balance"
    rf"|(?:reports?|solde reporte)(?: (?:{_WHAT_IS_CARRIED}))*$"
    r"|(?:(?:bal|balance|totals?) )?(?:b (?:f|d|fwd)|brought (?:forward|down))$"
)
_CLOSING = re.compile(
    r"(?:(?:sous )?(?:total|totaux|solde) )?a reporter$"
    rf"|(?:sous )?(?:total|totaux) (?:du mois )?(?:de |d )?(?:{_MONTH})(?: \d+)?$"
    r"|(?:(?:bal|balance|totals?) )?(?:c (?:f|d|fwd)|carried (?:forward|down))$"
)


def is_opening_entry(label: str) -> bool:
    return bool(_OPENING.match(fold(label[:_LONGEST])))


def is_carried(label: str) -> bool:
    return is_opening_entry(label) or bool(_CLOSING.match(fold(label[:_LONGEST])))
