"""Facts that make a report this household's own. A model chooses among them, and none names anyone."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from pecule.budget.plan.build import Plan
from pecule.budget.profile import Profile
from pecule.budget.response import FollowUp
from pecule.budget.score import BUCKET_NAMES
from pecule.budget.window import NOTABLE_RISE, Window
from pecule.budget.wording.phrases import euros, months_of, quoted, round_euros, spending_on
from pecule.money import rounded
from pecule.narration.script import Fact

MONTHS_IN_A_STREAK = 3
TARGETS_TOLD = 3
FINDINGS_TOLD = 2
_FINDINGS = {
    "double_charge": "un paiement de {amount} semble avoir été débité deux fois",
    "fee_over_cap": "vos frais bancaires semblent dépasser de {amount} le plafond légal",
    "income_stopped": "un versement régulier d’environ {amount} manque ce mois-ci",
    "price_rise": "le prix d’un de vos contrats a augmenté de {amount}",
    "new_subscription": "un nouvel abonnement de {amount} est apparu",
    "overlapping_subscriptions": "des abonnements font double emploi, pour {amount} par mois",
}
_EFFORTS = {
    "self-employed": "composer avec des rentrées inégales demande de la constance",
    "student": "tenir un budget pendant ses études demande de l’organisation",
    "unemployed": "tenir ses comptes pendant une période sans emploi demande du courage",
}
_STATUSES = {
    "employee": "vous vivez d’un salaire",
    "self-employed": "vous travaillez à votre compte",
    "student": "vous menez vos études de front avec ce budget",
    "retired": "vous êtes à la retraite",
    "unemployed": "vous traversez une période sans emploi",
}


def personal_facts(plan: Plan, follow_ups: Sequence[FollowUp]) -> Iterator[Fact]:
    """Most telling first: the last are left out when a prompt would be too long."""
    window = plan.case.window
    yield from _last_plan(follow_ups)
    yield from _household(plan.case.profile)
    yield from _recognition(plan)
    yield from _savings(plan)
    if window.current.complete:
        yield from _progress(window)
    yield from _findings(plan)


def _last_plan(follow_ups: Sequence[FollowUp]) -> Iterator[Fact]:
    judged = [item for item in follow_ups if item.actual is not None]
    for number, item in enumerate(judged[:TARGETS_TOLD], 1):
        subject = "votre épargne" if item.category == BUCKET_NAMES["compound"] else spending_on(item.category)
        verb = "avez tenu" if item.met else "n’avez pas tenu"
        text = f"vous {verb} l’objectif de {euros(item.target)} sur {subject}"
        yield Fact(f"target_{number}", item.actual, text, tone="good" if item.met else "bad")
    met = sum(bool(item.met) for item in judged)
    if len(judged) > 1 and met == len(judged):
        yield Fact("follow_up", met, f"vous avez tenu les {met} objectifs de votre dernier plan", tone="good")
    elif len(judged) > 1 and met:
        yield Fact("follow_up", met, f"vous avez tenu {met} des {len(judged)} objectifs de votre dernier plan")


def _household(profile: Profile) -> Iterator[Fact]:
    children = "un enfant" if profile.children == 1 else f"{profile.children} enfants"
    if profile.adults and profile.children:
        people = profile.adults + profile.children
        yield Fact("household", people, f"ce budget fait vivre {people} personnes, dont {children}")
    elif profile.children:
        yield Fact("household", None, f"ce budget fait aussi vivre {children}")
    elif profile.adults and profile.adults > 1:
        yield Fact("household", profile.adults, f"ce budget fait vivre {profile.adults} adultes")
    if profile.status:
        yield Fact("status", profile.status, _STATUSES[profile.status])


def _recognition(plan: Plan) -> Iterator[Fact]:
    """What a counsellor would acknowledge. A model's own words may not speak of the household's life."""
    case = plan.case
    if case.profile.children and (case.in_difficulty or case.earnings.is_modest):
        text = "faire vivre une famille avec ce budget demande une attention de tous les jours"
        if case.profile.adults == 1:
            text = "tenir le budget d’une famille sans autre adulte demande beaucoup"
    elif case.profile.status in _EFFORTS:
        text = _EFFORTS[case.profile.status]
    elif case.earnings.is_irregular:
        text = _EFFORTS["self-employed"]
    else:
        return
    yield Fact("recognition", None, text)


def _savings(plan: Plan) -> Iterator[Fact]:
    fund = plan.savings.fund
    if fund and fund.months and not plan.case.in_difficulty:
        unit = "train de vie" if plan.savings.steady else "revenus"
        text = f"votre réserve couvre {months_of(fund.months)} de {unit}"
        yield Fact("reserve", fund.months, text, tone="good" if fund.is_full else "neutral")
    pace = plan.savings.next_goal
    if pace and pace.reached:
        when = "peut déjà être financé" if pace.is_funded else f"serait financé en {pace.reached.in_french}"
        text, redacted = f"votre projet {quoted(pace.goal.name)} {when}", f"votre prochain projet {when}"
        yield Fact("goal", str(pace.reached), text, redacted=redacted, tone="good" if pace.is_on_time else "bad")
    for bill in plan.savings.bills[:1]:
        text = f"une facture annuelle d’environ {round_euros(bill.amount)} est attendue en {bill.due.in_french}"
        yield Fact("next_bill", rounded(bill.amount), text)


def _progress(window: Window) -> Iterator[Fact]:
    month = window.current
    wants = [line for line in window.lines if line.bucket == "choice" and line.reducible and not line.is_doubtful]
    best = max(wants, key=lambda line: line.usual - line.current, default=None)
    if best and best.usual - best.current >= NOTABLE_RISE:
        figures = f"{round_euros(best.current)} contre {euros(best.usual)}"
        subject = spending_on(best.name)
        text = f"{subject} sont sous leur niveau habituel ({figures})"
        yield Fact("effort", rounded(best.usual - best.current), text, tone="good", subject=subject, pronoun="elles")

    streak = 0
    for other in takewhile(lambda other: other.total_compound > 0, reversed(window.year)):
        if month.when.since(other.when) == streak:
            streak += 1
    if streak >= MONTHS_IN_A_STREAK:
        yield Fact("streak", streak, f"vos revenus couvrent vos dépenses depuis {streak} mois d’affilée", tone="good")

    if before := window.a_year_ago:
        then, now = before.total_core + before.total_choice, month.total_core + month.total_choice
        text = f"vous avez dépensé {round_euros(now)} ce mois-ci, contre {round_euros(then)} en {before.when.in_french}"
        yield Fact("last_year", rounded(then), text, tone="good" if now < then else "neutral")


def _findings(plan: Plan) -> Iterator[Fact]:
    acted_on = [step.finding for step in plan.steps]
    others = [finding for finding in plan.case.window.findings(*_FINDINGS) if finding not in acted_on]
    for number, finding in enumerate(others[:FINDINGS_TOLD], 1):
        amount = rounded(abs(finding.amount))
        yield Fact(f"finding_{number}", amount, _FINDINGS[finding.kind].format(amount=euros(amount)), tone="bad")
