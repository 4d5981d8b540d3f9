"""The bank feed of Enable Banking, with the user's own application key."""

import datetime as dt
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from urllib.parse import quote

from pecule.errors import BankSyncError, ConfigurationError
from pecule.ledger.transactions import Balance, Statement, Transaction
from pecule.periods import ONE_DAY, Period, french_date
from pecule.records import FrozenModel
from pecule.sync.enable_banking_api import PeriodRefusedError, RefusedError, SignedApi
from pecule.sync.enable_banking_records import (
    Application,
    Aspsps,
    Authorisation,
    BankBalances,
    BankRow,
    OpenedSession,
    RowPage,
    as_transactions,
    known_currency,
)
from pecule.sync.feed import AccountDownload, Bank, Consent, ConsentEndedError, LinkedAccount
from pecule.sync.repeats import without_repeats
from pecule.text import one_line

LAYOUT = "enable-banking"
# For a bank that does not say.
CONSENT_SECONDS = 90 * 24 * 3600
# Tried in turn when a bank refuses the period. Every bank must give the first, and may silently give no more.
SHORTER_PERIODS = (89, 60, 30)
MAX_PAGES = 1000
DAYS_BEFORE_A_BREAK = 365


@dataclass(slots=True)
class _Pages:
    """The booked rows of one request."""

    rows: list[BankRow] = field(default_factory=list)
    # The bank refused to give the next page.
    is_cut: bool = False

    @property
    def dates(self) -> list[dt.date]:
        return [row.date for row in self.rows if row.date]


