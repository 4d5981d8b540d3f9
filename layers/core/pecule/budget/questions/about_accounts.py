"""Balances, and what the accounts' files leave out of a figure."""

import datetime as dt
from decimal import Decimal

from pecule.budget.questions.traits import is_told_by_label
from pecule.budget.questions.view import LedgerView
from pecule.ledger.accounts import Account
from pecule.money import ZERO
from pecule.periods import ONE_DAY, Month, Period
from pecule.questions.answers.balances import extremes
from pecule.questions.answers.groups import MISSING_DAYS_FORGIVEN
from pecule.questions.answers.telling import Telling
from pecule.questions.answers.voice import Voice
from pecule.questions.query import Filter, Slice
from pecule.questions.rows import total

MAX_GAPS_TOLD = 3
# An account whose last row is older than this, beside the others, lacks a statement.
LAG_DAYS = 20


def no_such_account(view: LedgerView, voice: Voice) -> str:
    names = voice.listed([voice.quoted(account.name) for account in view.ledger.accounts])
    known = voice.say(f" (I know {names})", f" (je connais {names})") if names else ""
    return voice.say(
        f"no account bears that name{known}: rename one, then ask again",
        f"aucun compte ne porte ce nom{known} : renommez le compte voulu, puis reposez la question",
    )


def tell_balance(telling: Telling, view: LedgerView) -> None:
    query = telling.query
    if query.measure != "total":
        _tell_extremes(telling, view)
        return
    for day in [period.end for period in query.periods] or [view.today]:
        _tell_balance_on(telling, view, min(day, view.today))
    if any(period.end > view.today and period.start > view.today for period in query.periods):
        telling.add(
            "horizon",
            None,
            "for the days ahead, ask what is left",
            "pour les jours à venir, demandez ce qu’il vous reste",
        )


def _tell_extremes(telling: Telling, view: LedgerView) -> None:
    query, voice = telling.query, telling.voice
    named = {one.name for group in query.only for one in group}
    for account in view.ledger.accounts:
        is_asked = account.name in named if named else account.kind == "current"
        if not is_asked or Filter(on="account", name=account.name) in query.without:
            continue
        for period in view.source.periods(query):
            if balances := _daily_balances(account, period, view):
                telling.lines.append(extremes(account.name, balances, voice, is_highest=query.measure == "largest"))
            else:
                lead = f"{account.name}, {telling.during(period)}"
                telling.add("balance", None, f"{lead}: the balance is not known", f"{lead} : solde inconnu")
    if not telling.lines:
        telling.add("balance", None, "there is no such account", "aucun compte ne correspond")
    # The account that went furthest leads, and gives the answer its figure.
    sign = -1 if query.measure == "largest" else 1
    telling.lines.sort(key=lambda line: (line.value is None, sign * (line.value or 0)))


def _daily_balances(account: Account, period: Period, view: LedgerView) -> dict[dt.date, Decimal]:
    """Worked back from each month's last known balance, on the days that statements cover."""
    balances: dict[dt.date, Decimal] = {}
    asked = view.source.covered(period)
    if asked is None:
        return {}
    for stretch in filter(None, map(asked.shared_with, account.covered)):
        for month in Month.of(stretch.start).through(Month.of(stretch.end)):
            days = Period(max(month.first_day, stretch.start), min(month.last_day, stretch.end))
            last = view.ledger.balance(account, days.end)
            if last is None or last.date not in days:
                continue
            rows = [row for row in view.rows_around(days) if row.account == account.name and row.date <= last.date]
            for step in range(days.days):
                day = days.start + dt.timedelta(step)
                balances[day] = last.amount - total((row for row in rows if row.date > day), "all")
    return balances


def _tell_balance_on(telling: Telling, view: LedgerView, day: dt.date) -> None:
    query, voice = telling.query, telling.voice
    named = {one.name for group in query.only for one in group}
    left_out = {one.name for one in query.without}
    items, known = [], []
    for account in view.ledger.accounts:
        if account.name in left_out or (account.name not in named if named else account.closed):
            continue
        balance = view.ledger.balance(account, min(day, account.covered[-1].end)) if account.covered else None
        if balance is None:
            items.append(f"{account.name}{voice.say(': not known', ' : solde inconnu')}")
            continue
        known.append(Slice(label=account.name, amount=balance.amount, count=0))
        when = voice.say(f"on {voice.day(balance.date)}", f"au {voice.day(balance.date)}")
        items.append(f"{account.name}{voice.say(':', ' :')} {voice.money(balance.amount)} {when}")
    amount = sum((one.amount for one in known), ZERO)
    if not known:
        telling.add(
            "balance",
            None,
            f"no statement gives that balance on {voice.day(day)}",
            f"aucun relevé ne permet de connaître ce solde au {voice.day(day)}",
        )
    elif len(items) == 1:
        telling.add("balance", amount, f"balance of {items[0]}", f"solde du compte {items[0]}")
    else:
        money = voice.money(amount)
        telling.add(
            "balance", amount, f"the known balances add up to {money}", f"les soldes connus font {money}", items
        )
        telling.groups, telling.chart = known, "rank"


def cautions(telling: Telling, view: LedgerView) -> list[str]:
    """Why a figure may be short of the truth."""
    query, voice = telling.query, telling.voice
    filters = [one for group in query.only for one in group]
    found = _gaps(telling, view, {one.name for one in filters if one.on == "account"})
    if any(one.on == "trait" and is_told_by_label(one.name) for one in filters):
        found.append(
            voice.say(
                "This kind of transaction is recognised from its label: an unusual name may be missed.",
                "Ce type d’opération est reconnu à son libellé : un nom inhabituel peut m’échapper.",
            )
        )
    return found


def _gaps(telling: Telling, view: LedgerView, named: set[str]) -> list[str]:
    voice, found = telling.voice, []
    asked = list(filter(None, map(view.source.covered, view.source.periods(telling.query))))
    for account in view.ledger.accounts:
        if (named and account.name not in named) or not account.covered:
            continue
        missing = list(account.gaps)
        last = account.covered[-1].end
        if account.kind == "current" and not account.closed and (view.span.end - last).days > LAG_DAYS:
            missing.append(Period(last + ONE_DAY, view.span.end))
        for gap in missing:
            shared = next(filter(None, map(gap.shared_with, asked)), None)
            if shared and shared.days > MISSING_DAYS_FORGIVEN:
                found.append(
                    voice.say(
                        f"No statement covers {account.name} {voice.during(shared)}: the figure may be too low.",
                        f"Aucun relevé ne couvre {account.name} {voice.during(shared)} : le total peut être trop bas.",
                    )
                )
    return found[:MAX_GAPS_TOLD]
