import datetime as dt
from decimal import Decimal

import pytest

from benchmarks.sample_household import as_csv, quiet_household
from tests.ledger.bank_files import imported, monthly, plain_months


def last_month(*rows, months=5, pay=2500):
    return imported(plain_months(months, pay) + "\n".join(rows)).months[-1]


def alarms(*rows, **household):
    found = [finding for finding in last_month(*rows, **household).findings if finding.kind != "recurring"]
    return {finding.kind: finding for finding in found}


def spaced(text):
    return " ".join(text.split())


def test_recurring_charges_come_with_their_yearly_cost():
    weekly = "".join(f"{dt.date(2026, 1, 7) + dt.timedelta(7 * week)}; -12; CB PISCINE ZORG\n" for week in range(21))
    findings = last_month(monthly(9, [-13.49] * 5, "CB NETFLIX.COM"), weekly).findings
    assert [(found.kind, found.label, found.amount) for found in findings] == [
        ("recurring", "Piscine Zorg", 624),
        ("recurring", "Netflix", Decimal("161.88")),
        ("recurring", "Foncia", 9600),
    ]


def test_a_charge_that_stopped_is_no_longer_listed():
    assert [found.label for found in last_month(monthly(9, [-9] * 2, "CB NETFLIX")).findings] == ["Foncia"]


@pytest.mark.parametrize("prices", [[-20, -20, -20, -20, -25], [-20, -20, -25, -25, -25]])
def test_price_rise(prices):
    [rise] = alarms(monthly(9, prices, "PRLV SEPA SFR")).values()
    assert (rise.kind, rise.label, rise.amount, rise.monthly_saving) == ("price_rise", "SFR", 5, 5)
    assert "de 20 € à 25 € par mois" in spaced(rise.text)
    assert "L224-33" in rise.help


def test_rise_in_energy_promises_no_saving():
    assert alarms(monthly(9, [-70] * 4 + [-85], "PRLV EDF"))["price_rise"].monthly_saving == 0


@pytest.mark.parametrize("prices", [[None] * 4 + [-9.99], [None] * 3 + [-9.99] * 2])
def test_new_subscription(prices):
    [new] = alarms(monthly(9, prices, "CB DEEZER")).values()
    assert (new.kind, new.label) == ("new_subscription", "Deezer")
    assert "119,88 €" in spaced(new.text)


def test_overlapping_subscriptions():
    [overlap] = alarms(monthly(9, [-12] * 5, "CB SPOTIFY"), monthly(11, [-11] * 5, "PAYPAL *DEEZER")).values()
    assert (overlap.label, overlap.amount, overlap.monthly_saving) == ("Deezer et Spotify", 23, 11)


@pytest.mark.parametrize(
    "rows",
    ["2026-05-09; -59; CB FNAC\n" * 2, monthly(9, [-59] * 5, "PRLV MAIF") + "2026-05-11; -59; PRLV MAIF"],
)
def test_double_charge(rows):
    [double] = alarms(rows).values()
    assert (double.kind, double.amount, double.monthly_saving) == ("double_charge", 59, 0)


def test_a_large_bill_paid_twice_is_one_purchase_and_one_double_charge():
    found = alarms("2026-05-09; -689; CB NORAUTO\n" * 2)
    assert {kind: finding.amount for kind, finding in found.items()} == {"double_charge": 689, "large_purchase": 689}


def test_fees_within_the_caps():
    [fees] = alarms("2026-05-09; -16; COMMISSION D'INTERVENTION", "2026-05-12; -20; FRAIS DE REJET PRLV").values()
    assert (fees.kind, fees.amount, fees.monthly_saving) == ("bank_fees", 36, 0)


def test_fees_every_month_are_a_saving_to_make():
    assert alarms(monthly(9, [-12] * 5, "AGIOS"))["bank_fees"].monthly_saving == 12


@pytest.mark.parametrize(
    ("rows", "excess", "reference"),
    [
        ("".join(f"2026-05-{day}; -8; COMMISSION INTERVENTION\n" for day in range(10, 22)), 16, "80 € par mois"),
        ("2026-05-09; -12; COM INTERVENTION", 4, "8 € par opération"),
        ("2026-05-09; -35; FRAIS PRLV IMPAYE", 15, "D133-6"),
    ],
)
def test_fee_over_cap(rows, excess, reference):
    over = alarms(rows)["fee_over_cap"]
    assert over.amount == excess
    assert reference in spaced(over.help)


def test_category_spike():
    usual = "".join(monthly(day, [-40, -55, -45, -35, -50], "CB PIZZERIA ROMA") for day in (6, 16, 26))
    [spike] = alarms(usual, *(f"2026-05-{day}; -{50 + day}; CB BRASSERIE" for day in range(10, 15))).values()
    assert (spike.kind, spike.category, spike.amount) == ("category_spike", "Restaurants", 460)


def test_large_purchase_is_not_also_a_spike():
    [large] = alarms("2026-05-09; -1299; CB DARTY").values()
    assert (large.kind, large.label, large.category, large.amount) == ("large_purchase", "Darty", "High-tech", 1299)


def test_income_stopped():
    stopped = alarms(monthly(5, [180] * 4, "VIR CAF DE PARIS"))["income_stopped"]
    assert (stopped.label, stopped.amount, stopped.help) == ("CAF", 180, None)


