"""The household's report: what `report_body.html` shows, in the app and as one self-contained page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any

from pecule.budget.areas import trend
from pecule.budget.months import MonthData
from pecule.budget.response import AdviceResponse
from pecule.budget.window import Line, Window, amounts_by_key, name_key
from pecule.budget.wording.phrases import euros, percent
from pecule.delivery import labels
from pecule.delivery.figures import Figure, cut_at_figures
from pecule.delivery.page import render
from pecule.money import ZERO
from pecule.periods import Month

MONTHS_DRAWN = 12
CATEGORIES_LISTED = 15
SENTENCES_A_PARAGRAPH = 3
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-ZÀÉ][a-zà-ÿ’' ])")


@dataclass(frozen=True, slots=True)
class CategoryRow:
    name: str
    bucket: str
    amount: Decimal
    trend: str
    # One a month, oldest first.
    amounts: list[Decimal]


def report_page(advice: AdviceResponse, months: Sequence[MonthData]) -> str:
    return render("report.html", rows_address=None, **report_values(advice, months))


def report_values(advice: AdviceResponse, months: Sequence[MonthData]) -> dict[str, Any]:
    """`months` holds the advised month and its history, in any order."""
    current = next(month for month in months if month.key == advice.month)
    earlier = sorted((m for m in months if m.when < current.when and m.complete), key=lambda month: month.when)
    drawn = [*earlier, current][-MONTHS_DRAWN:]
    amounts = [amounts_by_key(month) for month in drawn]
    lines = Window.of(current, earlier).lines
    return {
        "advice": advice,
        "summary": _paragraphs(advice.analysis),
        "cut_at_figures": partial(cut_at_figures, figures=_figures(advice, lines)),
        "months": drawn,
        "categories": [_row(line, amounts) for line in lines[:CATEGORIES_LISTED]],
        "others": [line.current for line in lines[CATEGORIES_LISTED:]],
        "compared_with": Month.parse(advice.compared_with),
        "labels": labels,
        "euros": euros,
        "percent": percent,
    }


def _figures(advice: AdviceResponse, lines: Sequence[Line]) -> list[Figure]:
    figures = [Figure("revenus", euros(advice.income), bucket="income")]
    for share in advice.buckets:
        figures.append(Figure(share.name, euros(share.amount), line=share.name))
    for line in lines:
        if line.current:
            figures.append(Figure(line.name, euros(line.current), line=line.name))
    return figures


def _paragraphs(text: str) -> list[str]:
    """On a phone, ten sentences in one block fill the screen."""
    sentences = _SENTENCE_END.split(text)
    starts = range(0, len(sentences), SENTENCES_A_PARAGRAPH)
    return [" ".join(sentences[start : start + SENTENCES_A_PARAGRAPH]) for start in starts]


def _row(line: Line, amounts: list[dict[str, Decimal]]) -> CategoryRow:
    series = [max(ZERO, month.get(name_key(line.name), ZERO)) for month in amounts]
    return CategoryRow(line.name, line.bucket or "choice", line.current, trend(line), series)
