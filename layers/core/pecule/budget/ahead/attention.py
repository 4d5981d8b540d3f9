"""What needs the household's attention now, the most urgent first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from pecule.budget.ahead.recent import Holding
from pecule.budget.ahead.schedule import Schedule
from pecule.budget.ahead.shapes import Attention, PlanProgress
from pecule.budget.findings import bank_fees, double_charge, fee_over_cap, fragile_customer, new_subscription
from pecule.budget.findings.outlook import MIN_DAYS_OF_HISTORY, foresee
from pecule.budget.findings.overdraft import MIN_OVERDRAFT, WAY_OUT, bottom
from pecule.budget.findings.rights import right
from pecule.ledger.patterns.forecast import HORIZON, Forecast
from pecule.money import ZERO
from pecule.narration.language import FRENCH
from pecule.periods import ONE_DAY, Period, french_day

URGENT_DETECTORS = (double_charge, fee_over_cap, bank_fees, fragile_customer, new_subscription)
PAST_THE_LIMIT = (
    "Vos prochains paiements peuvent être rejetés : appelez votre banque, "
    "et faites passer d'abord le logement, l'énergie et l'alimentation."
)


def forecast_of(schedule: Schedule, holdings: Sequence[Holding]) -> Forecast | None:
    """For these accounts together, which all have a balance."""
    names = {holding.name for holding in holdings}
    rows = schedule.entries if len(names) > 1 else schedule.all_entries
    entries = [entry for entry in rows if entry.account in names]
    if not entries or (schedule.day - entries[0].date).days < MIN_DAYS_OF_HISTORY:
        return None
    known, replaced = [], set()
    for debt in schedule.cards:
        if debt.totals and debt.totals[-1].account in names:
            # The card will still be used before its total is drawn up.
            amount = max(debt.amount, debt.usual_total)
            known.append(replace(debt.totals[-1].transaction, date=debt.date, amount=-amount))
            last = debt.totals[-1]
            replaced |= {entry.id for entry in entries if (entry.payee, entry.category) == (last.payee, last.category)}
    for bill in schedule.obligations:
        if bill.kind == "yearly_bill" and len(bill.payments) == 1 and bill.last.account in names:
            known += [replace(bill.last.transaction, date=day) for day in bill.dates_after(schedule.day)[:1]]
            replaced.add(bill.last.id)
    balance = sum((holding.balance or ZERO for holding in holdings), ZERO)
    day = max(holding.known_until for holding in holdings)
    known = [replace(movement, date=max(movement.date, day + ONE_DAY)) for movement in known]
    return foresee(schedule.view, entries, balance, day, known, frozenset(replaced))


def overdrafts(
    schedule: Schedule, holdings: Sequence[Holding], authorised: Decimal | None, *, outdated: bool
) -> Iterator[Attention]:
    money = schedule.view.money
    for holding in holdings:
        if holding.balance is None:
            continue
        account = f"Le compte « {holding.name} »" if len(holdings) > 1 else "Votre compte"
        forecast = None if outdated else forecast_of(schedule, [holding])
        lowest = min(holding.balance, forecast.lowest.balance) if forecast else holding.balance
        if holding.balance < 0:
            verb = "était" if outdated else "est"
            text = f"{account} {verb} à découvert de {money(-holding.balance)} au {french_day(holding.known_until)}"
        elif forecast and forecast.runs_out_on and lowest <= -MIN_OVERDRAFT:
            text = f"{account} risque d'être à découvert dès le {french_day(forecast.runs_out_on)}"
        else:
            continue
        if forecast and lowest <= min(holding.balance, ZERO) - MIN_OVERDRAFT:
            text += f", et pourrait descendre à {bottom(schedule.view, forecast)}"
        text += "."
        if authorised and len(holdings) == 1:
            side = "au-delà" if lowest < -authorised else "dans la limite"
            text += f" C'est {side} de votre découvert autorisé de {money(authorised)}."
        is_past_the_limit = authorised is not None and holding.balance < -authorised
        text += f" {PAST_THE_LIMIT if is_past_the_limit else WAY_OUT}"
        needs_help = holding.balance < 0 and schedule.view.currency == "EUR"
        yield _attention("overdraft_risk", text, right("budget_help").sentence if needs_help else None)


def notices(schedule: Schedule, plan: Sequence[PlanProgress], *, is_this_month: bool) -> Iterator[Attention]:
    view = schedule.view
    for due in schedule.late_incomes():
        text = f"Un revenu d'environ {view.money(due.amount)} ({due.label}), attendu le {french_day(due.date)}"
        yield _attention("income_late", f"{text}, n'apparaît pas encore.")
    for detector in URGENT_DETECTORS:
        for finding in detector.find(view):
            text = finding.text
            if not is_this_month:
                text = text.replace("ce mois-ci", f"en {view.month.when.in_french}")
            yield Attention(kind=finding.kind, text=text, help=finding.help)
    for due in schedule.debits(Period(schedule.day, schedule.day + ONE_DAY * HORIZON)):
        if due.kind == "yearly_bill":
            text = f"Une facture annuelle d'environ {view.money(due.amount)} ({due.label})"
            yield _attention("yearly_bill", f"{text} est attendue vers le {french_day(due.date)}.")
    for line in plan:
        if line.status == "over":
            text = f"« {line.category} » dépasse de {view.money(-line.left)} les {view.money(line.target)} prévus."
            yield _attention("over_plan", text)


def _attention(kind: str, text: str, right_text: str | None = None) -> Attention:
    return Attention(kind=kind, text=FRENCH.typeset(text), help=FRENCH.typeset(right_text) if right_text else None)
