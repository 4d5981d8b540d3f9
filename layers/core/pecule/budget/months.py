"""A household's month, as callers give it and as it is stored."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from pecule.budget.score import SCORE_LABELS, MoneyMap
from pecule.ledger.categories import Bucket
from pecule.ledger.doubt import Doubt
from pecule.money import ZERO
from pecule.periods import Month
from pecule.records import Amount, FrozenModel, Label, MonthKey, NonNegativeAmount, Number
from pecule.text import one_line

MAX_CATEGORIES = 500
MAX_FINDINGS = 100
_KEYS_NAMED = 10
MAX_ROWS_CITED = 200

Prose = Annotated[str, Field(max_length=2000)]
# Leaves an empty field out of the JSON. A record stored before the field existed then keeps its digest.
OMITTED_IF_EMPTY = Field(exclude_if=lambda value: not value)


class Finding(FrozenModel):
    """Something worth knowing that an import saw in the month's transactions."""

    kind: Label
    # A merchant or a category. It is shown to the household and never sent to a model; nor is `text`.
    label: Label
    amount: Amount
    text: Prose
    # The right or the free help that may apply.
    help: Prose | None = None
    category: Label | None = None
    # What acting on it would take off the category, every month.
    monthly_saving: NonNegativeAmount = ZERO
    # For instalments and credits: what is repaid each month, and the month of the last payment when it is known.
    per_month: Annotated[NonNegativeAmount | None, OMITTED_IF_EMPTY] = None
    ends: Annotated[MonthKey | None, OMITTED_IF_EMPTY] = None
    # The ids of the rows behind it.
    transactions: Annotated[list[Label], Field(max_length=MAX_ROWS_CITED), OMITTED_IF_EMPTY] = []


class MonthBalances(FrozenModel):
    """What the accounts held. Each is null when no statement gives it."""

    # At the month's end: all current accounts together, and all savings accounts.
    current: Amount | None = None
    savings: Amount | None = None
    # The lowest that any one current account stood at the end of a day.
    lowest: Amount | None = None


class MonthCoverage(FrozenModel):
    """How much of the household a month was counted from."""

    accounts: Annotated[int, Field(ge=0)]
    days: Annotated[int, Field(ge=0, le=31)]


class Totals(FrozenModel):
    total_income: NonNegativeAmount
    total_core: Amount
    total_choice: Amount

    @property
    def money_map(self) -> MoneyMap:
        return MoneyMap(self.total_income, self.total_core, self.total_choice)


class Tolerant(FrozenModel):
    """Takes null for a missing key, and sets unknown keys aside with a note."""

    # What was ignored or recomputed, to be passed on as warnings.
    notes: SkipJsonSchema[tuple[str, ...]] = Field((), exclude=True, repr=False)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        fields = cls.model_fields
        kept = {key: value for key, value in given.items() if value is not None and key in fields}
        unknown = [one_line(str(key)[:40]) for key in given if key not in fields or key == "notes"]
        note = f"Clés inconnues ignorées : {', '.join(unknown[:_KEYS_NAMED])}."
        return {**kept, "notes": (note,) if unknown else ()}


class MonthData(Totals, Tolerant):
    year: Annotated[int, Field(ge=2000, le=2100)]
    month: Annotated[int, Field(ge=1, le=12)]
    category_breakdown: Annotated[dict[Label, Amount], Field(max_length=MAX_CATEGORIES)] = {}
    category_buckets: Annotated[dict[Label, Bucket], Field(max_length=MAX_CATEGORIES)] = {}
    findings: Annotated[list[Finding], Field(max_length=MAX_FINDINGS)] = []
    complete: bool = True
    # The totals with yearly bills and extra pay spread over the year, when the month had any.
    smoothed: Totals | None = None
    balances: Annotated[MonthBalances | None, OMITTED_IF_EMPTY] = None
    # How many payments each category's amount is made of.
    category_counts: Annotated[
        dict[Label, Annotated[int, Field(ge=0, le=1_000_000)]], Field(max_length=MAX_CATEGORIES), OMITTED_IF_EMPTY
    ] = {}
    # Income comes by invoice, or from changing payers.
    uneven_income: Annotated[bool, OMITTED_IF_EMPTY] = False
    doubt: Annotated[Doubt | None, OMITTED_IF_EMPTY] = None
    # Where the month comes from. No advice depends on these two.
    has_rows: Annotated[bool, OMITTED_IF_EMPTY] = False
    coverage: Annotated[MonthCoverage | None, OMITTED_IF_EMPTY] = None

    # Always recomputed. A caller's value is only compared.
    total_compound: Number = ZERO
    core_percentage: Number = ZERO
    choice_percentage: Number = ZERO
    compound_percentage: Number = ZERO
    score: int = 0
    score_label: Label = SCORE_LABELS[0]

    @property
    def when(self) -> Month:
        return Month(self.year, self.month)

    @property
    def key(self) -> str:
        return str(self.when)

    @property
    def index(self) -> int:
        return self.when.ordinal

    @model_validator(mode="after")
    def _recompute(self) -> Self:
        money_map = self.money_map
        score = money_map.score
        computed = {
            "total_compound": money_map.compound,
            "core_percentage": money_map.percentage("core"),
            "choice_percentage": money_map.percentage("choice"),
            "compound_percentage": money_map.percentage("compound"),
            "score": score,
            "score_label": SCORE_LABELS[score],
        }
        notes = [
            f"{name} recalculé : {value} et non {one_line(str(getattr(self, name)))[:40]}."
            for name, value in computed.items()
            if name in self.model_fields_set and _disagree(getattr(self, name), value)
        ]
        self.__dict__.update(computed, notes=(*self.notes, *notes))
        return self


def _disagree(given: Any, computed: Any) -> bool:
    if isinstance(given, str | int):
        return bool(given != computed)
    # A caller's unrounded 33.333 agrees with 33.3.
    return abs(float(given) - float(computed)) > 0.0501
