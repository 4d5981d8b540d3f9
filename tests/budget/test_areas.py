from tests.support.months import month, rule_advice


def areas(*months):
    return [(area.category, area.trend, area.status) for area in rule_advice(*months).problem_areas]


def test_euros_rank_the_areas_and_not_percentages():
    before = month(10, choice=850, breakdown={"Café": 10, "Shopping": 640, "Cinéma": 200})
    now = month(11, choice=1040, breakdown={"café": 40, "Shopping": 740, "Cinéma": 260})
    assert areas(before, now) == [
        ("Shopping", "+16%", "problem"),
        ("Cinéma", "+30%", "problem"),
        ("café", "+300%", "problem"),
    ]


def test_buckets_stand_in_without_a_breakdown():
    assert areas(month(10), month(11, core=1400, choice=1200)) == [
        ("Envies", "+20%", "problem"),
        ("Épargne", "-33%", "problem"),
        ("Nécessités", "+0%", "watch"),
    ]


def test_buckets_complete_too_few_categories():
    found = areas(month(10, breakdown={"Bar": 100}), month(11, choice=1100, breakdown={"Bar": 200}))
    assert [name for name, _, _ in found] == ["Bar", "Envies", "Épargne"]


def test_a_healthy_month_has_only_things_to_watch():
    spending = {"Loyer": 900, "Courses": 300, "Loisirs": 200}
    advice = rule_advice(month(10, 3000, 1200, 200, spending), month(11, 3000, 1200, 320, spending | {"Loisirs": 320}))
    assert [area.status for area in advice.problem_areas] == ["watch"] * 3
    # What has not risen raises no alarm.
    assert [area.comment.startswith("À surveiller") for area in advice.problem_areas] == [True, False, False]


def test_when_needs_are_too_high_steady_groceries_are_not_blamed():
    same = {"Loyer": 1500, "Courses": 300, "Loisirs": 200}
    found = areas(month(10, 3000, 1800, 200, same), month(11, 3000, 1800, 200, same))
    assert [name for name, _, status in found if status == "problem"] == ["Loyer"]


def test_savings_in_the_breakdown_are_not_spending():
    found = areas(month(10, breakdown={"Livret A": 100}), month(11, breakdown={"Livret A": 900}))
    assert "Livret A" not in [name for name, _, _ in found]


def test_a_trifle_comes_after_the_larger_sums():
    same = {"Loyer": 700, "Courses": 160, "Restaurants": 120}
    found = areas(month(10, 1100, 860, 120, same), month(11, 1100, 860, 137, same | {"Vêtements": 17}))
    assert {name for name, _, _ in found} == same.keys()
