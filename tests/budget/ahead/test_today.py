import json
from decimal import Decimal

import pytest

from pecule.services.household.ahead.commitments import dismiss, list_commitments, restore
from pecule.services.household.ahead.today import today
from pecule.services.household.keeping.months import stored_months
from tests.budget.ahead.households import day, store, wired
from tests.ledger.bank_files import monthly, plain_months

BILLS = monthly(15, [-60] * 6, "PRLV SEPA EDF") + monthly(20, [-14] * 6, "CB NETFLIX")


def on(date="05-10"):
    return today(wired(), "foyer", day(date))


def dues(answer):
    return [(due.date.day, due.amount) for due in answer.upcoming]


def said(answer):
    return " ".join(" ".join([answer.summary, *answer.notes, *(one.text for one in answer.attention)]).split())


def test_what_is_left_until_pay_day():
    store(plain_months(6), BILLS, monthly(12, [150] * 6, "VIR CAF"), balance=924)
    answer = on()
    assert (answer.next_income.date, answer.next_income.amount) == (day("05-27"), 2500)
    assert dues(answer) == [(15, 60), (20, 14)]
    assert (answer.balance, answer.left, answer.per_day, answer.data_age_days) == (924, 850, 50, 0)
    assert len(answer.forecast) == 30
    assert all(point.low <= point.balance <= point.high for point in answer.forecast)


def test_later_rows_are_ignored():
    store(plain_months(6), BILLS, "2026-05-11; -900; CB DARTY", until="05-13", balance=24)
    assert (on().balance, on().left) == (924, 850)
    assert on("05-13").per_day == 0
    assert "il vous manquera 50 €" in said(on("05-13"))


def test_without_a_balance_nothing_is_said_to_be_left():
    store(plain_months(6), BILLS)
    answer = on()
    assert (answer.balance, answer.left, answer.per_day, answer.forecast) == (None, None, None, [])
    assert dues(answer) == [(15, 60), (20, 14)]


def test_days_not_seen_yet_still_cost():
    store(plain_months(6), BILLS, balance=924)
    answer = on("05-18")
    assert (answer.data_age_days, answer.left, answer.per_day) == (8, 850, 50)
    assert "depuis le 10 mai" in said(answer)


@pytest.mark.parametrize(
    ("last", "asked", "left", "per_day"), [(10, "05-22", 850, 50), (25, "05-29", 924, 462), (10, "12-01", 850, 50)]
)
def test_old_data_gives_the_figures_of_its_own_day_and_says_so(last, asked, left, per_day):
    store(plain_months(6), BILLS, until=f"05-{last}", balance=924)
    answer = on(asked)
    assert (answer.outdated, answer.left, answer.per_day, answer.forecast) == (True, left, per_day, [])
    assert f"au {last} mai 2026. À cette date, prélèvements déduits, il vous restait {left} €" in said(answer)


def test_reserves_on_a_current_account_are_not_told_as_a_daily_allowance():
    store(plain_months(6), BILLS, balance=15000)
    answer = on()
    assert answer.holds_reserves
    assert "par jour" not in answer.summary


def test_irregular_income_is_not_counted_on():
    invoices = "2026-01-09; 3000; VIR ZORG FACT\n2026-03-02; 5000; VIR KERLOA FACT\n2026-04-02; 5000; VIR KERLOA FACT"
    store(plain_months(6, pay=[]), invoices, balance=3800)
    answer = on()
    assert (answer.next_income, dues(answer), answer.per_day) == (None, [(1, 800)], 100)


def test_one_month_of_rows_is_enough_for_a_doubtful_answer():
    store(plain_months(2), BILLS, until="02-05", balance=924)
    answer = on("02-05")
    assert (answer.next_income.date, dues(answer)) == (day("02-27"), [(15, 60), (20, 14)])
    assert all(due.estimated for due in answer.upcoming)


def test_pay_that_is_late_is_told():
    store(plain_months(5, pay=[2500] * 4), until="05-29", balance=924)
    assert "attendu le 27 mai, n’apparaît pas encore" in said(on("05-29"))