def test_pay_that_stopped_points_to_free_help():
    assert "Point conseil budget" in alarms(monthly(15, [2500] * 4, "VIR SALAIRE"), pay=[])["income_stopped"].help


def test_yearly_bill_is_named_and_smoothed():
    month = last_month("2026-05-15; -1200; PRLV DGFIP TAXE FONCIERE")
    assert (month.findings[0].kind, month.findings[0].amount) == ("yearly_bill", 1200)
    assert month.smoothed.total_core == month.total_core - 1100
    assert (month.score, month.smoothed.money_map.score) == (1, 3)


def test_bill_seen_a_year_ago_is_yearly():
    month = last_month("2025-05-14; -300; PRLV CLUB ZORG", "2026-05-15; -300; PRLV CLUB ZORG")
    assert [found.kind for found in month.findings if found.label == "Club Zorg"] == ["yearly_bill", "recurring"]


@pytest.mark.parametrize(
    ("rows", "pay"),
    [("", [2400] * 4 + [4800]), ("2026-05-20; 2400; VIR ACME 13EME MOIS", 2400)],
)
def test_thirteenth_month_is_named_and_smoothed(rows, pay):
    month = last_month(rows, pay=pay)
    assert (month.findings[0].kind, month.findings[0].amount) == ("extra_pay", 2400)
    assert month.smoothed.total_income == 2600


def test_repeated_deficit():
    assert "34 14" in alarms(pay=1000)["repeated_deficit"].help


@pytest.mark.parametrize(
    "rows",
    [
        monthly(9, [-61, -84, -70, -66, -92], "PRLV EDF"),
        monthly(9, [-25] * 4 + [-20], "PRLV SFR"),
        monthly(9, [-19.99] * 5, "PRLV FREE MOBILE") * 2,
        monthly(9, [-14] * 5, "CB NETFLIX") + monthly(9, [-11] * 5, "CB SPOTIFY"),
        monthly(9, [-8] * 5, "COTISATION CARTE"),
        monthly(15, [-150] * 5, "PRLV DGFIP TAXE FONCIERE"),
        "2026-05-09; -2.40; CB BOULANGERIE\n" * 2,
        "2026-05-09; -45; CB SNCF\n" * 2,
        "2026-05-09; -59; CB FNAC\n" * 2 + "2026-05-12; 59; AVOIR FNAC",
        "2026-05-09; -900; CB DARTY\n2026-05-19; 900; AVOIR DARTY",
        "2026-05-09; -5000; VIR LIVRET A",
        monthly(15, [900] * 4, "VIR ZORG SALAIRE") + "2026-05-15; 950; VIR KERLOA SALAIRE",
    ],
    ids=lambda rows: rows[:45],
)
def test_no_alarm_for(rows):
    assert alarms(rows) == {}


def test_quiet_households_hear_of_nothing_but_a_rare_real_spike():
    files = [as_csv(quiet_household(seed, dt.date(2026, 1, 1), 8)).encode() for seed in range(12)]
    months = [month for file in files for month in imported(file).months]
    kinds = [found.kind for month in months for found in month.findings if found.kind != "recurring"]
    assert all(month.complete for month in months)
    assert kinds in ([], ["category_spike"])


def test_later_months_do_not_rewrite_earlier_ones():
    def months(count):
        bills = monthly(9, [-20, -20, -25, -25, -31, -18][:count], "PRLV SFR")
        return imported(plain_months(count) + bills + "2026-03-12; -900; CB DARTY").months

    assert [month.findings for month in months(6)[:4]] == [month.findings for month in months(4)]


@pytest.mark.parametrize(
    "label",
    [
        "VIR SEPA THREEPWOOD FR76 3000 6000 0112 3456 7890 189",
        "CB SUMUP *THREEPWOOD CARTE 4974123412341234",
        "CB DR THREEPWOOD",
        "PRLV SEPA THREEPWOOD SOPHIE",
        "Threepwood",
        "CHEQUE 3456789 THREEPWOOD",
    ],
)
def test_findings_name_no_person_and_no_number(label):
    findings = last_month(monthly(9, [-90] * 5, label)).findings
    said = " ".join(f"{found.label} {found.text}" for found in findings).lower()
    assert len(findings) == 2
    assert not any(secret in said for secret in ("threepwood", "sophie", "3456", "4974"))


@pytest.mark.parametrize(("outings", "kinds"), [(5, []), (7, ["category_spike"])])
def test_an_uneven_habit_takes_twice_its_highest_month_to_break(outings, kinds):
    rows = [
        f"2026-{month:02}-{3 * outing + 2:02}; -{70 + month + outing}; CB BRASSERIE"
        for month, count in enumerate([2, 3, 2, 3, outings], 1)
        for outing in range(count)
    ]
    assert [kind for kind in alarms(*rows) if kind == "category_spike"] == kinds


@pytest.mark.parametrize("label", ["PRLV SEPA KERBRAT LOYER", "CB KERBRAT NOUNOU", "CB GASPARD KERBRAT"])
def test_a_person_paid_by_card_or_direct_debit_is_not_named(label):
    findings = last_month(monthly(9, [-300] * 5, label)).findings
    assert 3600 in [found.amount for found in findings]
    assert "kerbrat" not in str(findings).lower()


def test_a_charge_with_no_name_is_told_by_its_date():
    first, _ = last_month(monthly(12, [-120] * 5, "VIR KERBRAT")).findings
    assert spaced(first.text).startswith("Le virement du 12 mai vous coûte 120 €")
