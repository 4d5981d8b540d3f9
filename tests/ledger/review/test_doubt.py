from decimal import Decimal

from pecule.ledger.review.measure import doubt_of
from pecule.services.household.reviewing.scores import month_scores
from tests.ledger.bank_files import monthly, plain_months
from tests.ledger.counted import counted


def test_known_rows_leave_no_doubt():
    assert doubt_of(counted(plain_months(1))) is None


def test_one_large_row_may_be_wholly_wrong_and_nobody_is_named():
    doubt = doubt_of(counted(plain_months(1) + "2026-01-05; -900; VIR JOSETTE KERBRAT\n2026-01-06; 400; VIR HUGO BLUB"))
    assert (doubt.amount, doubt.categories) == (1300, {"Non classé": 900})
    assert (doubt.choice_to_core, doubt.less_spent, doubt.less_earned, doubt.core_to_choice) == (900, 900, 400, 0)
    assert [" ".join(text.split()) for text in doubt.questions] == [
        "900 € versés à un particulier",
        "400 € reçus d'un particulier",
    ]


def test_many_small_guesses_are_not_all_wrong():
    doubt = doubt_of(counted("".join(f"2026-01-05; -20; CB ZORG{letter}\n" for letter in "ABCDEFGHIJKLMNOPQRST")))
    assert doubt.amount == 400
    assert Decimal(140) < doubt.choice_to_core < Decimal(220)


def test_the_score_has_a_range_only_when_doubt_can_cross_a_threshold():
    [small] = month_scores(counted(plain_months(1) + "2026-01-05; -60; CB ZORG"))
    [large] = month_scores(counted(plain_months(1) + "2026-01-05; -1000; VIR JOSETTE KERBRAT"))
    assert (small.lowest, small.score, small.highest) == (3, 3, 3)
    assert (large.lowest, large.score, large.highest) == (1, 1, 3)


def test_a_transfer_taken_for_a_bill_may_be_savings():
    text = monthly(27, [2000] * 3, "VIR ACME SALAIRE") + monthly(2, [-900] * 3, "PRLV FONCIA LOYER")
    text += monthly(9, [-500] * 3, "CB FNAC") + monthly(3, [-400] * 3, "VIR M OU MME KERBRAT")
    assert {(month.score, month.highest) for month in month_scores(counted(text))} == {(1, 3)}


def test_money_taken_for_income_may_be_a_flatmate_s_share_of_the_rent():
    text = """2026-01-27; 2400; VIR ACME SALAIRE
        2026-01-02; -1700; PRLV FONCIA LOYER
        2026-01-03; 700; VIR DE HUGO BLUB LOYER
        2026-01-09; -200; CB FNAC
        """
    [month] = month_scores(counted(text))
    assert (month.score, month.highest) == (2, 3)
