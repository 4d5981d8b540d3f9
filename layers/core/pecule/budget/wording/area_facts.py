"""Facts on one problem area, and the rule writer's comment."""

from decimal import Decimal

from pecule.budget.areas import Area, Standing
from pecule.budget.plan.build import Plan
from pecule.budget.score import TARGETS, percent_change
from pecule.budget.window import Line, Window
from pecule.budget.wording.phrases import amount_of, euros, month_name, percent, pick, quoted, spending_on
from pecule.ledger import categories
from pecule.money import rounded, share
from pecule.narration.script import Fact

# Past this, a percentage says less than the two amounts.
LARGEST_PERCENT_SAID = 300
MARKED_RISE = Decimal("0.15")
_CALM = (
    "Rien à corriger pour l’instant.",
    "Un coup d’œil en fin de mois suffit.",
    "Il suffit de garder ce poste à l’œil.",
)


def area_fact(area: Area, number: int, window: Window) -> Fact:
    line = area.line
    earlier = month_name(window.previous, window.current)
    if line.bucket == "compound":
        before = "" if line.previous is None else f", contre {euros(line.previous)} en {earlier}"
        subject = "votre épargne du mois" if line.current >= 0 else "votre solde du mois"
        return Fact(f"area_{number}", rounded(line.current), f"{subject} est de {euros(line.current)}{before}")
    text = f"{spending_on(line.name)} {_movement(line, earlier)}"
    return Fact(f"area_{number}", rounded(line.current), text, amount_of(line.current, line.name))


def _movement(line: Line, earlier: str) -> str:
    now = euros(line.current)
    if line.previous is None:
        return f"s’élèvent à {now}"
    if not line.previous:
        return f"s’élèvent à {now}, alors qu’il n’y en avait pas en {earlier}" if line.current else "sont nulles"
    change = percent_change(line.current, line.previous) or Decimal(0)
    if not change:
        return f"sont stables, à {now}"
    if line.previous < 0 or abs(change) > LARGEST_PERCENT_SAID:
        return f"sont passées de {euros(line.previous)} en {earlier} à {now}"
    way = "augmenté" if change > 0 else "baissé"
    return f"ont {way} de {percent(abs(change))} ({now} contre {euros(line.previous)} en {earlier})"


def area_context(area: Area, number: int, window: Window) -> Fact | None:
    """Why the area is listed, in one more clause."""
    line, money_map = area.line, window.current.money_map
    name = f"area_{number}_context"
    # Named again, so that the clause stays true wherever a model puts it.
    subject = f"le poste {quoted(line.name)}"
    if line.is_bucket and line.bucket and area.is_problem and money_map.income:
        gap, target = rounded(area.at_stake), percent(TARGETS[line.bucket])
        if line.bucket == "compound":
            return Fact(name, gap, f"il manque {euros(gap)} pour épargner {target} de vos revenus")
        return Fact(name, gap, f"{subject} dépasse de {euros(gap)} son repère de {target} des revenus")
    if line.bucket == "compound" or line.current <= 0:
        return None
    if len(set(line.earlier)) > 1 and line.rise > line.usual * MARKED_RISE:
        rise = rounded(line.rise)
        if 0 < line.earlier[0] < line.earlier[1] < line.current:
            start = f"{month_name(window.earlier[0], window.current)}, où il était de {euros(line.earlier[0])}"
            return Fact(name, rounded(line.earlier[0]), f"{subject} monte depuis {start}")
        return Fact(name, rise, f"{subject} dépasse de {euros(rise)} sa moyenne des mois précédents")
    weight = share(line.current, money_map.income)
    return Fact(name, weight, f"{subject} pèse {percent(weight)} de vos revenus") if weight else None


def area_comment(area: Area, number: int, window: Window, plan: Plan, *, has_context: bool) -> str:
    """A template over the two facts above."""
    line = area.line
    template = f"{'' if area.is_problem else 'À surveiller : '}{{area_{number}}}."
    template += f" {{area_{number}_context}}." * has_context
    if any(one_off.line.name == line.name for one_off in plan.one_offs):
        return f"{template} Cette dépense semble ponctuelle : elle ne demande pas d’effort durable."
    if line.category in (categories.UNKNOWN, categories.CASH) or line.bucket is None:
        return f"{template} Précisez ce que recouvre ce poste avant d’y toucher."
    if area.standing is Standing.BURDEN:
        return f"{template} C’est votre plus grosse charge : elle explique en partie le poids de vos nécessités."
    if not line.reducible and not line.is_bucket and all(step.line.name != line.name for step in plan.steps):
        return f"{template} C’est une charge contrainte : le plan ne la réduit pas."
    is_calm = (
        not area.is_problem
        and line.rise <= line.usual * MARKED_RISE
        and all(step.line.name != line.name for step in plan.steps)
    )
    return f"{template} {pick(_CALM, window.current, number)}" if is_calm and window.current.total_income else template
