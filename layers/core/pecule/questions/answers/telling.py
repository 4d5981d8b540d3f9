"""An answer in the making: what was counted, restated, and the sentences said of it so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Literal

from pecule.periods import Period
from pecule.questions.answers.voice import Voice
from pecule.questions.query import Bound, Filter, RowQuery, Slice
from pecule.questions.rows import QueryData, QueryRow, payments, says, total

_FLOWS = {
    "out": ("spending", "dépenses"),
    "in": ("income", "revenus"),
    "net": ("net flow", "revenus moins dépenses"),
    "saved": ("money put aside", "sommes mises de côté"),
    "refunds": ("refunds", "remboursements reçus"),
    "credits": ("money received", "sommes reçues"),
    "debits": ("money paid out", "sommes versées"),
    "all": ("transactions", "opérations"),
}
_LINKS = {
    "out": ("with", "chez"),
    "in": ("from", "de la part de"),
    "credits": ("from", "de la part de"),
    "refunds": ("from", "de la part de"),
    "debits": ("to", "à"),
}
_SIGNS = {
    ">": ("over", "de plus de"),
    ">=": ("of at least", "d’au moins"),
    "=": ("of exactly", "d’exactement"),
    "<=": ("of at most", "d’au plus"),
    "<": ("under", "de moins de"),
}


@dataclass(frozen=True, slots=True)
class Remark:
    """One sentence, without its capital or full stop. Its items follow a colon."""

    id: str
    value: Decimal | int | None
    text: str
    items: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class RowWords:
    """For rows that are not bank movements. Each is English, then French."""

    # Their sum, one of them, and what leads to the other party.
    sum: tuple[str, str]
    one: tuple[str, str]
    party: tuple[str, str]


@dataclass
class Telling:
    query: RowQuery
    source: QueryData
    voice: Voice
    words: RowWords | None = None
    lines: list[Remark] = field(default_factory=list)
    groups: list[Slice] = field(default_factory=list)
    chart: Literal["time", "rank"] | None = None
    # The rows that the answer points to, when they are not all that were selected.
    cited: list[QueryRow] | None = None
    also_cited: Sequence[str] = ()

    @cached_property
    def rows(self) -> list[QueryRow]:
        return self.source.select(self.query)

    @cached_property
    def payments(self) -> list[QueryRow]:
        return payments(self.rows, self.query.flow)

    @cached_property
    def total(self) -> Decimal:
        return total(self.rows, self.query.flow)

    @property
    def value(self) -> Decimal | None:
        first = self.lines[0].value
        return None if first is None else Decimal(first)

    @property
    def ids(self) -> list[str]:
        rows = self.rows if self.cited is None else self.cited
        return [*(row.id for row in rows), *self.also_cited]

    def add(self, name: str, value: Decimal | int | None, english: str, french: str, items: Sequence[str] = ()) -> None:
        self.lines.append(Remark(name, value, self.voice.say(english, french), items))

    @cached_property
    def subject(self) -> str:
        """`spending on Rent, excluding Acme`."""
        noun = self.voice.say(*(self.words.sum if self.words else _FLOWS[self.query.flow or "out"]))
        return f"{noun} {self.filters}".strip()

    @cached_property
    def filters(self) -> str:
        query, voice = self.query, self.voice
        parts = [voice.listed([self._phrase(one) for one in group]) for group in query.only]
        parts.append(voice.listed([self.bound(bound) for bound in query.bounds]))
        left_out = [self.name(one) for one in query.without]
        left_out += [voice.during(period).removeprefix("en ").removeprefix("in ") for period in query.without_periods]
        if left_out:
            parts.append(voice.say(f"(excluding {voice.listed(left_out)})", f"(hors {voice.listed(left_out)})"))
        return " ".join(filter(None, dict.fromkeys(parts)))

    @cached_property
    def when(self) -> str:
        return self.voice.listed([self.during(period) for period in self.source.periods(self.query)])

    @property
    def heading(self) -> str:
        return f"{self.subject} {self.when}"

    def during(self, period: Period) -> str:
        return self.voice.during(self.source.covered(period) or period)

    def counted(self, count: int) -> str:
        if self.words:
            return self.voice.counted(count, *self.words.one)
        if self.query.flow == "out":
            return self.voice.counted(count, "payment", "paiement")
        return self.voice.counted(count, "transaction", "opération")

    def row(self, row: QueryRow) -> str:
        amount = row.amount if self.query.flow in ("all", "net") else abs(row.amount)
        name = f"{row.label} ({row.payee})" if self.words else row.payee or row.label or row.category
        return f"{self.voice.day(row.date)}, {name}, {self.voice.money(amount)}"

    def name(self, one: Filter) -> str:
        if one.on != "words":
            return self.voice.title(one.name)
        return self._only_party(one) or self.voice.quoted(one.name)

    def _only_party(self, one: Filter) -> str | None:
        parties = {row.payee for row in self.rows if says(row, one.name)}
        return parties.pop() if len(parties) == 1 else None

    def _phrase(self, one: Filter) -> str:
        voice, name = self.voice, self.name(one)
        if one.on == "account":
            return voice.say(f"on the account {name}", f"sur le compte {voice.quoted(name)}")
        if one.on == "words" and not self._only_party(one):
            return voice.say(f"labelled {name}", f"au libellé {name}")
        if one.on in ("category", "trait"):
            return voice.say(f"{'on' if self.query.flow == 'out' else 'under'} {name}", voice.quoted(name))
        link = self.words.party if self.words else _LINKS.get(self.query.flow or "", ("with", "avec"))
        return f"{voice.say(*link)} {name}"

    def bound(self, bound: Bound) -> str:
        return f"{self.voice.say(*_SIGNS[bound.sign])} {self.voice.money(bound.amount)}"