def test_instalments_end_and_savings_leave_the_account():
    running, over = monthly(18, [-50] * 2, "CB FNAC 3X", first=3), monthly(19, [-70] * 3, "CB DARTY 3X", first=2)
    store(plain_months(6), running, over, monthly(12, [-100] * 6, "VIR LIVRET A"), balance=924)
    assert dues(on()) == [(12, 100), (18, 50)]


@pytest.mark.parametrize(("debited", "left"), [(25, 1000 - 148), (28, 1000)])
def test_a_deferred_card_is_still_to_pay(debited, left):
    bought = monthly(4, [-101, -102, -103, -104, -105], "LECLERC") + monthly(22, [-40, -41, -42, -43], "FNAC")
    store(bought, account="Carte 33334444", kind="card")
    store(plain_months(6), monthly(debited, [-101, -142, -144, -146], "RELEVE CARTE DIFFERE"), balance=1000)
    answer = on()
    assert (answer.card_due.amount, answer.card_due.estimated, answer.left) == (148, False, left)
    assert ("ne sont pas déduits" in said(answer)) == (left == 1000)


def test_moves_between_counted_accounts_cost_nothing_and_each_is_watched():
    store(plain_months(6), monthly(13, [-300] * 6, "VIR COMPTE JOINT"), balance=5000)
    joint = monthly(13, [300] * 6, "VIR COMPTE PERSO") + monthly(11, [-290] * 6, "PRLV EDF")
    store(joint, account="Compte 55556666", balance=40)
    answer = on()
    assert (answer.balance, dues(answer)) == (5040, [(11, 290)])
    assert "55556666 » risque d’être à découvert dès le 11 mai" in said(answer)


def test_the_month_is_set_against_its_plan():
    outings = [monthly(date, [-150, -160, -170, -260, -600], "CB BRASSERIE") for date in (3, 6, 9)]
    store(plain_months(6), *outings, balance=924)
    [line] = [line for line in on().plan if line.category == "Restaurants"]
    assert (line.spent, line.left, line.status) == (1800, line.target - 1800, "over")


@pytest.mark.parametrize(
    ("moves", "saved"),
    [
        ("", 0),
        ("2026-05-03; -100; VIR VERS LIVRET A", 100),
        ("2026-05-03; -100; VIR VERS LIVRET A\n2026-05-06; 130; VIR DEPUIS LIVRET A", -30),
        ("2026-05-03; -2000; VIR VERS LIVRET A", 2000),
    ],
)
def test_the_plan_s_transfer_is_set_against_what_was_moved_to_savings(moves, saved):
    store(plain_months(6), BILLS, moves, balance=924)
    savings = on().savings
    assert 100 < savings.target < 2000
    assert (savings.saved, savings.left) == (saved, max(0, savings.target - saved))
    assert on("06-02").savings is None


def test_money_seen_leaving_and_reaching_savings_is_saved_once():
    store(plain_months(6), monthly(3, [-100] * 6, "VIR VERS LIVRET A"), balance=924)
    store(monthly(3, [100] * 6, "VIR DE COMPTE COURANT"), account="Livret A 77778888", kind="savings")
    assert on().savings.saved == 100


def test_commitments_are_listed_with_their_next_dates():
    yearly = "2026-01-15; -600; PRLV DGFIP TAXE FONCIERE"
    store(plain_months(6), BILLS, yearly, "2026-05-02; -50; CB FNAC 1/4", monthly(6, [-62] * 6, "PRLV COFIDIS"))
    listed = list_commitments(wired(), "foyer", day("05-10"))
    assert [(one.kind, one.amount, one.next_date.month, one.remaining) for one in listed.commitments] == [
        ("bill", 60, 5, None),
        ("subscription", 14, 5, None),
        ("bill", 800, 6, None),
        ("instalments", 50, 6, 150),
        ("credit", 62, 6, None),
        ("yearly_bill", 600, 1, None),
    ]
    assert (listed.monthly_total, listed.yearly_provision) == (986, 50)


