import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pecule.budget.months import MonthData
from tests.support.months import NOVEMBER, OCTOBER, month, rule_advice

NEEDS = ("Loyer", "Crédit auto", "Impôts", "Pharmacie", "Groceries", "Essence")
WANTS = ("Restaurants", "Shopping", "Holidays", "Abonnements", "Zorglub")
NEVER_CUT = {"Loyer", "Crédit auto", "Impôts", "Pharmacie", "Zorglub", "Nécessités"}


@st.composite
def households(draw):
    amounts = st.one_of(st.integers(0, 900), st.decimals(-20, 600, places=2))
    names = draw(st.lists(st.sampled_from(NEEDS + WANTS), unique=True))
    months = []
    for number in range(draw(st.integers(7, 10)), 12):
        spent = {name: draw(amounts) for name in names}
        core = sum(amount for name, amount in spent.items() if name in NEEDS) + draw(amounts)
        choice = sum(amount for name, amount in spent.items() if name in WANTS) + draw(amounts)
        months.append(month(number, draw(st.integers(0, 70)) * 100, core, choice, spent))
    return months


def cuts(advice):
    return [(a.category, a.current, a.target, a.monthly_gain) for a in advice.actions if a.kind == "reduce"]


@settings(max_examples=150)
@given(households())
def test_applying_the_plan_gives_the_projected_score_and_can_be_followed(months):
    advice, after = rule_advice(*months), dict(months[-1])
    for action in advice.actions:
        if action.kind != "reduce":
            assert action.monthly_gain == 0
            continue
        total = f"total_{action.bucket}"
        assert action.category not in NEVER_CUT
        assert action.current == months[-1]["category_breakdown"].get(action.category, months[-1][total])
        assert action.monthly_gain == action.current - action.target > 0
        after[total] -= action.monthly_gain
    assert MonthData(**after).score == advice.projected_score >= advice.score
    assert len(set(advice.recommendations)) == len({area.category for area in advice.problem_areas}) == 3


@given(households(), st.randoms())
def test_the_order_of_history_changes_nothing(months, random):
    assert rule_advice(*random.sample(months[:-1], len(months) - 1), months[-1]) == rule_advice(*months)


def test_first_back_to_the_usual_level():
    advice = rule_advice(OCTOBER, NOVEMBER)
    assert cuts(advice) == [("Restaurants", 280, 200, 80)]
    assert (advice.score, advice.projected_score) == (2, 3)


def test_a_rise_is_undone_even_when_a_cheaper_point_lies_elsewhere():
    before = month(10, 2800, 1410, 700, {"Loyer": 1020, "Courses": 390, "Shopping": 700})
    now = month(11, 2800, 1410, 990, {"Loyer": 1020, "Courses": 390, "Shopping": 990})
    assert cuts(rule_advice(before, now)) == [("Shopping", 990, 700, 290)]


def test_a_steady_habit_is_cut_only_as_far_as_the_point_needs():
    same = {"Loyer": 1400, "Shopping": 1000}
    assert cuts(rule_advice(month(10, breakdown=same), month(11, breakdown=same))) == [("Shopping", 1000, 900, 100)]


def test_a_gap_that_cannot_be_closed_is_stated():
    same = {"Loyer": 1900, "Sorties": 200}
    advice = rule_advice(month(10, 2000, 1900, 200, same), month(11, 2000, 1900, 200, same))
    assert cuts(advice) == [("Sorties", 200, 140, 60)]
    assert "il manquerait encore 40\xa0€ par mois pour revenir à l’équilibre" in advice.encouragement
    assert any("Point conseil budget" in text for text in advice.recommendations)


@pytest.mark.parametrize(
    ("buckets", "cut"), [({}, []), ({"Zorglub": "choice"}, ["Zorglub"]), ({"Loyer": "choice"}, [])]
)
def test_an_unknown_name_is_cut_only_when_the_caller_calls_it_a_want(buckets, cut):
    before = month(10, choice=800, breakdown={"Zorglub": 400, "Loyer": 1400})
    now = month(11, breakdown={"Zorglub": 600, "Loyer": 1400}, category_buckets=buckets)
    assert [name for name, *_ in cuts(rule_advice(before, now)) if name != "Envies"] == cut


