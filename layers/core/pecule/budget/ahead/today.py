"""Where a household stands, and what it has to live on until its next income."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, Decimal

from pecule.budget.ahead.attention import forecast_of, notices, overdrafts
from pecule.budget.ahead.commitments import young_accounts
from pecule.budget.ahead.progress import plan_progress, savings_progress
from pecule.budget.ahead.recent import Holding, entries_of
from pecule.budget.ahead.schedule import Schedule
from pecule.budget.ahead.shapes import Due, ForecastPoint, HeldBalance, Today
from pecule.budget.findings.view import View
from pecule.budget.response import Action
from pecule.errors import InsufficientDataError
from pecule.ledger.patterns.forecast import HORIZON
from pecule.money import ZERO, format_money
from pecule.narration.language import FRENCH
from pecule.periods import ONE_DAY, Month, Period, french_date, french_day

# Past this age, too much was spent unseen to say what is left now.
MAX_DAYS_OLD = 10
# Times the usual spending a day.
MOSTLY_RESERVES = 3
# An account that stops this long before the others is no longer counted.
MAX_DAYS_BEHIND = 45
# The data is as old as the oldest account through which this part of the money goes.
BUSY_SHARE = Decimal("0.15")
DAYS_AFTER_INCOME = 14
CENT = Decimal("0.01")


def look_ahead(
    view: View,
    holdings: Sequence[Holding],
    as_of: dt.date,
    actions: Sequence[Action] = (),
    authorised_overdraft: Decimal | None = None,
) -> Today:
    """`view` holds no row after `as_of`, and `actions` are the plan for that day's month."""
    counted = _counted(holdings)
    day = _data_day(view, counted)
    schedule = Schedule(view, holdings, {holding.name: holding.known_until for holding in counted}, day)
    age = (as_of - day).days
    income = schedule.next_income(day)
    outdated = age > MAX_DAYS_OLD or (income is not None and income.date < as_of)
    until = income.date if income else day + ONE_DAY * HORIZON
    upcoming = schedule.debits(Period(day, until - ONE_DAY))

    # An income that the next debits outrun, such as a benefit just before the rent, is no fresh start.
    to_keep = _shortfall_after(until, schedule) if income else ZERO

    balance = left = per_day = forecast = None
    if counted[0].balance is not None:
        balance = sum((holding.balance or ZERO for holding in counted), ZERO)
    if balance is not None:
        left = balance - _sum(upcoming)
        per_day = (max(ZERO, left - to_keep) / max(1, (until - day).days)).quantize(CENT, ROUND_DOWN)
        forecast = None if outdated else forecast_of(schedule, counted)
    usual = schedule.usual_per_day()

    is_this_month = view.month.when == Month.of(as_of)
    plan = plan_progress(actions, view.month, view.last_day) if is_this_month else []
    attention = list(overdrafts(schedule, counted, authorised_overdraft, outdated=outdated))
    if age <= MAX_DAYS_OLD:
        attention += notices(schedule, plan, is_this_month=is_this_month)
    cards = [debt for debt in schedule.cards if debt.amount]
    answer = Today(
        as_of=as_of,
        currency=view.currency,
        data_until=day,
        data_age_days=age,
        outdated=outdated,
        summary="",
        balance=balance,
        accounts=[HeldBalance(name=one.name, balance=one.balance, date=one.known_until) for one in counted],
        next_income=income,
        until=until,
        upcoming=upcoming,
        left=left,
        to_keep=to_keep,
        per_day=per_day,
        holds_reserves=_holds_reserves(left, per_day, usual),
        usual_per_day=usual,
        card_due=schedule.card_due(cards) if cards else None,
        forecast=[
            ForecastPoint.model_validate(point, from_attributes=True) for point in (forecast.days if forecast else ())
        ],
        plan=plan,
        savings=savings_progress(actions, view.month) if is_this_month else None,
        attention=attention,
        notes=[],
    )
    notes = [*_about_the_data(answer, schedule, holdings), *_about_what_is_left(answer, schedule)]
    return answer.model_copy(
        update={"summary": FRENCH.typeset(_summary(answer)), "notes": list(map(FRENCH.typeset, notes))}
    )


def _counted(holdings: Sequence[Holding]) -> list[Holding]:
    """The current accounts in use that have a balance; all of them when none has."""
    current = [holding for holding in holdings if holding.kind == "current"]
    if not current:
        raise InsufficientDataError("Aucun compte courant n’est connu : importez son relevé.")
    latest = max(holding.known_until for holding in current)
    in_use = [holding for holding in current if (latest - holding.known_until).days <= MAX_DAYS_BEHIND]
    return [holding for holding in in_use if holding.balance is not None] or in_use


def _data_day(view: View, counted: Sequence[Holding]) -> dt.date:
    moved: dict[str, Decimal] = defaultdict(Decimal)
    for entry in entries_of(view):
        moved[entry.account] += abs(entry.amount)
    busiest = max(moved[holding.name] for holding in counted)
    return min(holding.known_until for holding in counted if moved[holding.name] >= busiest * BUSY_SHARE)


def _holds_reserves(left: Decimal | None, per_day: Decimal | None, usual: Decimal | None) -> bool:
    """A little money on the eve of pay day is also a lot a day, so it must last a month too."""
    if not (left and per_day and usual):
        return False
    return per_day > usual * MOSTLY_RESERVES and left > usual * HORIZON


def _sum(dues: Sequence[Due]) -> Decimal:
    return sum((due.amount for due in dues), ZERO)


