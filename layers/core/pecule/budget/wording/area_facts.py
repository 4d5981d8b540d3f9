"""Facts on one problem area: its movement, its usual level, how often against how much, and what to make of it."""

from decimal import Decimal

from pecule.budget.areas import MARKED_RISE, Area, Standing, comes_in_lumps, smallest_sum
from pecule.budget.plan.build import Plan
from pecule.budget.score import TARGETS, percent_change
from pecule.budget.usual import usual_level
from pecule.budget.window import Line, Window, amounts_by_key, name_key
from pecule.budget.wording.phrases import euros, month_name, percent, spending_on
from pecule.ledger import categories
from pecule.money import ZERO, rounded, share
from pecule.narration.script import Fact, Tone

# Past this, a percentage says less than the two amounts.
LARGEST_PERCENT_SAID = 300
LARGEST_PERCENT_IGNORED = 3
FEWEST_PAYMENTS_COUNTED = 3
_NOTES_ON_FINDINGS: dict[str, tuple[str, Tone]] = {
    "debt_collection": ("semblent comprendre le remboursement d’une dette", "neutral"),
    "double_charge": ("comprennent un paiement qui semble avoir été débité deux fois", "bad"),
}


def area_facts(area: Area, number: int, plan: Plan) -> list[Fact]:
    """`area_N` first."""
    line, window, name = area.line, plan.case.window, f"area_{number}"
    if line.bucket == "compound":
        return _on_savings(area, name, window)
    predicates = {
        name: (_movement(line, month_name(window.previous, window.current)), _movement_tone(area, plan)),
        f"{name}_context": _context(area, plan),
        f"{name}_count": _frequency(line, window),
        f"{name}_last_year": _a_year_ago(line, window),
        f"{name}_note": _note(area, plan),
    }
    subject = spending_on(line.name)
    facts = []
    for fact_id, found in predicates.items():
        if found:
            value = rounded(line.current) if fact_id == name else None
            facts.append(Fact(fact_id, value, f"{subject} {found[0]}", tone=found[1], subject=subject, pronoun="elles"))
    return facts


def _on_savings(area: Area, name: str, window: Window) -> list[Fact]:
    line = area.line
    subject = "votre épargne du mois" if line.current >= 0 else "votre solde du mois"
    text = f"{subject} est de {euros(line.current)}"
    if line.previous is not None:
        text += f" (contre {euros(line.previous)} en {month_name(window.previous, window.current)})"
    facts = [Fact(name, rounded(line.current), text, tone="bad" if area.is_problem else "neutral")]
    if area.is_problem and window.current.total_income:
        gap = rounded(area.at_stake)
        text = f"il manque {euros(gap)} pour épargner {percent(TARGETS['compound'])} de vos revenus"
        facts.append(Fact(f"{name}_context", gap, text, tone="bad"))
    return facts


def _movement(line: Line, earlier: str) -> str:
    now = euros(line.current)
    if line.previous is None:
        return f"s’élèvent à {now}"
    if not line.previous:
        return f"s’élèvent à {now} (rien en {earlier})" if line.current else "sont nulles"
    change = percent_change(line.current, line.previous) or Decimal(0)
    if not change:
        return f"sont stables ({now})"
    if abs(change) <= LARGEST_PERCENT_IGNORED:
        return f"sont presque stables ({now} contre {euros(line.previous)} en {earlier})"
    if line.previous < 0 or abs(change) > LARGEST_PERCENT_SAID:
        return f"sont passées de {euros(line.previous)} en {earlier} à {now}"
    way = "augmenté" if change > 0 else "baissé"
    return f"ont {way} de {percent(abs(change))} ({now} contre {euros(line.previous)} en {earlier})"


def _movement_tone(area: Area, plan: Plan) -> Tone:
    line = area.line
    has_fallen = line.previous is not None and line.current < line.previous * (1 - MARKED_RISE)
    if has_fallen and area.standing is not Standing.URGENT:
        # Spending less on food or health is not always good news.
        return "good" if line.bucket == "choice" else "neutral"
    has_gone_up = line.previous is not None and line.current > line.previous
    return "bad" if area.standing is Standing.URGENT or (has_gone_up and _has_risen(area, plan)) else "neutral"


def _has_risen(area: Area, plan: Plan) -> bool:
    line = area.line
    is_small = line.rise < smallest_sum(plan)
    if comes_in_lumps(line, plan) or (is_small and not area.is_problem):
        return False
    return line.rise > line.usual * MARKED_RISE