def test_a_dismissed_commitment_leaves_today_and_the_findings_until_restored():
    def is_found():
        return "Netflix" in [found.label for found in stored_months(wired(), "foyer")[-1].findings]

    store(plain_months(6), BILLS, balance=924)
    row = on().upcoming[1].transactions[0]
    assert [one.label for one in dismiss(wired(), "foyer", row, day("05-10")).dismissed] == ["Netflix"]
    assert (dues(on()), is_found()) == ([(15, 60)], False)
    assert restore(wired(), "foyer", row, day("05-10")).dismissed == []
    assert (len(on().upcoming), is_found()) == (2, True)


def test_the_commands_and_the_routes(api, pecule):
    store(plain_months(6), BILLS, balance="924.50")
    options, query = ("--household", "foyer", "--as-of", "2026-05-10"), {"as_of": "2026-05-10"}
    printed = " ".join(pecule("today", *options).out.split())
    assert "850,50 € d’ici au 27 mai" in printed
    assert "Mis de côté, retraits déduits 0 € sur" in printed
    assert "Netflix" in pecule("commitments", *options).out
    status, answer = api("GET", "/households/foyer/today", query=query)
    assert (status, answer) == (200, json.loads(pecule("today", *options, "--json").out))
    assert Decimal(str(answer["per_day"])) == Decimal("50.02")
    dismissal = f"/households/foyer/commitments/{answer['upcoming'][0]['transactions'][0]}/dismissal"
    assert len(api("PUT", dismissal, query=query)[1]["dismissed"]) == 1
    assert api("DELETE", dismissal, query=query)[1] == api("GET", "/households/foyer/commitments", query=query)[1]
    assert api("GET", "/households/nobody/today")[0] == 404
    assert api("GET", "/households/foyer/today", query={"as_of": "9999-12-31"})[0] == 422
    assert "attend une date" in pecule("today", "--household", "foyer", "--as-of", "demain").err


def test_pay_that_missed_its_day_is_no_longer_counted_on():
    store(plain_months(5, pay=[2500] * 3), balance=924)
    answer = on()
    assert (answer.next_income, answer.until) == (None, day("06-09"))
    assert "attendu le 27 avril" in said(answer)


def test_a_first_month_foresees_a_likely_rent_and_the_card_after_its_stated_day():
    store("2026-01-10; -90; LECLERC\n2026-01-22; -40; FNAC", until="01-31", account="Carte 33334444", kind="card")
    rows = "2026-01-03; -495; VIR SEPA KERBRAT\n2026-01-30; -310; RELEVE CARTE DIFFERE AU 18/01/26"
    store(rows, monthly(27, [2500], "VIR ACME SALAIRE"), until="01-31", balance=900)
    answer = on("01-31")
    assert (dues(answer), answer.card_due.amount, answer.card_due.estimated) == ([(3, 495)], 40, True)


def test_the_debits_just_after_a_small_income_are_told_to_the_overdrawn_too():
    store(
        plain_months(6), monthly(12, [900] * 6, "VIR CAF"), monthly(13, [-1100] * 6, "PRLV SEPA CETELEM"), balance=-50
    )
    assert "le dépassent de 200 € : demandez dès maintenant à en décaler un" in said(on())
    assert "le dépassaient de 200 €." in said(on("06-10"))
    assert "dès maintenant" not in said(on("06-10"))


@pytest.mark.parametrize(("balance", "per_day"), [(600, 50), (300, 0)])
def test_the_rent_that_follows_a_benefit_is_named_and_kept_out_of_the_daily_sum(balance, per_day):
    pay, benefit = monthly(27, [1000] * 6, "VIR SALAIRE ACME"), monthly(6, [450] * 6, "VIR CAF")
    store(pay, benefit, monthly(8, [-850] * 6, "PRLV SEPA FONCIA LOYER"), until="05-02", balance=balance)
    answer = on("05-02")
    assert (answer.next_income.date, answer.left, answer.per_day) == (day("05-06"), balance, per_day)
    assert "pour les prélèvements qui suivent" in answer.summary
    assert answer.to_keep == 400
    assert "(850 € le 8 mai), le dépassent de 400 €" in said(answer)


def test_last_months_fees_are_not_told_as_this_months():
    store(plain_months(4), "2026-04-20; -8; COMMISSION D INTERVENTION", until="05-02", balance=924)
    assert "8 € de frais en avril 2026" in said(on("05-02"))
