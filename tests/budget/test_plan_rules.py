"""The rules that hold for every plan, whatever the household."""

import re
from statistics import mean, median

from hypothesis import given, settings
from hypothesis import strategies as st

from pecule.budget.months import MonthData
from tests.support.months import month, rule_advice

NEEDS = {"Loyer": 900, "Courses": 450, "Transport": 150, "Crédits": 200, "Frais bancaires": 60, "Impôts": 400}
WANTS = {"Restaurants": 300, "Shopping": 400, "Voyages": 900, "Tabac et paris": 150, "Non classé": 200}
CEILINGS = ("reduce", "hold")
quickly = settings(max_examples=60, derandomize=True, deadline=None)


def spending_month(number, income, spent, **more):
    core = sum(amount for name, amount in spent.items() if name in NEEDS)
    year, index = divmod(number - 1, 12)
    return month(index + 1, income, core, sum(spent.values()) - core, spent, year=2025 + year, **more)


@st.composite
def households(draw, noise=0.9):
    """From 2 to 15 months around a level of their own."""
    random = draw(st.randoms(use_true_random=True))
    random.seed(draw(st.integers(0, 10**6)))
    levels = {name: most * random.random() for name, most in (NEEDS | WANTS).items() if random.random() < 0.7}
    pay, swing = random.uniform(900, 5000), random.choice([0, 0, noise / 9, noise])
    months, first = [], random.randint(1, 12)
    for number in range(first, first + random.randint(2, 15)):
        spent = {name: round(level * random.uniform(1 - noise, 1 + noise)) for name, level in levels.items()}
        findings = []
        if "Impôts" in spent and random.random() < noise / 8:
            spent["Impôts"] += 900
            findings = [{"kind": "yearly_bill", "label": "Taxe", "amount": 900, "category": "Impôts", "text": "."}]
        months.append(
            spending_month(number, round(pay * random.uniform(1 - swing, 1 + swing)), spent, findings=findings)
        )
    return months


@quickly
@given(households())
def test_what_is_set_aside_never_exceeds_the_mean_surplus_plus_the_cuts(months):
    advice = rule_advice(*months)
    set_aside = sum(action.target for action in advice.actions if action.bucket == "compound")
    surplus = mean(MonthData(**given).total_compound for given in months[-12:])
    assert set_aside <= max(0, surplus + sum(action.monthly_gain for action in advice.actions))
    assert not (set_aside and advice.situation == "difficulty")


@quickly
@given(households())
def test_food_stays_at_its_usual_level_and_fees_and_betting_are_no_allowance(months):
    advice = rule_advice(*months)
    ceilings = {action.category: action.target for action in advice.actions if action.kind in CEILINGS}
    assert not ceilings.keys() & {"Frais bancaires", "Tabac et paris", "Non classé", "Loyer", "Crédits", "Impôts"}
    if "Courses" in ceilings:
        food = [given["category_breakdown"]["Courses"] for given in months[-13:-1]]
        assert ceilings["Courses"] >= max(mean(food), median(food))
        assert advice.situation != "difficulty"


@quickly
@given(households(), st.integers(100, 3000))
def test_one_trip_is_no_allowance(months, price):
    for given_month in months:
        given_month["total_choice"] -= given_month["category_breakdown"].pop("Voyages", 0)
    months[-1]["category_breakdown"]["Voyages"] = price
    months[-1]["total_choice"] += price
    assert not {a.category for a in rule_advice(*months).actions if a.kind in CEILINGS} & {"Voyages", "Envies"}


@quickly
@given(households())
def test_a_partial_month_sets_no_ceiling(months):
    advice = rule_advice(*months[:-1], months[-1] | {"complete": False})
    assert {action.kind for action in advice.actions}.isdisjoint({*CEILINGS, "save", "one_off"})
    assert len(set(advice.recommendations)) == 3


@quickly
@given(households())
def test_no_ceiling_rests_on_doubtful_rows(months):
    doubtful = {name: amount for name, amount in months[-1]["category_breakdown"].items() if name in WANTS}
    doubt = {"amount": sum(doubtful.values()), "categories": doubtful}
    advice = rule_advice(*months[:-1], months[-1] | {"doubt": doubt})
    assert not {action.category for action in advice.actions if action.kind in CEILINGS} & {*doubtful, "Envies"}


