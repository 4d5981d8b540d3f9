"""The books with what is learnt from them, each part worked out once and only if it is asked for."""

from functools import cached_property

from pecule.cash.ahead import outlook
from pecule.cash.ahead.plans import QUARTER_DAYS, WhatIf
from pecule.cash.books import Bill, Books
from pecule.cash.clients.payers import Payer, learn
from pecule.cash.clients.risk import ClientRisk, assess
from pecule.cash.fields import LanguageCode
from pecule.cash.habits import Anomaly, find_anomalies, series_key
from pecule.ledger.patterns.forecast import HORIZON, Forecast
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
        """As far as the request asks, and with its what-if."""
        return self.look_ahead(self.horizon, self.request.what_if)

    @property
    def horizon(self) -> int:
        return 7 * self.request.weeks if self.request.weeks else HORIZON

    def look_ahead(self, days: int = QUARTER_DAYS, what_if: WhatIf | None = None) -> Forecast:
        return outlook.forecast(self, self.payers, self._series_key, days, what_if or WhatIf())

    def in_language(self, language: LanguageCode) -> "Desk":
        if language == self.style.language:
            return self
        return Desk(self.request.model_copy(update={"language": language}))

    @property
    def knows_balance(self) -> bool:
        return self.opening_balance is not None

    @property
    def balance_name(self) -> str:
        if self.knows_balance:
            return self.style.say("balance", "solde")
        return self.style.say("running net flow", "flux net cumulé")

    @cached_property
    def _series_key(self) -> Key:
        return series_key(self.transactions)