class EnableBanking:
    def __init__(
        self,
        app_id: str,
        private_key_pem: str,
        base_url: str | None = None,
        time_left: Callable[[], float] = lambda: float("inf"),
    ) -> None:
        self._api = SignedApi(app_id, private_key_pem, base_url, time_left)

    def banks(self, country: str) -> list[Bank]:
        answer = self._api.call("GET", "/aspsps", Aspsps, {"country": country, "psu_type": "personal"})
        return [
            Bank(name=bank.name, country=bank.country, consent_seconds=bank.maximum_consent_validity or CONSENT_SECONDS)
            for bank in answer.aspsps
        ]

    def consent_address(self, bank: Bank, state: str, valid_until: dt.datetime, redirect_url: str | None) -> str:
        request = {
            "access": {"valid_until": valid_until.isoformat(), "balances": True, "transactions": True},
            "aspsp": {"name": bank.name, "country": bank.country},
            "state": state,
            "redirect_url": redirect_url or self._registered_redirect(),
            "psu_type": "personal",
            "language": "fr",
        }
        return self._api.call("POST", "/auth", Authorisation, body=request).url

    def open(self, code: str, bank: str) -> Consent:
        session = self._api.call("POST", "/sessions", OpenedSession, body={"code": code})
        accounts = [account.linked(bank) for account in session.accounts or () if account.uid]
        return Consent(handle=session.session_id, valid_until=session.access.valid_until, accounts=accounts)

    def close(self, consent_handle: str) -> None:
        with suppress(ConsentEndedError):
            self._api.call("DELETE", f"/sessions/{quote(consent_handle, safe='')}", FrozenModel)

    def read(
        self, account: LinkedAccount, since: dt.date | None, today: dt.date, opening: Decimal | None = None
    ) -> AccountDownload:
        path = f"/accounts/{quote(account.handle, safe='')}"
        start, pages = self._longest_allowed(path, since, today)
        rows, days = self._whole_days(path, start, pages, today)
        currency = account.currency or _currency_of(rows)
        undated = sum(row.date is None for row in rows)
        # A bank may ignore the dates asked for, and book a card's purchases ahead.
        rows = [row for row in rows if row.date and row.date in days]
        if any(known_currency(row.transaction_amount.currency) not in (None, currency) for row in rows):
            raise BankSyncError("Ce compte mêle plusieurs devises, que Pécule n’additionne pas.")
        transactions = as_transactions(rows, account)
        warnings = []
        if undated:
            warnings.append(f"Opérations sans date, laissées de côté : {undated}.")
        if (since and days.start > since) or (pages.is_cut and days.start != start):
            warnings.append(f"La banque n’a rien donné avant le {french_date(days.start)} : complétez par un relevé.")
        balances = []
        booked = self._balance(path, account, today) if days.end == today else None
        if booked is None:
            warnings.append("La banque n’a pas donné de solde comptable.")
        else:
            if opening is not None and days.start == since:
                transactions = without_repeats(transactions, opening, booked)
            balances.append(_at_a_days_end(booked, transactions, today))
        statement = Statement(
            name=account.name,
            transactions=tuple(transactions),
            warnings=tuple(warnings),
            currency=currency,
            balances=tuple(balances),
            period=days,
            layout=LAYOUT,
        )
        return AccountDownload(statement, days)

    def _registered_redirect(self) -> str:
        registered = self._api.call("GET", "/application", Application).redirect_urls
        if not registered:
            raise ConfigurationError("Enregistrez une adresse de retour dans votre application Enable Banking.")
        return one_line(registered[0])

    def _longest_allowed(self, path: str, since: dt.date | None, today: dt.date) -> tuple[dt.date | None, _Pages]:
        shorter = [today - ONE_DAY * days for days in SHORTER_PERIODS]
        *tried_first, last = [since, *(start for start in shorter if since is None or start > since)]
        for start in tried_first:
            with suppress(PeriodRefusedError):
                return start, self._pages(path, start)
        return last, self._pages(path, last)

    def _pages(self, path: str, start: dt.date | None, end: dt.date | None = None) -> _Pages:
        query = {"date_from": start.isoformat()} if start else {"strategy": "longest"}
        if end:
            query["date_to"] = end.isoformat()
        pages = _Pages()
        keys: set[str] = set()
        while len(keys) < MAX_PAGES:
            try:
                page = self._api.call("GET", f"{path}/transactions", RowPage, query)
            except RefusedError:
                if not pages.dates:
                    raise
                break
            pages.rows += [row for row in page.transactions or () if row.status == "BOOK"]
            if not page.continuation_key:
                return pages
            if page.continuation_key in keys:
                break
            keys.add(page.continuation_key)
            query["continuation_key"] = page.continuation_key
        if not pages.dates:
            raise BankSyncError("La banque ne donne que des pages vides : réessayez plus tard.")
        pages.is_cut = True
        return pages

    def _whole_days(
        self, path: str, start: dt.date | None, pages: _Pages, today: dt.date
    ) -> tuple[list[BankRow], Period]:
        """When pages break off, the day at the break is not whole."""
        dates = pages.dates
        if not pages.is_cut:
            return pages.rows, Period(_first_day(start, dates, today), today)
        if dates[0] < dates[-1]:
            # Oldest first: the next sync goes on from the break.
            return pages.rows, Period(_first_day(start, dates, today), min(today, max(dates) - ONE_DAY))
        rows: list[BankRow] = []
        broken = today + ONE_DAY
        while pages.is_cut and min(pages.dates) < broken:
            rows += [row for row in pages.rows if row.date and min(pages.dates) < row.date <= broken]
            broken = min(pages.dates)
            if start and broken < start:
                return rows, Period(start, today)
            with suppress(RefusedError):
                pages = self._pages(path, start or broken - ONE_DAY * DAYS_BEFORE_A_BREAK, broken)
        if not pages.is_cut:
            rows += [row for row in pages.rows if row.date is None or row.date <= broken]
            return rows, Period(_first_day(start, [*dates, *pages.dates], today), today)
        if broken >= today:
            raise BankSyncError("La banque refuse de donner la suite de ses opérations : réessayez plus tard.")
        return rows, Period(broken + ONE_DAY, today)

    def _balance(self, path: str, account: LinkedAccount, today: dt.date) -> Balance | None:
        try:
            return self._api.call("GET", f"{path}/balances", BankBalances).booked(account.name, today)
        except BankSyncError:
            # The rows are worth keeping without it.
            return None


def _at_a_days_end(balance: Balance, rows: list[Transaction], today: dt.date) -> Balance:
    """Today is not over, so its balance is carried back to yesterday's end, which will not change."""
    if balance.date < today:
        return balance
    since = sum(row.amount for row in rows if row.date == today)
    return Balance(balance.account, today - ONE_DAY, balance.amount - since)


def _first_day(asked: dt.date | None, dates: list[dt.date], today: dt.date) -> dt.date:
    """Days before the first row count as read only when the bank had to give them."""
    first_row = min([today, *dates])
    if asked is None:
        return first_row
    return max(asked, min(first_row, today - ONE_DAY * SHORTER_PERIODS[0]))


def _currency_of(rows: list[BankRow]) -> str | None:
    codes = (known_currency(row.transaction_amount.currency) for row in rows)
    return next(filter(None, codes), None)
