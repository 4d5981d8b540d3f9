"""Enable Banking's answers, and what they mean to a ledger. Any optional field may come as null."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from hashlib import sha256
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from pecule.ledger.transactions import AccountKind, Balance, Transaction
from pecule.records import Amount, FrozenModel
from pecule.sync.feed import LinkedAccount
from pecule.text import fold, one_line

# ISO 4217's « no currency », which LCL gives for euros.
NO_CURRENCY = "XXX"
# Available balances may include the agreed overdraft.
BOOKED_BALANCES = ("ITBD", "CLBD")
KINDS: dict[str | None, AccountKind] = {"CACC": "current", "CARD": "card", "SVGS": "savings", "LOAN": "loan"}
_NAME_PREFIXES: dict[AccountKind | None, str] = {"card": "Carte", "savings": "Épargne", "loan": "Prêt"}


class Aspsp(FrozenModel):
    name: str
    country: str
    maximum_consent_validity: int | None = None


class Aspsps(FrozenModel):
    aspsps: list[Aspsp]


class Application(FrozenModel):
    redirect_urls: list[str] | None = None


class Authorisation(FrozenModel):
    url: Annotated[str, Field(pattern=r"^https?://\S+$")]


class GrantedAccess(FrozenModel):
    valid_until: AwareDatetime


class AccountNumber(FrozenModel):
    iban: str | None = None


class AccountResource(FrozenModel):
    # Absent for an account that cannot be read, such as a closed one.
    uid: str | None = None
    identification_hash: str
    account_id: AccountNumber | None = None
    name: str | None = None
    cash_account_type: str | None = None
    currency: str | None = None

    def linked(self, bank: str) -> LinkedAccount:
        kind, currency = KINDS.get(self.cash_account_type), known_currency(self.currency)
        identity = sha256(self.identification_hash.encode()).hexdigest()
        number = identity[:6].upper()
        # A card carries its account's IBAN, and so does each currency of one account.
        if self.account_id and self.account_id.iban and kind != "card" and currency in (None, "EUR"):
            number = one_line(self.account_id.iban)
        name = f"{_NAME_PREFIXES.get(kind, 'Compte')} {bank} {number}"
        holder = one_line(self.name or "")
        return LinkedAccount(
            handle=self.uid or "", identity=identity, name=name, kind=kind, holder=holder, currency=currency
        )


class OpenedSession(FrozenModel):
    session_id: str
    accounts: list[AccountResource] | None = None
    access: GrantedAccess


class Sum(FrozenModel):
    amount: Amount
    currency: str | None = None


class Named(FrozenModel):
    name: str | None = None


class Described(FrozenModel):
    description: str | None = None


class BankRow(FrozenModel):
    entry_reference: str | None = None
    transaction_id: str | None = None
    transaction_amount: Sum
    credit_debit_indicator: Literal["CRDT", "DBIT"] | None = None
    status: str | None = None
    booking_date: dt.date | None = None
    value_date: dt.date | None = None
    transaction_date: dt.date | None = None
    remittance_information: list[str | None] | None = None
    creditor: Named | None = None
    debtor: Named | None = None
    bank_transaction_code: Described | None = None
    balance_after_transaction: Sum | None = None

    @property
    def date(self) -> dt.date | None:
        return self.booking_date or self.value_date or self.transaction_date

    @property
    def amount(self) -> Decimal:
        given = self.transaction_amount.amount
        if self.credit_debit_indicator is None:
            return given
        return -abs(given) if self.credit_debit_indicator == "DBIT" else abs(given)

    @property
    def label(self) -> str:
        text = one_line(" ".join(filter(None, self.remittance_information or ())))
        party = self.creditor if self.amount < 0 else self.debtor
        if party and party.name and fold(party.name) not in fold(text):
            text = one_line(f"{party.name} {text}")
        if not text and self.bank_transaction_code:
            text = one_line(self.bank_transaction_code.description or "")
        return text


class RowPage(FrozenModel):
    transactions: list[BankRow] | None = None
    continuation_key: str | None = None


class BankBalance(FrozenModel):
    balance_amount: Sum
    balance_type: str | None = None
    reference_date: dt.date | None = None


class BankBalances(FrozenModel):
    balances: list[BankBalance] | None = None

    def booked(self, account: str, today: dt.date) -> Balance | None:
        by_type = {balance.balance_type: balance for balance in self.balances or ()}
        found = next((by_type[kind] for kind in BOOKED_BALANCES if kind in by_type), None)
        if found is None:
            return None
        return Balance(account, min(found.reference_date or today, today), found.balance_amount.amount)


def known_currency(code: str | None) -> str | None:
    return None if code == NO_CURRENCY else code or None


def as_transactions(rows: Sequence[BankRow], account: LinkedAccount) -> list[Transaction]:
    """A row sent twice counts once. Two equal rows that nothing shows to be one both stay."""
    contents = defaultdict(set)
    for row in rows:
        contents[row.entry_reference].add((row.date, row.amount, row.label))
    seen, transactions = set(), []
    for row in rows:
        # A reference that two different rows share identifies neither.
        reference = row.entry_reference if len(contents[row.entry_reference]) == 1 else None
        mark = reference or row.transaction_id or row.balance_after_transaction
        identity = (mark, row.date, row.amount, row.label)
        if row.date is None or (mark and identity in seen):
            continue
        seen.add(identity)
        transactions.append(
            Transaction(
                row.date,
                row.amount,
                row.label,
                account.name,
                holder=account.holder,
                account_kind=account.kind,
                bank_id=reference or "",
            )
        )
    return sorted(transactions, key=lambda transaction: transaction.date)
