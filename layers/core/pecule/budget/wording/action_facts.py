"""Each step of the plan as an infinitive clause, with the rule writer's practical tip."""

from decimal import Decimal

from pecule.budget.months import Finding
from pecule.budget.plan.one_offs import find_one_offs
from pecule.budget.plan.steps import Reason, Step
from pecule.budget.window import Window
from pecule.budget.wording.phrases import euros, of, pick, quoted, spending_on
from pecule.budget.wording.tips import CUT_TIPS, GENERAL_CUT_TIPS, TIPS
from pecule.money import rounded
from pecule.narration.script import Fact

EMERGENCY_FUND_MONTHS = (2, 6)
_ON_FINDINGS = {
    "overdraft_risk": "parer à un découvert d’environ {amount}, en décalant une dépense ou en prévenant votre banque",
    "double_charge": "vérifier un probable double débit de {amount}{label} et en demander le remboursement",
    "fee_over_cap": "demander à votre banque de justifier ou de rembourser {amount} de frais",
    "bank_fees": "demander à votre banque un geste sur {amount} de frais",
    "overlapping_subscriptions": "choisir entre vos abonnements qui font double emploi{label}",
    "price_rise": "renégocier ou quitter le contrat dont le prix vient d’augmenter{label}",
}


def action_fact(step: Step, number: int, window: Window) -> Fact:
    name = f"action_{number}"
    if step.reason is Reason.FINDING and step.finding:
        text, redacted = (_on_finding(step.finding, named=named) for named in (True, False))
        return Fact(name, rounded(step.finding.monthly_saving or step.finding.amount), text, redacted=redacted)
    return Fact(name, rounded(step.target), _clause(step, window))


def tip(step: Step, number: int, window: Window) -> str:
    if step.finding and step.reason is Reason.CUT:
        return f"Une piste : {_on_finding(step.finding, named=True)}."
    if step.finding:
        return step.finding.help or ""
    if step.reason is Reason.CUT:
        tips = CUT_TIPS.get(step.line.category.name if step.line.category else "")
        return pick(tips or GENERAL_CUT_TIPS, window.current, number)
    return pick(TIPS[step.reason], window.current, number)


def _clause(step: Step, window: Window) -> str:
    line, target = step.line, euros(step.target)
    subject = spending_on(line.name)
    if step.reason is Reason.CUT:
        usual = ", votre niveau habituel" * (bool(line.rise) and step.target == rounded(line.usual, 0))
        gain = euros(step.action.monthly_gain)
        return f"ramener {subject} de {euros(line.current)} à {target}{usual}, soit {gain} de moins par mois"
    if step.one_off:
        provision = euros(rounded(step.one_off.amount / 12, 0))
        purpose = "la prochaine échéance annuelle" if step.one_off.is_yearly else "la prochaine grosse dépense"
        return f"mettre de côté {provision} par mois en prévision de {purpose} du poste {quoted(line.name)}"
    if step.reason is Reason.EMERGENCY_FUND:
        return _emergency_fund(min(window.current.total_income, window.usual_income))
    when = ", dès le prochain mois ordinaire" * (step.target > line.current and bool(find_one_offs(window)))
    return {
        Reason.HOLD: f"maintenir {subject} à {target} par mois au plus",
        Reason.SAVE: f"programmer un virement mensuel {of(target)} vers votre épargne{when}",
        Reason.NO_INCOME: "vérifier que tous vos revenus sont bien comptés, puis faire le point sur vos droits",
        Reason.INCOME_FELL: f"recaler votre budget sur vos revenus actuels de {euros(window.current.total_income)}",
        Reason.GET_HELP: "prendre rendez-vous dans un Point conseil budget, gratuit et confidentiel",
        Reason.FIXED_COSTS: f"passer en revue les contrats compris dans vos {euros(line.current)} de nécessités",
        Reason.DETAIL: "noter vos dépenses par catégorie pendant un mois",
    }[step.reason]


def _emergency_fund(income: Decimal) -> str:
    least, most = EMERGENCY_FUND_MONTHS
    amounts = f", soit {euros(rounded(income * least, 0))} à {euros(rounded(income * most, 0))}" * bool(income)
    return f"viser une épargne de précaution de {least} à {most} mois de revenus{amounts}"


def _on_finding(finding: Finding, *, named: bool) -> str:
    label = f" ({quoted(finding.label)})" if named else ""
    clause = _ON_FINDINGS[finding.kind].format(amount=euros(abs(finding.amount)), label=label)
    return clause + f", pour économiser jusqu’à {euros(finding.monthly_saving)} par mois" * bool(finding.monthly_saving)
