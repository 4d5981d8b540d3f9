"""The books with what is learnt from them, each part worked out once and only if it is asked for."""

from functools import cached_property

from pecule.cash import outlook
from pecule.cash.books import Bill, Books
from pecule.cash.clients.payers import Payer, learn
from pecule.cash.clients.risk import ClientRisk, assess
from pecule.cash.habits import Anomaly, find_anomalies, series_key
from pecule.ledger.patterns.forecast import Forecast
from pecule.ledger.patterns.recurring import Key, find_series
from pecule.ledger.patterns.series import Series


class Desk(Books):
    @cached_property
    def overdue(self) -> list[Bill]:
        return [bill for bill in self.open_bills if bill.is_overdue]

    @cached_property
    def upcoming(self) -> list[Bill]:
        return [bill for bill in self.open_bills if not bill.is_overdue]

    @cached_property
    def payers(self) -> dict[str, Payer]:
        return learn(self.bills)

    @cached_property
    def risks(self) -> list[ClientRisk]:
        return assess(self, self.payers)

    @cached_property
    def series(self) -> list[Series]:
        return find_series(self.transactions, self._series_key)

    @cached_property
    def anomalies(self) -> list[Anomaly]:
        return find_anomalies(self, self.series)

    @cached_property
    def forecast(self) -> Forecast:
        return outlook.forecast(self, self.payers, self._series_key)

    @property
    def knows_balance(self) -> bool:
        return self.opening_balance is not None

    @property
    def balance_name(self) -> str:
        return "balance" if self.knows_balance else "running net flow"

    @cached_property
    def _series_key(self) -> Key:
        return series_key(self.transactions)