def _context(area: Area, plan: Plan) -> tuple[str, Tone] | None:
    window = plan.case.window
    line, income = area.line, window.current.total_income
    if line.is_bucket and line.bucket and area.is_problem and income:
        target = percent(TARGETS[line.bucket])
        return f"dépassent de {euros(rounded(area.at_stake))} leur repère de {target} des revenus", "bad"
    if line.category is categories.BANK_FEES and area.standing is Standing.URGENT and line.past:
        months = [*line.past, line.current][-12:]
        return f"totalisent {euros(rounded(sum(months, ZERO), 0))} sur {len(months)} mois", "bad"
    if line.usual and _has_risen(area, plan) and len(line.past) > 1:
        return f"dépassent leur niveau habituel, qui est de {euros(line.usual)}", "bad"
    weight = share(line.current, income)
    if window.current.complete and 0 < weight <= 100 and not plan.case.earnings.is_irregular:
        return f"pèsent {percent(weight)} de vos revenus du mois", "neutral"
    return None


def _frequency(line: Line, window: Window) -> tuple[str, Tone] | None:
    count = window.current.category_counts.get(line.name, 0)
    if count < FEWEST_PAYMENTS_COUNTED or not line.reducible:
        return None
    text = f"se répartissent en {count} paiements de {euros(rounded(line.current / count, 0))} en moyenne"
    earlier = [Decimal(month.category_counts.get(line.name, 0)) for month in window.past if month.category_counts]
    if earlier and window.current.complete and usual_level(earlier) not in (0, count):
        text += f", contre {usual_level(earlier)} d’habitude"
    return text, "neutral"


def _a_year_ago(line: Line, window: Window) -> tuple[str, Tone] | None:
    month = window.a_year_ago
    amount = amounts_by_key(month).get(name_key(line.name), ZERO) if month else ZERO
    if month is None or amount <= 0:
        return None
    return f"étaient de {euros(rounded(amount, 0))} en {month.when.in_french}", "neutral"


def _note(area: Area, plan: Plan) -> tuple[str, Tone] | None:
    """What a counsellor would make of it."""
    line, case = area.line, plan.case
    if area.standing is Standing.URGENT and line.category is categories.BANK_FEES:
        return "ne sont pas une fatalité\xa0: certains frais se plafonnent, d’autres se négocient", "neutral"
    if area.standing is Standing.URGENT:
        return "semblent comprendre un crédit renouvelable, à ne plus utiliser", "bad"
    if found := case.window.findings_on(line, *_NOTES_ON_FINDINGS):
        return _NOTES_ON_FINDINGS[found[0].kind]
    if (
        line.category in (categories.UNKNOWN, categories.CASH)
        or line.bucket is None
        or line.doubtful * 2 > line.current
    ):
        return "restent à préciser avant d’en tirer une conclusion", "neutral"
    if comes_in_lumps(line, plan):
        return "tombent par à-coups, et se préparent par une provision", "neutral"
    for one_off in case.one_offs:
        if one_off.line.name == line.name:
            nature = "une facture annuelle" if one_off.is_yearly else "un paiement qui semble ponctuel"
            return f"comprennent {nature}, et ne demandent pas d’effort durable", "neutral"
    if case.window.findings_on(line, "instalments"):
        return "comprennent un paiement en plusieurs fois, qui aura une fin", "neutral"
    if line.is_bucket or any(step.line.name == line.name for step in plan.steps):
        return None
    return _outside_the_plan(area, plan)


def _outside_the_plan(area: Area, plan: Plan) -> tuple[str, Tone] | None:
    line = area.line
    if line.category is categories.TOBACCO_AND_BETS:
        return "n’ont pas de bon niveau\xa0: toute baisse est un gain", "bad"
    if area.standing is Standing.BURDEN:
        return "forment votre plus grosse charge, que le plan ne réduit pas", "neutral"
    if line.category in (categories.TAXES, categories.LOANS):
        return "sont une obligation, que le plan ne réduit pas", "neutral"
    if line.bucket == "core" and line.category is not categories.BANK_FEES:
        return "répondent à un besoin, que le plan ne réduit pas", "neutral"
    is_within_its_ceiling = line.current <= (plan.case.standing.ceiling_on(line) or line.current)
    if (
        is_within_its_ceiling
        and not area.is_problem
        and not _has_risen(area, plan)
        and plan.case.window.current.complete
    ):
        return "ne demandent aucune correction", "good"
    return None
