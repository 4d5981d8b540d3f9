from decimal import Decimal

import pytest

from pecule.budget.months import MonthData
from tests.support.months import month, rule_advice


@pytest.mark.parametrize(
    ("core", "choice", "score", "label"),
    [
        (500, 300, 3, "Great"),
        (500.4, 299, 3, "Great"),
        (500.5, 299, 2, "Okay"),
        (600, 300, 1, "Need Improvement"),
        (600, 400, 0, "Poor"),
    ],
)
def test_the_score_is_judged_on_the_percentages_as_shown(core, choice, score, label):
    data = MonthData(**month(1, 1000, core, choice))
    assert (data.score, data.score_label) == (score, label)


def test_no_income_is_zero_throughout():
    data = MonthData(**month(1, 0, 500, 100))
    assert (data.core_percentage, data.compound_percentage, data.score, data.total_compound) == (0, 0, 0, Decimal(-600))


def test_a_callers_derived_figures_are_recomputed_and_only_a_disagreement_is_a_warning():
    claimed = month(11, choice_percentage=33.333, score=3, mood="fine", category_buckets=None)
    advice = rule_advice(month(10), claimed)
    assert advice.score == 2
    assert advice.warnings == ["2026-11 : Clés inconnues ignorées : mood.", "2026-11 : score recalculé : 2 et non 3."]


def test_a_gap_names_the_months_compared():
    [warning] = rule_advice(month(8), month(3), month(11)).warnings
    assert "novembre 2026 (2026-11) à août 2026 (2026-08)" in warning


def test_what_is_usual_rests_on_twelve_months_and_no_more():
    year = [month(number, year=2025) for number in (11, 12)] + [month(number) for number in range(1, 12)]
    older = [month(number, 9000, 1, 1, year=2025) for number in (8, 9, 10)]
    assert rule_advice(*older, *year).usual == rule_advice(*year).usual
    assert rule_advice(*year).usual.months == 12


def test_an_incomplete_month_gives_no_trend_and_no_cut():
    advice = rule_advice(month(10), month(11, choice=1500, complete=False))
    assert {area.trend for area in advice.problem_areas} == {"N/A"}
    assert "reduce" not in {action.kind for action in advice.actions}
    assert "provisoire" in advice.analysis


def test_an_incomplete_earlier_month_is_not_compared_with():
    assert rule_advice(month(9), month(10, choice=100, complete=False), month(11)).compared_with == "2026-09"
