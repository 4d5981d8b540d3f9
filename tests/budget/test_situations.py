"""The situation chooses the plan."""

import pytest

from tests.support.months import month, rule_advice

INDEBTED = {"Loyer": 560, "Courses": 360, "Crédits": 200, "Frais bancaires": 80, "Énergie": 250, "Shopping": 90}
REVOLVING = {"kind": "revolving_credit", "label": "Réserve", "amount": 120, "per_month": 120, "text": "."}
INVOICES = (3900, 6100, 650, 0, 5400, 2300, 7800, 3100, 4600, 0, 1500, 8200)
PROPERTY_TAX = {"kind": "yearly_bill", "label": "Taxe foncière", "amount": 1200, "category": "Impôts", "text": "."}


def indebted(**current):
    months = [month(number, 1450, 1450, 90, INDEBTED) for number in (9, 10, 11)]
    return [*months[:-1], months[-1] | current]


def comfortable(savings):
    months = [month(number, 4000, 2000, 900) for number in range(1, 12)]
    months[8] |= {"total_core": 3200, "findings": [PROPERTY_TAX]}
    months[-1] |= {"balances": {"current": 900, "savings": savings}}
    return months


def test_in_debt_come_fees_then_credit_then_help_and_the_summary_opens_with_the_overdraft():
    advice = rule_advice(*indebted(findings=[REVOLVING], balances={"current": -640}), profile={"overdraft": 400})
    assert advice.situation == "difficulty"
    assert [action.category for action in advice.actions[:2]] == ["Frais bancaires", "Crédits"]
    assert advice.analysis.startswith("Votre compte finit le mois à découvert de 640\xa0€, et a dépassé les 400\xa0€")
    assert "clients fragiles" in advice.recommendations[0]
    assert all(help in advice.recommendations[1] for help in ("Point conseil budget", "mesdroitssociaux", "34 14"))
    assert (advice.actions[2].kind, advice.actions[2].category) == ("reduce", "Shopping")
    assert {area.category for area in advice.problem_areas[:2]} == {"Frais bancaires", "Crédits"}
    assert advice.reserve is None


def test_wants_come_last_and_food_never():
    actions = rule_advice(*indebted()).actions
    assert [(action.kind, action.category) for action in actions][-1] == ("reduce", "Shopping")


def test_a_dip_that_savings_cover_is_told_first_but_is_no_difficulty():
    advice = rule_advice(month(10), month(11, balances={"current": 300, "savings": 9000, "lowest": -150}))
    assert (advice.situation, advice.analysis[:34]) == ("comfortable", "Votre compte est passé à découvert")


@pytest.mark.parametrize("count", [10, 12], ids=["no invoice", "best month"])
def test_an_irregular_income_gets_a_steady_sum_a_provision_and_a_reserve(count):
    months = []
    for number, income in enumerate(INVOICES[:count], 1):
        tax = 2400 if number % 3 == 0 else 0
        months.append(month(number, income, 1800 + tax, 400, {"Loyer": 1800, "URSSAF": tax, "Restaurants": 400}))
    advice = rule_advice(*months)
    assert advice.situation == "irregular"
    assert advice.steady_budget.live_on == 2200
    assert 600 <= advice.steady_budget.provision <= 960
    assert advice.reserve.target == 6 * 2200
    assert "save" not in [action.kind for action in advice.actions]
    assert "baissé de" not in advice.analysis


def test_two_months_paid_by_invoice_are_an_irregular_income():
    advice = rule_advice(month(10, 3900), month(11, 6100, uneven_income=True))
    assert advice.situation == "irregular"


def test_the_steady_sum_is_never_below_needs():
    advice = rule_advice(*(month(number, income, 1300, 400) for number, income in enumerate((2400, 300, 0, 900), 1)))
    assert advice.steady_budget.live_on == 1300
    assert "n’y suffisent pas" in advice.steady_budget.text


def test_one_lean_month_with_money_in_the_bank_needs_no_counsellor():
    def plan(held):
        lean = month(11, 1200, 1500, 400, balances={"current": held})
        return " ".join(rule_advice(month(10, 3900, 1500, 400), lean).recommendations)

    assert "Point conseil budget" in plan(300)
    assert "Point conseil budget" not in plan(6000)


@pytest.mark.parametrize(
    ("balances", "reserve"),
    [({"current": 18000, "savings": 1000}, 15000), ({"current": 18000}, 14000), ({"current": 4500}, None)],
)
def test_the_reserve_counts_what_lies_idle_on_current_accounts(balances, reserve):
    assert rule_advice(month(10, 4000), month(11, 4000, balances=balances)).reserve.balance == reserve


