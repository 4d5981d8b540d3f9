"""« Aujourd’hui »."""

import datetime as dt
from collections.abc import Sequence

from starlette.responses import Response

from pecule.budget.ahead.shapes import Commitment, LetterOffer, Today
from pecule.budget.months import MonthData
from pecule.errors import InsufficientDataError, NotFoundError
from pecule.ledger.accounts import Account
from pecule.periods import Month, Period, add_months
from pecule.services.household.ahead.commitments import list_commitments
from pecule.services.household.ahead.letters import list_letters
from pecule.services.household.ahead.today import today
from pecule.services.household.banks.consents import sync_status
from pecule.services.household.history import complete_months
from pecule.services.household.jobs import job_state
from pecule.services.household.reviewing.review import review
from pecule.web.pages.rows import rows_behind
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()

NAMED_AFTERWARDS = 3
# An account may simply not have moved for so long.
DAYS_BEHIND = 10


@pages.get("/")
def show(visit: Visit) -> Response:
    wiring, name = visit.wiring, visit.household
    latest = complete_months(wiring, name, 1)
    if not visit.ledger.months:
        # Months that were stored without their rows still have their reports.
        return go_to("/bilan" if latest else "/bienvenue")
    try:
        ahead = today(wiring, name, visit.today)
    except (NotFoundError, InsufficientDataError):
        return visit.page("today_unknown.html")
    to_review = review(wiring, name, limit=1)
    return visit.page(
        "today.html",
        today=ahead,
        afterwards=_largest_soon_after(visit, ahead),
        coming=_coming(visit) if ahead.outdated else [],
        latest=latest[0] if latest else None,
        review=to_review,
        letters=_letters(visit, ahead, latest),
        account_warnings=visit.ledger.warnings(),
        behind=_accounts_behind(visit, ahead),
        without_balance=_without_balance(visit),
        is_unsure=bool(to_review.score and to_review.score.lowest != to_review.score.highest),
        sync=sync_status(wiring, name, visit.now),
        sync_job=job_state(wiring, name, "sync"),
        rows_of=lambda line: rows_behind(Month.of(ahead.as_of), None, line),
    )


def _letters(visit: Visit, ahead: Today, latest: Sequence[MonthData]) -> list[LetterOffer]:
    """A double debit of last month is still to be claimed, though it is no longer among this month's alerts."""
    if not latest or not any(finding.kind == "double_charge" for finding in latest[0].findings):
        return []
    if any(point.kind == "double_charge" for point in ahead.attention):
        return []
    offered = list_letters(visit.wiring, visit.household, visit.today).letters
    return [letter for letter in offered if letter.kind == "double-charge"]


def _accounts_behind(visit: Visit, ahead: Today) -> list[str]:
    """Those whose spending of the month is not all known: the plan looks better kept than it may be."""
    recently = ahead.data_until - dt.timedelta(DAYS_BEHIND)
    names = []
    for account in visit.ledger.accounts:
        if account.kind in ("current", "card") and not account.closed and account.covered[-1].end < recently:
            names.append(account.name)
    return names


def _without_balance(visit: Visit) -> list[Account]:
    """They are left out of what is left, until the household types their balance."""
    in_use = [account for account in visit.ledger.accounts if account.kind == "current" and not account.closed]
    return [account for account in in_use if visit.ledger.balance(account) is None]


def _coming(visit: Visit) -> list[Commitment]:
    """Old statements no longer say what is left, but they still say what comes back every month."""
    ahead = Period(visit.today, add_months(visit.today, 1))
    known = list_commitments(visit.wiring, visit.household, visit.today).commitments
    return sorted((one for one in known if one.next_date in ahead), key=lambda one: one.next_date)


def _largest_soon_after(visit: Visit, ahead: Today) -> list[Commitment]:
    """Rent often leaves on the very day that income arrives, and would otherwise be seen nowhere."""
    if ahead.outdated:
        return []
    fortnight = Period(ahead.until, ahead.until + dt.timedelta(14))
    soon = [
        one
        for one in list_commitments(visit.wiring, visit.household, visit.today).commitments
        if one.next_date in fortnight
    ]
    listed = {(due.label, due.date) for due in ahead.upcoming}
    unlisted = [one for one in soon if (one.label, one.next_date) not in listed]
    largest = sorted(unlisted, key=lambda one: -one.amount)[:NAMED_AFTERWARDS]
    return sorted(largest, key=lambda one: one.next_date)


@pages.get("/plus")
def show_other_screens(visit: Visit) -> Response:
    return visit.page("more.html")