def _summary(today: Today) -> str:
    def money(amount: Decimal) -> str:
        return format_money(amount, today.currency)

    if today.outdated:
        return _as_things_stood(today)
    until = f"d'ici au {french_day(today.until)}"
    if today.left is None or today.per_day is None:
        debits = (
            f"{money(_sum(today.upcoming))} doivent être prélevés"
            if today.upcoming
            else "aucun prélèvement n'est attendu"
        )
        return f"Aucun relevé ne donne votre solde, donc ce qu'il vous reste n'est pas connu ; {debits} {until}."
    if today.left < 0 and not today.upcoming:
        return f"Vous êtes à découvert de {money(-today.left)} : chaque dépense {until} le creuse."
    if today.left < 0:
        return (
            f"Une fois les prélèvements passés, il vous manquera {money(-today.left)} {until}, sans compter vos achats."
        )
    each_day = _each_day(today)
    return f"Une fois les prélèvements passés, il vous reste {money(today.left)} {until}, {each_day}."


def _as_things_stood(today: Today) -> str:
    text = f"Vos données s'arrêtent au {french_date(today.data_until)}."
    if today.left is not None:
        amount = f"{format_money(abs(today.left), today.currency)} jusqu'au {french_day(today.until)}"
        state = f"manquait {amount}" if today.left < 0 else f"restait {amount}, {_each_day(today)}"
        text += f" À cette date, prélèvements déduits, il vous {state}."
    return f"{text} Ajoutez vos dernières opérations pour savoir où vous en êtes aujourd'hui."


def _each_day(today: Today) -> str:
    if today.holds_reserves:
        return "réserves comprises"
    if today.to_keep and not today.per_day:
        return "à garder pour les prélèvements qui suivent"
    text = f"soit {format_money(today.per_day or ZERO, today.currency)} par jour"
    if today.to_keep:
        text += f" en gardant {format_money(today.to_keep, today.currency)} pour les prélèvements qui suivent"
    return text


def _about_the_data(today: Today, schedule: Schedule, holdings: Sequence[Holding]) -> Iterator[str]:
    if today.outdated and today.data_age_days <= MAX_DAYS_OLD:
        yield "Un revenu était attendu depuis vos dernières données : votre solde a sans doute changé."
    elif today.data_age_days > 1 and today.left is not None and not today.outdated:
        yield f"Ce que vous avez dépensé depuis le {french_day(today.data_until)} est à retirer de ce reste."
    if today.balance is None:
        yield "Un relevé PDF, un export OFX ou la synchronisation bancaire donnent le solde."
    for holding in holdings:
        last_day = french_date(holding.known_until)
        is_behind = (today.data_until - holding.known_until).days > MAX_DAYS_OLD
        if holding.kind == "current" and holding.name not in schedule.known_until:
            reason = f"ses données s'arrêtent au {last_day}" if is_behind else "son solde n'est pas connu"
            yield f"Le compte « {holding.name} » n'est pas compté : {reason}."
        elif holding.kind in ("current", "card") and is_behind:
            yield f"Le compte « {holding.name} » n'est connu que jusqu'au {last_day}."
    if young_accounts(schedule.view) & schedule.known_until.keys():
        yield "Avec moins de trois mois de relevés, des prélèvements peuvent manquer, et d'autres ne pas revenir."


def _about_what_is_left(today: Today, schedule: Schedule) -> Iterator[str]:
    money = schedule.view.money
    if today.next_income is None:
        yield f"Aucun revenu n'a de date sûre : le calcul porte sur {HORIZON} jours, sans compter de rentrée."
    if today.card_due and today.card_due.date >= today.until:
        yield (
            f"{money(today.card_due.amount)} déjà dépensés par carte à débit différé seront prélevés à partir du "
            f"{french_day(today.card_due.date)} : ils ne sont pas déduits ici."
        )
    if any(due.kind == "card" and due.estimated for due in today.upcoming):
        yield "Le débit de la carte à débit différé est une estimation."
    if today.left is None:
        return
    if today.to_keep:
        yield _about_the_shortfall(today, today.left, schedule)
    if today.holds_reserves and today.usual_per_day:
        yield (
            "Ce reste n'est pas un budget à dépenser. Hors prélèvements, vous dépensez d'habitude "
            f"{money(today.usual_per_day)} par jour."
        )


def _about_the_shortfall(today: Today, left: Decimal, schedule: Schedule) -> str:
    money = schedule.view.money
    largest = max(schedule.debits(_days_after(today.until)), key=lambda due: due.amount)
    named = f"dont {largest.label} ({money(largest.amount)} le {french_day(largest.date)})"
    if largest.date < today.as_of:
        # Too late to act on it.
        return (
            f"Les prélèvements attendus après le revenu du {french_day(today.until)}, {named}, "
            f"le dépassaient de {money(today.to_keep)}."
        )
    step = "gardez cette somme de côté" if left >= today.to_keep else "demandez dès maintenant à en décaler un"
    return (
        f"Les prélèvements qui suivent le revenu du {french_day(today.until)}, {named}, "
        f"le dépassent de {money(today.to_keep)} : {step}."
    )


def _days_after(payday: dt.date) -> Period:
    return Period(payday, payday + ONE_DAY * DAYS_AFTER_INCOME)


def _shortfall_after(payday: dt.date, schedule: Schedule) -> Decimal:
    """How far the debits of the following days outrun the incomes of those days."""
    days = _days_after(payday)
    moved: dict[dt.date, Decimal] = defaultdict(Decimal)
    for due in schedule.debits(days):
        moved[due.date] -= due.amount
    for due in schedule.arrivals(payday):
        if due.date in days:
            moved[due.date] += due.amount
    running = lowest = ZERO
    for day in sorted(moved):
        running += moved[day]
        lowest = min(lowest, running)
    return -lowest