def test_a_one_off_purchase_calls_for_no_lasting_cut():
    usual = {"Loyer": 1400, "Restaurants": 300}
    advice = rule_advice(
        month(10, choice=300, breakdown=usual), month(11, choice=1500, breakdown=usual | {"Electronics": 1200})
    )
    assert ("one_off" in [action.kind for action in advice.actions], cuts(advice)) == (True, [])
    assert (advice.score, advice.projected_score, advice.projected_ordinary_score) == (1, 1, 3)


def test_a_renamed_category_is_no_one_off():
    advice = rule_advice(month(10, breakdown={"Loyer": 1400}), month(11, breakdown={"Appart": 1400}))
    assert "one_off" not in [action.kind for action in advice.actions]


@pytest.mark.parametrize(
    ("now", "fact", "advised"),
    [
        (month(11, income=0), "no_income", "vos droits"),
        (month(11, income=2500), "income_fall", "Recaler votre budget"),
        (month(11, choice=1800), "deficit", "Ramener vos envies"),
        (month(11, choice=500), "compound", "épargne de précaution"),
    ],
)
def test_each_situation_gets_advice_of_its_own(now, fact, advised):
    advice = rule_advice(month(10), now)
    assert fact in [stated.id for stated in advice.facts]
    assert advised in " ".join(advice.recommendations)


def test_the_end_of_a_bonus_is_no_fall_in_income():
    assert "baissé de" not in rule_advice(month(9), month(10, income=6000), month(11)).analysis


def test_the_best_finding_enters_the_plan():
    findings = [
        {"kind": "price_rise", "label": "Free", "amount": 3, "text": "Hausse.", "monthly_saving": 3},
        {"kind": "double_charge", "label": "EDF", "amount": 95, "text": "Deux fois.", "help": "Écrivez-leur."},
    ]
    advice = rule_advice(OCTOBER, NOVEMBER | {"findings": findings})
    assert "double débit de 95\xa0€ («\xa0EDF\xa0»)" in advice.recommendations[0]
    assert "Écrivez-leur." in advice.recommendations[0]


def test_an_overdraft_comes_before_a_larger_saving():
    findings = [
        {"kind": "price_rise", "label": "Free", "amount": 30, "text": "Hausse.", "monthly_saving": 30},
        {"kind": "overdraft_risk", "label": "Compte", "amount": 120, "text": "Découvert en vue."},
    ]
    plan = " ".join(rule_advice(OCTOBER, NOVEMBER | {"findings": findings}).recommendations)
    assert "découvert" in plan
    assert "Free" not in plan


def test_follow_up_says_whether_each_action_was_met_and_by_how_much():
    plan = [action.model_dump() for action in rule_advice(OCTOBER, NOVEMBER).actions]
    december = month(12, choice=910, breakdown={"Loyer": 1000, "restaurants": 190, "Shopping": 720})
    followed = rule_advice(NOVEMBER, december, previous_actions=plan).follow_up
    assert [(item.category, item.target, item.actual, item.met, item.margin) for item in followed] == [
        ("Restaurants", 200, 190, True, 10),
        ("Épargne", 600, 690, True, 90),
        ("Shopping", 680, 720, False, -40),
    ]


def test_follow_up_does_not_guess_without_a_breakdown():
    plan = [rule_advice(OCTOBER, NOVEMBER).actions[0].model_dump()]
    [item] = rule_advice(NOVEMBER, month(12), previous_actions=plan).follow_up
    assert (item.actual, item.met) == (None, None)


def test_a_one_off_does_not_excuse_the_months_other_rises():
    before = month(10, choice=300, breakdown={"Loyer": 1400, "Restaurants": 300})
    advice = rule_advice(
        before, month(11, choice=1000, breakdown={"Loyer": 1400, "Restaurants": 700, "High-tech": 300})
    )
    assert cuts(advice) == [("Restaurants", 700, 300, 400)]
    assert [area.category for area in advice.problem_areas[:2]] == ["Restaurants", "High-tech"]
