"""The French of the sections that look beyond the month. No model words them."""

from decimal import Decimal

from pecule.budget.doubt import score_range
from pecule.budget.months import MonthData
from pecule.budget.plan.build import Plan
from pecule.budget.plan.reserve import EmergencyFund, GoalPace
from pecule.budget.plan.savings import monthly_share
from pecule.budget.sections import (
    GoalProgress,
    Reserve,
    ScoreRange,
    SteadyBudget,
    UsualMonth,
    YearlyBill,
    YearlyCalendar,
)
from pecule.budget.usual import mean, usual_level
from pecule.budget.wording.phrases import euros, months_of, quoted, round_euros
from pecule.money import ZERO, rounded
from pecule.narration.language import FRENCH, capitalise
from pecule.periods import Month, french_date

# With fewer, nothing is usual yet.
FEWEST_USUAL_MONTHS = 3


def score_doubt(month: MonthData) -> ScoreRange | None:
    lowest, highest = score_range(month)
    if month.doubt is None or lowest == highest:
        return None
    text = (
        f"Ce score est à confirmer : il se situe entre {lowest} et {highest} sur 3, car le classement de "
        f"{round_euros(month.doubt.amount)} d’opérations est incertain."
    )
    questions = [FRENCH.typeset(f"{capitalise(about)} : de quoi s’agit-il ?") for about in month.doubt.questions]
    amount = rounded(month.doubt.amount)
    return ScoreRange(amount=amount, lowest=lowest, highest=highest, questions=questions, text=FRENCH.typeset(text))


def usual_month(plan: Plan) -> UsualMonth | None:
    window, earnings = plan.case.window, plan.case.earnings
    months = len(window.year)
    if months < FEWEST_USUAL_MONTHS:
        return None
    if earnings.is_irregular:
        spending = mean([month.total_core + month.total_choice for month in window.year])
        text = f"Un mois moyen vous apporte {round_euros(earnings.usual)} et vous en coûte {round_euros(spending)}."
    else:
        spending = usual_level([month.total_core + month.total_choice for month in window.past])
        text = f"Un mois ordinaire vous apporte {round_euros(earnings.usual)} et vous en coûte {round_euros(spending)}."
    verb = "reste" if earnings.mean_surplus >= 0 else "manque"
    text += f" Sur {months} mois, bons et mauvais confondus, il vous {verb} en moyenne "
    text += f"{round_euros(abs(earnings.mean_surplus))} par mois."
    figures = {"income": earnings.usual, "spending": spending, "surplus": earnings.mean_surplus}
    return UsualMonth(months=months, text=text, **{name: rounded(amount) for name, amount in figures.items()})


def steady_budget(plan: Plan) -> SteadyBudget | None:
    steady = plan.savings.steady
    if steady is None or not steady.live_on:
        return None
    text = f"Prévoyez de vivre sur {euros(steady.live_on)} par mois"
    if steady.tax_provision:
        text += f", après avoir réservé {euros(steady.tax_provision)} aux cotisations et aux impôts"
        text += " (d’après vos paiements passés : vos prochains avis peuvent être plus élevés)."
    else:
        text += ". Aucune cotisation ni aucun impôt n’apparaît encore : si vous en devez, retirez-les de cette somme."
    if steady.spending - steady.live_on >= steady.live_on / 10:
        text += f" C’est moins que les {euros(steady.spending)} que vous dépensez en moyenne."
    if steady.is_out_of_reach:
        if steady.live_on <= steady.needs:
            text += " Cette somme ne couvre que vos nécessités."
        text += " Vos revenus moyens n’y suffisent pas pour l’instant."
    return SteadyBudget(live_on=steady.live_on, provision=steady.tax_provision or None, text=FRENCH.typeset(text))


def reserve(plan: Plan) -> Reserve | None:
    """Left out in difficulty, where it would only be one more thing out of reach."""
    fund = plan.savings.fund
    if fund is None or plan.case.in_difficulty:
        return None
    unit = "train de vie" if plan.savings.steady else "revenus"
    aim = f"{fund.months_aimed_at} mois de {unit}, soit {euros(fund.target)}"
    if fund.balance is None or fund.months is None:
        text = f"Un bon repère : {aim}. Pour vous situer, ajoutez un relevé de votre épargne qui en donne le solde."
    else:
        text = f"{_held(fund.balance, f'{months_of(fund.months)} de {unit}', plan)} {_against(fund, aim)}"
    return Reserve(balance=fund.balance, months=fund.months, target=fund.target, text=FRENCH.typeset(text))


