"""Each step of the plan as an infinitive clause."""

from pecule.budget.months import Finding
from pecule.budget.plan.build import Plan
from pecule.budget.plan.savings import monthly_share
from pecule.budget.plan.steps import Reason, Step
from pecule.budget.wording.phrases import euros, month_name, of, quoted, round_euros, spending_on
from pecule.money import rounded
from pecule.narration.script import Fact
from pecule.periods import Month

_ON_FINDINGS = {
    "overdraft_risk": "parer à un découvert d’environ {amount}, en décalant une dépense ou en prévenant votre banque",
    "double_charge": "vérifier un probable double débit de {amount}{label} et en demander le remboursement",
    "fee_over_cap": "demander à votre banque de justifier ou de rembourser {amount} de frais",
    "bank_fees": "demander à votre banque un geste sur {amount} de frais",
    "overlapping_subscriptions": "choisir entre vos abonnements qui font double emploi{label}",
    "price_rise": "renégocier ou quitter le contrat dont le prix a augmenté{label}",
}
_WITHOUT_A_FIGURE = {
    Reason.REVOLVING: "ne plus puiser dans un crédit renouvelable",
    Reason.REVOLVING_WITH_HELP: "ne plus puiser dans un crédit renouvelable, et le faire examiner dans un Point "
    "conseil budget, gratuit et confidentiel",
    Reason.BENEFITS: "faire le point sur vos droits",
    Reason.GET_HELP: "prendre rendez-vous dans un Point conseil budget, gratuit et confidentiel",
    Reason.NO_INCOME: "vérifier que tous vos revenus sont bien comptés, puis faire le point sur vos droits",
    Reason.SETTLE_DOUBT: "confirmer la catégorie des opérations incertaines, pour que votre bilan soit juste",
    Reason.FIXED_COSTS: "passer en revue les contrats compris dans vos nécessités",
    Reason.DETAIL: "noter vos dépenses par catégorie pendant un mois",
    Reason.CHECK_IN: "relire votre relevé une fois par semaine",
}


def action_fact(step: Step, number: int, plan: Plan) -> Fact:
    name = f"action_{number}"
    if step.finding:
        value = rounded(step.finding.monthly_saving or step.finding.amount)
        text = _on_finding(step.finding, f" ({quoted(step.finding.label)})")
        return Fact(name, value, text, redacted=_on_finding(step.finding, ""), role="action")
    if step.reason is Reason.GOAL:
        return Fact(name, None, _on_goal(plan, named=True), redacted=_on_goal(plan, named=False), role="action")
    if step.reason in _WITHOUT_A_FIGURE:
        return Fact(name, None, _WITHOUT_A_FIGURE[step.reason], role="action")
    return Fact(name, rounded(step.target), _CLAUSES[step.reason](step, plan), role="action")


def _cut(step: Step, plan: Plan) -> str:
    line = step.line
    text = f"ramener {spending_on(line.name)} de {euros(line.current)} à {euros(step.target)}"
    if step.target == line.usual and len(line.past) > 1:
        text += ", votre niveau habituel"
    elif step.target == line.usual and line.previous is not None:
        text += f", comme en {month_name(plan.case.window.previous, plan.case.window.current)}"
    return f"{text}, soit {euros(step.action.monthly_gain)} de moins par mois"


def _hold(step: Step, _plan: Plan) -> str:
    return f"maintenir {spending_on(step.line.name)} à {euros(step.target)} par mois au plus"


def _fees(_step: Step, plan: Plan) -> str:
    return f"demander à votre banque de revoir les {euros(plan.case.strain.fees)} de frais de ce mois"


def _overdraft(_step: Step, plan: Plan) -> str:
    overdraft = plan.case.strain.overdraft
    if overdraft and overdraft.is_covered:
        return "garder une avance sur votre compte courant, prise sur votre épargne, pour éviter le découvert"
    if overdraft and overdraft.at_month_end:
        return "parler de votre découvert à votre banque, pour le résorber par étapes et éviter les frais"
    return "repérer les prélèvements qui font passer votre compte à découvert"


def _betting(step: Step, _plan: Plan) -> str:
    return f"faire une pause sur le tabac ou les jeux d’argent, qui ont pris {euros(step.line.current)} ce mois-ci"


def _income_fell(_step: Step, plan: Plan) -> str:
    income = euros(plan.case.window.current.total_income)
    return f"recaler votre budget sur vos revenus actuels de {income}, si la baisse se confirme"


