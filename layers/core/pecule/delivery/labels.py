"""The French that the page, the e-mail and the terminal all put around the advice."""

from pecule.budget.findings.rights import right
from pecule.budget.months import Finding
from pecule.budget.response import AdviceResponse, BucketShare
from pecule.budget.score import SCORE_LABELS_FR
from pecule.budget.wording.phrases import euros, of, out_of_three, percent
from pecule.money import ZERO, rounded
from pecule.narration.language import FRENCH
from pecule.periods import Month

_SOURCES = {
    "rules": "Chiffres calculés et texte rédigé par Pécule, sans modèle de langage.",
    "mixed": "Chiffres calculés par Pécule ; texte rédigé en partie par un modèle de langage.",
    "model": "Chiffres calculés par Pécule ; texte rédigé par un modèle de langage.",
}
# A score is not what these plans are for.
_AIMS = {"difficulty": "l’essentiel d’abord", "irregular": "lisser vos revenus"}


def title(advice: AdviceResponse) -> str:
    return f"Votre bilan {of(Month.parse(advice.month).in_french)}"


def verdict(advice: AdviceResponse) -> str:
    return SCORE_LABELS_FR[advice.score]


def target(share: BucketShare) -> str:
    return f"{percent(share.target)} {'au moins' if share.bucket == 'compound' else 'au plus'}"


def trend(text: str) -> str:
    return "–" if text == "N/A" else text.replace("-", "−").replace("%", "\xa0%")


def aim(advice: AdviceResponse) -> str:
    if advice.situation in _AIMS:
        return _AIMS[advice.situation]
    ordinary = advice.projected_ordinary_score
    if ordinary is None or ordinary == advice.projected_score:
        return f"score visé\xa0: {out_of_three(advice.projected_score)}"
    return f"score visé sur un mois ordinaire\xa0: {out_of_three(ordinary)}"


def findings(advice: AdviceResponse) -> list[tuple[str, str]]:
    """Each text with its help, told once. The recurring charges make one entry, after what needs attention."""
    told = " ".join([*advice.recommendations, *(area.comment for area in advice.problem_areas)])
    entries = []
    for found in advice.findings:
        if found.kind != "recurring":
            help_text = found.help or ""
            entries.append((found.text, "" if help_text in told else help_text))
            told += help_text
    charges = sorted((found for found in advice.findings if found.kind == "recurring"), key=lambda found: -found.amount)
    if charges:
        total = euros(sum((charge.amount for charge in charges), ZERO))
        each = ", ".join(f"{charge.label} ({euros(rounded(charge.amount, 0))})" for charge in charges)
        rights = _rights_to_tell(charges, told)
        entries.append((f"Vos paiements réguliers coûtent {total} par an\xa0: {each}.", " ".join(rights)))
    return entries


def _rights_to_tell(charges: list[Finding], told: str) -> list[str]:
    rights = list(dict.fromkeys(charge.help for charge in charges if charge.help))
    insurance, health_cover = (FRENCH.typeset(right(name).sentence) for name in ("insurance", "health_cover"))
    if health_cover in rights and (insurance in rights or insurance in told):
        # The first names health cover too.
        rights.remove(health_cover)
    return [sentence for sentence in rights if sentence not in told]


def outlook(advice: AdviceResponse) -> list[tuple[str, list[str]]]:
    """What follows the plan: each heading with its paragraphs."""
    sections = []
    if advice.usual:
        sections.append(("Votre mois habituel", [advice.usual.text]))
    if advice.steady_budget:
        sections.append(("Vivre avec des revenus irréguliers", [advice.steady_budget.text]))
    if advice.reserve:
        sections.append(("Votre épargne de précaution", [advice.reserve.text]))
    if advice.yearly:
        sections.append(("Vos factures annuelles", [advice.yearly.text, *(bill.text for bill in advice.yearly.bills)]))
    if advice.goals:
        sections.append(("Vos projets", [goal.text for goal in advice.goals]))
    return sections


def source(advice: AdviceResponse) -> str:
    return _SOURCES[advice.source]