def _held(balance: Decimal, covered: str, plan: Plan) -> str:
    balances = plan.case.window.current.balances
    earmarked = sum((goal.saved for goal in plan.case.goals), ZERO)
    apart = f", hors {round_euros(earmarked)} déjà réunis pour vos projets" if earmarked else ""
    spoken_for = "le mois à venir et un trimestre de cotisations" if plan.savings.steady else "le mois à venir"
    if balances and balances.savings is not None:
        made_of = "épargne et excédent des comptes courants"
        if plan.savings.steady and balances.current is not None:
            made_of = f"épargne et comptes courants, sans {spoken_for}"
        return f"Votre réserve, {round_euros(balance)}, couvre {covered} ({made_of}{apart})."
    held = f"gardent {round_euros(balance)} de réserve, soit {covered}" if balance else "ne gardent pas de réserve"
    accounts, advice = "vos comptes courants", "Si vous avez de l’épargne ailleurs, ajoutez-en le relevé."
    if moved := plan.case.window.moved_to_savings:
        accounts += f" et les {round_euros(moved)} virés vers votre épargne"
        advice = "C’est une estimation : le solde de cette épargne la confirmerait."
    return f"Une fois mis à part {spoken_for}, {accounts} {held}{apart}. {advice}"


def _against(fund: EmergencyFund, aim: str) -> str:
    if not fund.balance:
        return f"Un bon repère : {aim}."
    if not fund.is_full:
        return f"Il manque {round_euros(fund.target - fund.balance)} pour atteindre {aim}."
    text = f"Le repère de {aim}, est atteint."
    if fund.spare >= fund.one_month:
        text += f" Les {round_euros(fund.spare)} qui le dépassent peuvent aller à vos projets."
    return text


def yearly_calendar(plan: Plan) -> YearlyCalendar | None:
    coming = plan.savings.bills
    if not coming:
        return None
    bills = []
    for bill in coming:
        text = f"{capitalise(bill.due.in_french)}\xa0: {quoted(bill.label)}, environ {round_euros(bill.amount)}."
        bills.append(YearlyBill(month=str(bill.due), label=bill.label, amount=rounded(bill.amount), text=text))
    total, monthly = round_euros(sum((bill.amount for bill in coming), ZERO)), monthly_share(coming)
    text = f"D’ici un an, attendez-vous à {total} de factures annuelles, soit {euros(monthly)} par mois."
    return YearlyCalendar(bills=bills, monthly_provision=monthly, text=text)


def goal_progress(plan: Plan) -> list[GoalProgress]:
    return [
        GoalProgress(
            name=pace.goal.name,
            amount=pace.goal.amount,
            date=pace.goal.date,
            monthly_needed=pace.monthly_needed,
            reached=str(pace.reached) if pace.reached else None,
            on_time=pace.is_on_time,
            text=f"{quoted(pace.goal.name)}, {euros(pace.goal.amount)} pour le {french_date(pace.goal.date)}"
            + FRENCH.typeset(f" : {_pace(pace, plan)}."),
        )
        for pace in plan.savings.goals
    ]


def _pace(pace: GoalPace, plan: Plan) -> str:
    if not pace.left:
        return "la somme est réunie"
    if plan.case.in_difficulty:
        return "ce projet attendra que votre budget soit rétabli"
    if pace.is_funded:
        return "ce que votre réserve contient au-delà du repère de précaution le finance déjà"
    if pace.reached is None:
        return f"il faudrait {euros(pace.monthly_needed)} par mois, que votre budget ne dégage pas pour l’instant"
    text = f"atteint en {pace.reached.in_french} {_means(pace, plan)}"
    if pace.is_on_time:
        return f"{text}, donc à temps"
    if Month.of(pace.goal.date) <= plan.case.window.current.when:
        return f"{text} ; sa date est passée"
    return f"{text}, donc en retard ; à lui seul, il demande {euros(pace.monthly_needed)} par mois"


def _means(pace: GoalPace, plan: Plan) -> str:
    text = f"avec {euros(plan.savings.transfer)} d’épargne par mois"
    fund = plan.savings.fund
    if pace.from_reserve:
        text += f" et {round_euros(pace.from_reserve)} pris sur l’excédent de votre réserve"
    elif fund and fund.missing_before_goals:
        text += ", une fois l’épargne de précaution réunie"
    elif pace.goal.saved:
        text += f", en plus des {euros(pace.goal.saved)} déjà notés"
    if fund is None or fund.balance is None:
        text += " (à compter de ce mois, et sans rien garder pour l’épargne de précaution)"
    return text
