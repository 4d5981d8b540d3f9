from decimal import Decimal

import pytest

from tests.budget.findings.test_detectors import alarms, last_month, spaced
from tests.ledger.bank_files import monthly


def kinds(*rows, **household):
    return [found.kind for found in last_month(*rows, **household).findings if found.label != "Foncia"]


@pytest.mark.parametrize(
    ("rows", "left", "ends"),
    [
        ("2026-04-09; -118; CB ALMA*FNAC 1/4\n2026-05-09; -118; CB ALMA*FNAC 2/4", 236, "2026-07"),
        ("2026-05-09; -50; CB DARTY ECH 3/10", 350, "2026-12"),
        (monthly(9, [-124.6, -118, -118], "CB PAYPAL 4X", first=3), 118, "2026-06"),
        (monthly(9, [-60] * 5, "PRLV FLOA PAIEMENT EN 10 FOIS"), 300, "2026-10"),
        (monthly(9, [-33.34, -33.33], "CB ONEY 3XCB", first=4), Decimal("33.33"), "2026-06"),
        (monthly(9, [-80] * 3, "CB ALMA*FNAC", first=3), 0, None),
        (monthly(9, [-30] * 3, "CB KLARNA*ZALANDO") + "2026-05-12; -43; CB KLARNA*ZALANDO", 86, None),
    ],
)
def test_instalments_say_what_is_left_and_are_no_subscription(rows, left, ends):
    assert kinds(rows) == ["instalments"]
    found = alarms(rows)["instalments"]
    assert (found.amount, found.ends) == (left, ends)
    assert ("ne dit pas combien" in found.text) == (ends is None)


def test_two_plans_with_one_lender_stay_apart():
    rows = monthly(9, [-80] * 2, "CB ALMA*FNAC", first=4) + monthly(10, [-45] * 3, "CB ALMA*FNAC", first=3)
    assert sorted(found.per_month for found in last_month(rows).findings if found.kind == "instalments") == [45, 80]


@pytest.mark.parametrize(
    "rows",
    [
        monthly(9, [-80] * 4, "CB ALMA*FNAC", first=2),
        monthly(9, [-80] * 3, "CB ALMA*FNAC", first=2),
        "2026-05-09; -80; CB FNAC 4/4",
        "2026-05-09; -30; CB CAFE DE L ALMA",
        "2026-05-09; -30; VIR SEPA ALMA DURAND",
        "2026-05-09; -30; CB GARAGE 4X4",
        "2026-05-09; -30; CB ALMA PIZZERIA",
        "2026-05-09; -30; VIR SEPA PAUL DURAND 1/2 COURSES",
        "2026-05-09; -30; PRLV EDF ECHEANCE 3/11",
        "2026-05-09; -30; CARTE 02/04 FNAC",
        "2026-05-09; -30; CB PAYPAL *FNAC",
        "2026-05-09; -30; CB EPICERIE 24/24 7/7",
    ],
)
def test_no_running_instalments_in(rows):
    assert kinds(rows) == []


def test_a_reserve_that_is_drawn_again_is_revolving_and_no_price_rise():
    rows = monthly(6, [-62, -62, -62, -77, -77], "PRLV COFIDIS") + "2026-03-19; 400; VIR COFIDIS"
    [credit] = alarms(rows).values()
    assert (credit.kind, credit.per_month, credit.category) == ("revolving_credit", 77, "Crédits")
    assert "remboursé 340 € et emprunté 400 €" in spaced(credit.text)


def test_a_lender_alone_is_only_a_doubt_and_a_plain_loan_none():
    assert "peut-être" in alarms(monthly(6, [-62] * 5, "PRLV COFIDIS"))["revolving_credit"].text
    assert alarms(monthly(6, [-62] * 5, "PRLV COFIDIS PRET PERSONNEL")) == {}


@pytest.mark.parametrize(
    ("rows", "over_cap"),
    [
        ("2026-05-09; -40; COMMISSION D'INTERVENTION\n2026-05-10; -30; AGIOS", 15),
        (monthly(9, [-20] * 3, "FRAIS DE REJET PRLV", first=3), 0),
        (monthly(9, [-16] * 2, "COMMISSION D'INTERVENTION", first=4), None),
        (monthly(9, [-40] * 5, "AGIOS"), None),
    ],
)
def test_fragile_customer(rows, over_cap):
    found = alarms(rows).get("fragile_customer")
    assert (found and found.amount) == over_cap


def test_two_rejections_are_no_double_charge_and_no_contract():
    rows = monthly(13, [-20] * 5, "FRAIS DE REJET DE PRELEVEMENT") + "2026-05-16; -20; FRAIS DE REJET DE PRELEVEMENT"
    assert kinds(rows) == ["bank_fees", "fragile_customer"]


@pytest.mark.parametrize("labels", [("AUTO A1", "MOTO M2", "HABITATION H3", "MOTO M4"), ("",) * 4])
def test_an_insurer_s_yearly_policies_are_no_quarterly_bill(labels):
    bills = zip((2, 5, 8, 11), (410, 265, 190, 330), labels, strict=True)
    rows = [f"2026-{month:02}-10; -{amount}; PRLV MACIF {label}" for month, amount, label in bills]
    assert kinds(*rows, months=11) == ["yearly_bill"]


def test_quarterly_contributions_vary_and_are_never_yearly():
    rows = monthly(20, [None, -3010, None, None, -1549, None, None, -3379], "PRLV URSSAF")
    assert kinds(rows, months=8, pay=5000) == ["recurring"]


def test_a_freelancer_s_uneven_months_raise_no_alarm():
    rows = monthly(5, [1500] * 4, "VIR ZORG FACT 12") + monthly(9, [4000, None, 100, 100, 100], "VIR KERLOA FACT 7")
    assert alarms(rows, pay=[]) == {}


def test_the_end_of_a_bonus_is_no_stopped_income():
    assert alarms(monthly(15, [300] * 4, "VIR ZORG PRIME EXCEPTIONNELLE")) == {}


@pytest.mark.parametrize(
    ("label", "found"),
    [
        ("PRLV SEPA SCP MARTIN HUISSIERS DE JUSTICE", "Recouvrement"),
        ("VIR SELARL ACTA COMMISSAIRE DE JUSTICE", "Recouvrement"),
        ("PRLV SEPA INTRUM CORPORATE", "Recouvrement"),
        ("BLOCAGE SAISIE ATTRIBUTION", "Saisie"),
        ("SAISIE ADMINISTRATIVE A TIERS DETENTEUR", "Saisie"),
        ("FRAIS SATD", "Saisie"),
        ("PRLV SEPA DGFIP CENTRE DE RECOUVREMENT", None),
        ("PRLV SEPA ATD QUART MONDE", None),
    ],
)
def test_a_bailiff_or_a_seizure_is_noticed(label, found):
    finding = alarms(f"2026-05-09; -80; {label}").get("debt_collection")
    assert (finding and finding.label) == found
