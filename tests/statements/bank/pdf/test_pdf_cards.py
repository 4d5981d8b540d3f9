"""A card's own statement: proved by its total, or by balances that say what is owed."""

import pytest

from pecule.errors import UnreadableInputError
from tests.statements.bank.pdf.test_pdf_details import SIGNED, amount
from tests.statements.bank.pdf.test_pdf_files import HEADER, drawn
from tests.statements.support import amounts, balances, closing, movements, read, warns

HEADING = [(40, "Relevé des opérations par carte à débit différé")]
CARD, OTHER_CARD = [(40, "Carte n° 4974 XXXX XXXX 1091")], [(40, "Carte n° 4974********2208")]
READ = ["2025-12-28 -42.10 CB BIOCOOP", "2026-01-03 -60.00 TOTAL", "2026-01-09 2.10 AVOIR BIOCOOP"]


def rows(*sizes):
    labels = ("28/12", "CB BIOCOOP"), ("03/01", "TOTAL"), ("09/01", "AVOIR BIOCOOP")
    return [[(40, day), (100, label), size] for (day, label), size in zip(labels, sizes, strict=False)]


def due(size, words="Total prélevé le 31/01/2026"):
    return [(100, words), amount(size)]


POSITIVE = rows(amount("42,10"), amount("60,00"), amount("-2,10"))
NEGATIVE = rows(amount("-42,10"), amount("-60,00"), amount("2,10"))
IN_TWO_COLUMNS = rows((470, "42,10", "right"), (470, "60,00", "right"), amount("2,10"))


@pytest.mark.parametrize(
    "lines",
    [
        [SIGNED, *POSITIVE, due("100,00")],
        [SIGNED, *NEGATIVE, due("-100,00")],
        [due("100,00", "Montant prélevé le 31/01/2026"), SIGNED, *POSITIVE],
        [SIGNED, POSITIVE[0], due("42,10", "Sous-total"), None, CARD, SIGNED, *POSITIVE[1:], due("100,00")],
        [HEADER, *IN_TWO_COLUMNS, [(100, "A VOTRE DEBIT LE 31/01/2026"), (470, "100,00", "right")]],
    ],
)
def test_a_deferred_cards_total_proves_it(lines):
    statement = read(drawn(HEADING, CARD, *lines))
    assert (movements(statement), statement.balances, statement.warnings) == (READ, (), ())
    assert {(row.account, row.account_kind) for row in statement.transactions} == {("Carte 1091", "card")}


def test_each_card_has_its_own_total():
    first, second = [CARD, SIGNED, *POSITIVE, due("100,00")], [OTHER_CARD, SIGNED, POSITIVE[0], due("42,10")]
    statement = read(drawn(HEADING, *first, *second, due("142,10", "Total général")))
    assert [row.account for row in statement.transactions] == [*["Carte 1091"] * 3, "Carte 2208"]
    with pytest.raises(UnreadableInputError, match="écart de 42,10"):
        read(drawn(HEADING, *first, OTHER_CARD, SIGNED, due("42,10")))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([SIGNED, *POSITIVE[1:], due("100,00")], "écart de 42,10"),
        ([SIGNED, *POSITIVE[:2], NEGATIVE[2], due("100,00")], "écart de 4,20"),
        ([due("101,00"), SIGNED, *POSITIVE, due("100,00")], "écart de 1,00"),
        ([SIGNED, *POSITIVE], "total est introuvable"),
        ([SIGNED, POSITIVE[0], due("42,10"), POSITIVE[1]], "total est introuvable"),
        ([SIGNED, POSITIVE[0], due("42,10", "Sous-total"), [(500, "Page 1 / 2")]], "page 1 sur 2"),
        ([SIGNED, POSITIVE[2], due("-2,10")], "prélevé ou remboursé"),
    ],
)
def test_a_card_that_its_total_does_not_prove_is_refused(lines, cause):
    with pytest.raises(UnreadableInputError, match=cause):
        read(drawn(HEADING, CARD, *lines))