def test_the_end_of_two_months_of_bonus_is_no_fall():
    incomes = (3000, 5500, 4100, 3020)
    advice = rule_advice(*(month(number, income) for number, income in enumerate(incomes, 1)))
    assert (advice.situation, advice.usual.income) == ("comfortable", 3000)
    assert "baissé de" not in advice.analysis


def test_the_comfortable_get_a_reserve_a_calendar_and_dated_goals():
    goals = [
        {"name": "Voiture", "amount": 9000, "date": "2027-06-30"},
        {"name": "Vacances", "amount": 2000, "saved": 400, "date": "2027-07-01"},
    ]
    advice = rule_advice(*comfortable(savings=14400), goals=goals[1:])
    assert (advice.reserve.balance, advice.reserve.months, advice.reserve.target) == (14000, 3.5, 12000)
    assert [(bill.month, bill.amount) for bill in advice.yearly.bills] == [("2027-09", 1200)]
    assert [(action.kind, action.target) for action in advice.actions[:2]] == [("save", 800), ("provision", 100)]
    assert [(goal.reached, goal.on_time) for goal in advice.goals] == [("2026-11", True)]
    assert "hors 400\xa0€ déjà réunis pour vos projets" in advice.reserve.text
    assert "votre réserve peut déjà fournir" in advice.recommendations[2]

    # 8,000 € are missing from the reserve: with the car, 17,000 € at 800 € a month take 22 months.
    car = rule_advice(*comfortable(savings=4400), goals=goals).goals[0]
    assert (car.reached, car.on_time, car.monthly_needed) == ("2028-09", False, 1286)


def test_doubt_is_told_only_when_it_could_change_the_score():
    doubt = {"amount": 495, "choice_to_core": 495, "questions": ["495 € versés à un particulier"]}
    told = rule_advice(month(10), month(11, core=900, choice=1300, doubt=doubt))
    assert (told.score, told.doubt.lowest, told.doubt.highest) == (2, 2, 3)
    assert "495 € versés à un particulier" in told.doubt.questions[0]
    assert "reduce" not in [
        action.kind
        for action in rule_advice(
            month(10, core=900, choice=1300), month(11, core=900, choice=1300, doubt=doubt)
        ).actions
    ]
    assert rule_advice(month(10), month(11, core=700, choice=600, doubt=doubt)).doubt is None


@pytest.mark.parametrize(("status", "has_tip"), [("student", True), ("retired", False)])
def test_a_tip_that_needs_a_status_is_for_that_status_only(status, has_tip):
    months = [month(number, 1000, 700, 150, {"Loyer": 700, "Loisirs": 150}) for number in (10, 11)]
    assert ("Crous" in " ".join(rule_advice(*months, profile={"status": status}).recommendations)) == has_tip


def test_a_revolving_credit_comes_first_for_the_comfortable_too_without_a_rescue_plan():
    advice = rule_advice(month(10), month(11, findings=[REVOLVING]))
    assert (advice.situation, advice.actions[0].category) == ("comfortable", "Crédits")
    assert "Point conseil budget" not in " ".join(advice.recommendations)


def test_a_goals_date_holds_while_the_household_saves_as_planned():
    goals = [{"name": "Voiture", "amount": 9000, "date": "2028-06-30"}]
    months = [month(number, 4000, 2000, 1000, balances={"savings": 6000 + 800 * number}) for number in range(1, 13)]
    assert {rule_advice(*months[:count], goals=goals).goals[0].reached for count in range(2, 13)} == {"2027-07"}


def test_a_yearly_bill_misses_no_savings_target():
    months = comfortable(savings=14400)[:9]
    (saving,) = rule_advice(*months, previous_actions=rule_advice(*months[:-1]).actions[:1]).follow_up
    months[-1] |= {"category_breakdown": {"Impôts": 1200}}
    (with_the_bill,) = rule_advice(*months, previous_actions=rule_advice(*months[:-1]).actions[:1]).follow_up
    assert (saving.met, with_the_bill.met, with_the_bill.actual) == (False, True, 1100)
    assert "hors 1\u202f200\xa0€ de factures annuelles" in with_the_bill.text