@quickly
@given(households(), st.integers(30, 900))
def test_instalments_say_what_is_left_and_when_they_end(months, left):
    plan = {"kind": "instalments", "label": "Alma", "amount": left, "category": "Shopping", "text": "."}
    advice = rule_advice(*months[:-1], months[-1] | {"findings": [plan | {"ends": "2028-02"}]})
    assert f"reste {left}\xa0€ à régler sur vos paiements en plusieurs fois, jusqu’en février 2028" in advice.analysis
    assert "Shopping" not in {action.category for action in advice.actions if action.kind in CEILINGS}


@quickly
@given(households(noise=0.02))
def test_targets_stay_put_while_nothing_changes(months):
    if len(months) < 3:
        return
    before, now = rule_advice(*months[:-1]), rule_advice(*months)
    # Crossing a line of the score, or of the balance, is a change.
    if (before.situation, before.score, before.projected_score) != (now.situation, now.score, now.projected_score):
        return
    if now.situation == "difficulty":
        return
    targets = {action.category: action.target for action in before.actions if action.kind in CEILINGS}
    for action in now.actions:
        if action.kind in CEILINGS and action.category in targets:
            assert action.target == targets[action.category]


def test_a_standing_order_stays_put_through_ordinary_ups_and_downs():
    wants = [600, 640, 580, 700, 560, 620, 690, 590, 610, 660, 570]
    months = [month(number, choice=amount) for number, amount in enumerate(wants, 1)]
    plans = [rule_advice(*months[:count]).actions for count in range(2, 12)]
    assert {action.target for plan in plans for action in plan if action.kind == "save"} == {600}


def test_a_standing_order_is_not_raised_by_the_first_good_months_nor_by_a_new_year():
    spent = [{"Loyer": 2000, "Shopping": amount} for amount in (1500, 300, 300, 900, 1500, 1900, 1500, 1500)]
    months = [spending_month(number, 4000, amounts) for number, amounts in enumerate(spent, 11)]
    plans = [rule_advice(*months[:count]).actions for count in range(2, 6)]
    assert {action.target for plan in plans for action in plan if action.kind == "save"} == {400}


def test_a_standing_order_is_not_raised_by_two_summer_pays():
    incomes = (*[1100] * 9, 2000, 2000, 1100, 1100)
    months = [spending_month(n, income, {"Loyer": 960 - 60 * (n % 2)}) for n, income in enumerate(incomes, 1)]
    plans = [rule_advice(*months[:count]).actions for count in range(3, 14)]
    assert len({action.target for plan in plans for action in plan if action.kind == "save"}) == 1


def test_a_standing_order_that_moves_says_why():
    months = [month(number, 4000, 2000, 1000) for number in range(1, 7)]
    told = " ".join(rule_advice(*months, month(7, 4000, 2000, 4500)).recommendations)
    assert "au lieu de 800\xa0€, car votre marge moyenne ne le permet plus" in told


def test_the_steady_sum_stays_put_through_lean_and_good_months():
    incomes = (3000, 4400, 900, 200, 4800, 2100, 5200, 1500, 3600, 300, 2900, 4100)
    spent = {"Loyer": 1200, "Restaurants": 500, "Impôts": 900}
    months = [spending_month(number, income, spent) for number, income in enumerate(incomes, 1)]
    plans = [rule_advice(*months[:count], profile={"status": "self-employed"}) for count in range(2, 13)]
    assert {plan.steady_budget.live_on for plan in plans} == {1700}


def test_the_provision_for_tax_does_not_sag_between_quarterly_bills():
    taxes = (190, 190, 3200, 190, 190, 1700, 190, 190, 3500)
    months = [spending_month(number, 5000, {"Loyer": 900, "Impôts": tax}) for number, tax in enumerate(taxes, 1)]
    plans = [rule_advice(*months[:count], profile={"status": "self-employed"}) for count in range(3, 10)]
    assert {plan.steady_budget.provision for plan in plans} == {1200}


@quickly
@given(households())
def test_the_follow_up_judges_only_targets_that_were_shown_and_with_tolerance(months):
    if len(months) < 3:
        return
    before = rule_advice(*months[:-1])
    shown = re.sub(r"\s", "", " ".join(before.recommendations))
    for item in rule_advice(*months, previous_actions=before.actions).follow_up:
        assert item.target > 0
        assert f"{item.target:.0f}€" in shown
        assert item.met is not False or item.margin < -5


@quickly
@given(households())
def test_with_no_profile_nothing_is_assumed(months):
    assert not re.search(r"employeur|CSE|CAF|Crous|enfant|étudiant", rule_advice(*months).model_dump_json())