def test_a_total_does_not_prove_an_accounts_statement():
    with pytest.raises(UnreadableInputError, match="solde de début"):
        read(drawn([(40, "Relevé de compte")], HEADING, CARD, SIGNED, *NEGATIVE, due("-100,00", "Total")))


def test_a_credit_cards_balance_is_a_debt():
    owed = due("50,00", "Solde précédent au 20/12/2025"), due("150,00", "Nouveau solde au 20/01/2026")
    statement = read(drawn([(40, "Relevé de carte")], CARD, SIGNED, owed[0], *POSITIVE, owed[1]))
    assert movements(statement) == READ
    assert balances(statement) == ["Carte 1091 2025-12-20 -50.00", "Carte 1091 2026-01-20 -150.00"]
    assert warns(statement, "ce qui est dû")


def between_balances(titles, first, last, *lines):
    body = [[(40, "05/01"), (100, label), amount(size)] for label, size in lines]
    opened, closed = due(first, "Ancien solde au 20/12/2025"), due(last, "Nouveau solde au 20/01/2026")
    return drawn(*([(40, title)] for title in titles), SIGNED, opened, *body, closed)


@pytest.mark.parametrize(
    "titles",
    [
        ["Relevé de votre crédit renouvelable", CARD[0][1]],
        ["Relevé de compte", "Crédit renouvelable n° 55500011091"],
        ["Carte American Express", "Relevé de compte", "Numéro de compte xxxx-xxxxxx-41091"],
    ],
)
def test_an_instalment_lowers_a_debt_and_interest_raises_it(titles):
    statement = read(between_balances(titles, "1 500,00", "1 462,30", ("MENSUALITE", "-60,00"), ("INTERETS", "22,30")))
    assert amounts(statement) == ["60.00", "-22.30"]
    assert closing(statement) == "Carte 1091 2026-01-20 -1462.30"


def test_a_card_that_began_in_credit_can_end_in_debt():
    statement = read(between_balances(["Relevé de carte"], "-50,00", "10,00", ("CB BIOCOOP", "60,00")))
    assert (amounts(statement), closing(statement)) == (["-60.00"], "Carte 2026-01-20 -10.00")


def test_a_prepaid_card_keeps_its_signs_with_a_warning():
    statement = read(between_balances(["Relevé de carte"], "50,00", "40,00", ("CB BIOCOOP", "-10,00")))
    assert amounts(statement) == ["-10.00"]
    assert warns(statement, "lu comme un avoir")


def test_an_account_that_names_a_credit_or_has_a_cards_annex_is_no_card():
    titles = [(40, "Compte courant n° 55500011122")], [(40, "Crédit renouvelable n° 66600011122")]
    pay = (40, "05/01"), (100, "VIR SALAIRE"), amount("900,00")
    opened, closed = due("100,00", "Ancien solde au 20/12/2025"), due("1 000,00", "Nouveau solde au 20/01/2026")
    statement = read(drawn(*titles, SIGNED, opened, pay, closed, [], HEADING))
    assert [(row.account_kind, row.amount) for row in statement.transactions] == [("current", 900)]


@pytest.mark.parametrize("credit", [[[amount("-2,10")]], [[amount("2,10 CR")]], [[amount("2,10")], [amount("CR")]]])
def test_a_summary_whose_debits_raise_the_balance_is_a_debts(credit):
    def statement(first):
        places = 40, 150, 260, 370
        names = list(zip(places, ("Ancien solde", "Crédits", "Débits", "Nouveau solde"), strict=True))
        sums = list(zip(places, ("50,00", "2,10", "102,10", "150,00"), strict=True))
        refund = [*POSITIVE[2][:2], *credit[0]], *credit[1:]
        title = [(40, "Relevé de carte au 20/01/2026")]
        return read(drawn(title, CARD, names, sums, [], SIGNED, first, POSITIVE[1], *refund))

    assert movements(statement(POSITIVE[0])) == READ
    assert closing(statement(POSITIVE[0])) == "Carte 1091 2026-01-20 -150.00"
    with pytest.raises(UnreadableInputError, match="écart de 84,20"):
        statement(NEGATIVE[0])