def test_one_trip_trims_no_pleasure_of_the_comfortable():
    months = [month(number, 4000, 1700, 700, {"Loisirs": 100, "Restaurants": 600}) for number in range(1, 7)]
    trip = month(7, 4000, 1700, 3700, {"Loisirs": 200, "Restaurants": 600, "Voyages": 2900})
    assert "reduce" not in [action.kind for action in rule_advice(*months, trip).actions]


def test_one_deficit_that_other_months_pay_for_is_no_difficulty():
    months = [month(number, 1100, 780, 150) for number in range(1, 9)]
    assert rule_advice(*months, month(9, 1100, 1100, 150)).situation == "tight"
    assert rule_advice(*months, month(9, 1100, 1700, 150)).situation == "difficulty"


def test_over_indebtedness_is_named_once_a_deficit_with_credit_has_lasted():
    months = [month(number, 1450, 1450, 90, INDEBTED, findings=[REVOLVING]) for number in range(1, 7)]
    assert "surendettement" not in " ".join(rule_advice(*months[:3]).recommendations)
    told = " ".join(rule_advice(*months).recommendations)
    assert (told.count("dossier de surendettement"), told.count("34 14")) == (1, 1)


def test_quarterly_contributions_are_not_above_a_usual_level():
    taxes = (90, 90, 2400, 90, 90, 2400)
    months = [month(n, 3500, 900 + tax, 400, {"Loyer": 900, "URSSAF": tax}) for n, tax in enumerate(taxes, 1)]
    advice = rule_advice(*months, profile={"status": "self-employed"})
    area = next(area for area in advice.problem_areas if area.category == "URSSAF")
    assert (area.status, "habituel" in area.comment) == ("watch", False)


def test_a_yearly_bill_in_the_first_month_does_not_shrink_the_transfer():
    first = month(1, 4000, 3200, 700, findings=[PROPERTY_TAX])
    actions = rule_advice(first, month(2, 4000, 2000, 700)).actions
    # The two months left 700 € on average; the provision takes 100, and a fifth of the rest stays as slack.
    assert [(action.kind, action.target) for action in actions[:2]] == [("save", 480), ("provision", 100)]


def test_transfers_to_savings_that_no_statement_shows_count_as_an_estimate():
    months = [
        month(n, 4000, 1600, 400, {"Loyer": 1600, "Épargne": 1500}, balances={"current": 1000}) for n in (1, 2, 3)
    ]
    reserve = rule_advice(*months, profile={"status": "self-employed"}).reserve
    assert reserve.balance == 1000 + 4500 - 2000
    assert "estimation" in reserve.text


def test_tax_that_waits_on_a_savings_account_is_no_reserve():
    spent, balances = {"Loyer": 1600, "URSSAF": 1000}, {"current": 500, "savings": 9000}
    months = [month(number, 5000, 2600, 400, spent, balances=balances) for number in (1, 2, 3)]
    assert rule_advice(*months, profile={"status": "self-employed"}).reserve.balance == 9500 - 2000 - 3 * 1000


def test_an_overdraft_comes_off_the_reserve():
    assert rule_advice(month(10), month(11, balances={"current": -800, "savings": 9000})).reserve.balance == 8200


def test_a_goals_date_says_what_it_assumes_when_no_balance_is_known():
    goals = [{"name": "Permis", "amount": 1200, "date": "2027-09-01"}]
    assert (
        "sans rien garder pour l’épargne de précaution" in rule_advice(month(10), month(11), goals=goals).goals[0].text
    )


@pytest.mark.parametrize(
    ("label", "months_seen", "is_told"), [("Recouvrement", 1, False), ("Recouvrement", 2, True), ("Saisie", 1, True)]
)
def test_a_debt_in_collection_is_told_and_helped_even_in_a_balanced_month(label, months_seen, is_told):
    months = [month(number, 1600, 1400, 150) for number in (9, 10, 11)]
    for given in months[-months_seen:]:
        given["findings"] = [{"kind": "debt_collection", "label": label, "amount": 70, "text": "."}]
    advice = rule_advice(*months)
    assert ("recouvrement, pour 70" in advice.analysis) == is_told
    assert ("dossier de surendettement" in " ".join(advice.recommendations)) == is_told
    assert ("save" in [action.kind for action in advice.actions]) != is_told


def test_no_want_is_taken_below_twenty_euros():
    months = [month(number, 1450, 1500, 21, {"Loyer": 1500, "Restaurants": 21}) for number in (9, 10, 11)]
    assert "reduce" not in [action.kind for action in rule_advice(*months).actions]
