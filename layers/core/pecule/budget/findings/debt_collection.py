"""Money that goes to a bailiff or a debt collector, or that was seized."""

import re
from collections.abc import Iterator

from pecule.budget.findings.incidents import paid
from pecule.budget.findings.view import View
from pecule.budget.months import Finding
from pecule.budget.situation import SEIZURE
from pecule.ledger.entries import Entry

# On a label's folded words. « Recouvrement » alone is no sign: the tax office's ordinary debits say it too.
_COLLECTOR = re.compile(r"\b(?:huissiers?|commissaires? (?:de )?justice|intrum|eos france|hoist finance|iqera)\b")
_SEIZURE = re.compile(r"\b(?:saisie (?:attribution|administrative)|frais (?:de |sur )?saisie|satd|tiers detenteur)\b")


def find(view: View) -> Iterator[Finding]:
    if seized := [entry for entry in view.month.debits if _says(entry, _SEIZURE)]:
        text = f"Une saisie semble avoir touché votre compte : {view.money(paid(seized))} ce mois-ci, frais compris."
        text += " Lisez l'avis sans attendre : le délai pour la contester est court."
        yield view.finding("debt_collection", SEIZURE, paid(seized), text, right_to="seizure")
    if collected := [entry for entry in view.month.debits if is_collected(entry) and entry not in seized]:
        text = (
            f"Vous avez versé {view.money(paid(collected))} à un commissaire de justice (huissier) ou à une société "
            "de recouvrement. S'il s'agit d'une dette, demandez-en le décompte écrit, et n'interrompez pas un "
            "échéancier sans le renégocier."
        )
        category = collected[-1].category.name
        yield view.finding(
            "debt_collection", "Recouvrement", paid(collected), text, category=category, right_to="budget_help"
        )


def is_collected(entry: Entry) -> bool:
    return _says(entry, _COLLECTOR) or _says(entry, _SEIZURE)


def _says(entry: Entry, pattern: re.Pattern[str]) -> bool:
    return pattern.search(" ".join(entry.wording.words)) is not None