def _save(step: Step, plan: Plan) -> str:
    fund = plan.savings.fund
    has_goals = any(pace.left for pace in plan.savings.goals)
    if fund is None or fund.balance is None:
        purpose = "votre épargne de précaution, puis vos projets" if has_goals else "votre épargne de précaution"
    elif fund.is_full or (has_goals and not fund.missing_before_goals):
        purpose = "vos projets"
    elif has_goals:
        purpose = f"votre épargne de précaution, jusqu’à {euros(fund.least)}, puis vos projets"
    else:
        purpose = f"votre épargne de précaution, jusqu’à {euros(fund.target)}"
    text = f"programmer un virement mensuel {of(euros(step.target))} (virements actuels compris) vers {purpose}"
    earlier = plan.case.standing.transfer
    if not earlier or earlier == step.target:
        return text
    return f"{text}, au lieu de {euros(earlier)}, car {_why_it_moved(step.target > earlier, plan)}"


def _why_it_moved(has_risen: bool, plan: Plan) -> str:
    if has_risen:
        return "vos mois laissent davantage"
    return "vos revenus ont baissé" if plan.case.earnings.has_fallen else "votre marge moyenne ne le permet plus"


def _yearly(step: Step, plan: Plan) -> str:
    extent = "pour" if step.target >= monthly_share(plan.savings.bills) else "pour une partie de"
    return f"mettre de côté {euros(step.target)} par mois {extent} vos factures annuelles"


def _one_off(step: Step, _plan: Plan) -> str:
    return f"mettre de côté {euros(step.provision)} par mois en prévision de la prochaine grosse dépense"


def _live_on(_step: Step, plan: Plan) -> str:
    steady = plan.savings.steady
    if steady is None:
        return "vivre chaque mois sur la même somme"
    text = f"vivre sur {euros(steady.live_on)} par mois hors cotisations et impôts, que le mois soit bon ou creux"
    earlier = plan.case.standing.live_on
    if earlier and earlier != steady.live_on:
        text += f" (au lieu de {euros(earlier)}, d’après vos moyennes sur {len(plan.case.window.year)} mois)"
    return text


def _tax_provision(step: Step, _plan: Plan) -> str:
    if not step.target:
        return "réserver une part de chaque encaissement à vos cotisations et à vos impôts"
    return f"réserver en moyenne {euros(step.target)} par mois à vos cotisations et à vos impôts"


def _emergency_fund(_step: Step, plan: Plan) -> str:
    fund = plan.savings.fund
    if fund is None:
        return "viser une épargne de précaution de 2 à 6 mois de revenus"
    size = f"{fund.months_aimed_at} mois"
    if fund.is_full:
        return f"garder au moins {size} de réserve, soit {euros(fund.target)}"
    if plan.savings.steady and fund.balance:
        return f"porter avec les bons mois votre réserve de {round_euros(fund.balance)} à {euros(fund.target)} ({size})"
    if plan.savings.steady:
        return f"bâtir avec les bons mois une réserve de {size}, soit {euros(fund.target)}"
    return f"viser une épargne de précaution de {size} de revenus, soit {euros(fund.target)}"


def _on_goal(plan: Plan, *, named: bool) -> str:
    pace = plan.savings.next_goal
    if pace is None:
        return "donner un nom, un montant et une date à votre prochain projet"
    project = f"votre projet {quoted(pace.goal.name)}" if named else "votre prochain projet"
    if pace.is_funded:
        return f"réserver à {project} les {euros(pace.left)} qu’il demande, que votre réserve peut déjà fournir"
    if pace.reached and pace.is_on_time:
        return f"consacrer votre épargne à {project}, qui serait financé en {pace.reached.in_french}"
    if pace.reached:
        return f"revoir la date ou le montant de {project}, qui ne serait financé qu’en {pace.reached.in_french}"
    return f"revoir la date ou le montant de {project}, hors d’atteinte pour {Month.of(pace.goal.date).in_french}"


def _on_finding(finding: Finding, label: str) -> str:
    clause = _ON_FINDINGS[finding.kind].format(amount=euros(abs(finding.amount)), label=label)
    if finding.monthly_saving:
        clause += f", pour économiser jusqu’à {euros(finding.monthly_saving)} par mois"
    return clause


_CLAUSES = {
    Reason.CUT: _cut,
    Reason.HOLD: _hold,
    Reason.FEES: _fees,
    Reason.OVERDRAFT: _overdraft,
    Reason.INCOME_FELL: _income_fell,
    Reason.BETTING: _betting,
    Reason.SAVE: _save,
    Reason.YEARLY: _yearly,
    Reason.ONE_OFF: _one_off,
    Reason.LIVE_ON: _live_on,
    Reason.TAX_PROVISION: _tax_provision,
    Reason.EMERGENCY_FUND: _emergency_fund,
}
