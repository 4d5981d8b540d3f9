import datetime as dt

import pytest

from pecule.errors import InvalidInputError, LimitExceededError, UnreadableInputError
from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.preview import needs_columns
from pecule.statements.bank.read import read_statement
from tests.statements.support import amounts, balances, movements, read, skipped, warns, xlsx

HEADER = "Date;Libellé;Montant\n"
TWO_SIDES = "Date;Libellé;Débit;Crédit\n"


def test_a_fee_adds_to_the_debit_and_a_reverted_row_is_nothing():
    statement = read(
        "Completed Date,Description,Amount,Fee,State\n"
        "2026-09-14 10:00:00,Exchange,-3713.36,37.13,COMPLETED\n,Hotel,-90.00,0.00,REVERTED\n"
    )
    assert (amounts(statement), skipped(statement)) == (["-3750.49"], [(3, "opération annulée")])


def test_a_timestamp_with_an_offset_keeps_its_calendar_date():
    assert movements(read(HEADER + "2026-10-01T00:30:00+02:00;A;-1")) == ["2026-10-01 -1.00 A"]


def test_dates_that_fit_both_orders_warn_until_the_order_is_given():
    text = "Date,Description,Amount\n01/02/2026,A,-1\n"
    assert movements(read(text)) == ["2026-02-01 -1.00 A"]
    assert warns(read(text), "--date-order mdy")
    assert (movements(read(text, date_order="mdy")), read(text, date_order="mdy").warnings) == (
        ["2026-01-02 -1.00 A"],
        (),
    )


def test_dates_that_a_spreadsheet_half_converted_warn():
    rows = [["Date", "Libellé", "Montant"], [dt.date(2026, 3, 9), "A", -1], ["14/09/2026", "B", -2]]
    assert warns(read(xlsx(A=rows)), "peut-être inversés")


def test_unreadable_rows_are_reported_and_warned_about():
    statement = read(
        HEADER
        + "31/09/2026;TOTAL ACCESS;-1\n14/09/2026;B;#REF!\n15/09/2026;C;\n;D;-4\n16/09/1926;E;-5\n17/09/2026;F;-6\n"
    )
    assert skipped(statement) == [
        (2, "date illisible : « 31/09/2026 »"),
        (3, "montant illisible : « #REF! »"),
        (4, "montant absent"),
        (5, "date absente"),
        (6, "date hors de 2000–2100 : 16/09/1926"),
    ]
    assert amounts(statement) == ["-6.00"]
    assert warns(statement, "5 lignes sont illisibles")


def test_a_file_with_no_readable_row_is_an_error_that_lists_lines():
    with pytest.raises(UnreadableInputError) as raised:
        read(HEADER + "hier;A;-1\n")
    assert list(map(str, raised.value.faults)) == ["ligne 2: date illisible : « hier »"]
    assert not needs_columns(raised.value)


def test_a_header_alone_is_an_empty_statement():
    assert read(HEADER).warnings == ("Ce fichier ne contient aucune opération comptabilisée.",)


@pytest.mark.parametrize("label", ["TOTAL", "TOTAL ENERGIES", "SOLDE DE TOUT COMPTE", "Solde 2025", "New Balance"])
def test_a_payee_that_sounds_like_a_summary_counts(label):
    assert amounts(read(f"{HEADER}14/09/2026;{label};-50\n")) == ["-50.00"]


def test_dated_balance_and_total_rows_do_not_count():
    statement = read(
        TWO_SIDES + "01/09/2026;ANCIEN SOLDE;;10,00\n14/09/2026;A;30,00;\n"
        "30/09/2026;Total des opérations;30,00;0,00\n30/09/2026;Solde débiteur au 30/09/2026;20,00;\n"
    )
    assert (amounts(statement), balances(statement)) == (["-30.00"], ["2026-09-01 10.00", "2026-09-30 -20.00"])
    assert [line for line, _ in skipped(statement)] == [2, 4, 5]


@pytest.mark.parametrize("step", [1, -1])
def test_the_balance_is_the_last_of_its_day_in_either_order(step):
    rows = ["14/09/2026;A;-1;9\n", "14/09/2026;B;-2;7\n"][::step]
    assert balances(read("Date;Libellé;Montant;Solde\n" + "".join(rows))) == ["2026-09-13 10.00", "2026-09-14 7.00"]


@pytest.mark.parametrize(
    ("text", "is_doubtful"),
    [
        ("Date,Libellé,Montant\n01/02/2026,LIDL,-1.50", False),
        ("Date;Description;Amount\n01/02/2026;LIDL;-1,50", False),
        ("01/02/2026;LIDL;-1,50", False),
        ("!Type:Bank\nD01/02/2026\nT-1,50\n^\n", False),
        ("Date;Description;Debit;Credit\n01/02/2026;LIDL;1.50;", True),
        ('Date,Description,Amount\n01/02/2026,LIDL,"-1,200.50"', True),
    ],
)
def test_french_columns_or_decimal_commas_leave_no_doubt_on_the_date_order(text, is_doubtful):
    statement = read(text)
    assert statement.transactions[0].date == dt.date(2026, 2, 1)
    assert warns(statement, "deux sens") == is_doubtful


@pytest.mark.parametrize(
    ("header", "bad"),
    [("Date,Label,Amount", "15/09/2026,B,-12,50"), ("Date,Label,Debit,Credit", "15/09/2026,B,12,50,")],
)
def test_an_amount_split_by_the_delimiter_is_not_half_read(header, bad):
    statement = read(f"{header}\n14/09/2026,A,-1.00\n{bad}\n")
    assert (amounts(statement), [line for line, _ in skipped(statement)]) == (["-1.00"], [3])


def test_a_label_continued_on_the_next_row():
    statement = read(HEADER + "14/09/2026;PRLV SEPA;-5\n;EAU DE NANTES;\n")
    assert movements(statement) == ["2026-09-14 -5.00 PRLV SEPA EAU DE NANTES"]
    assert skipped(statement) == [(3, "suite du libellé de la ligne 2")]


def test_without_a_header_a_cheque_is_labelled_by_its_type_and_is_no_balance():
    statement = read("14/09/2026;-50;Chèque;12345678;;;;\n30/09/2026;431;;01234 567890A\n")
    assert movements(statement) == ["2026-09-14 -50.00 Chèque"]


def test_a_label_is_one_line_of_text():
    assert read(HEADER + '14/09/2026;"CAFE\u0301\x1b[2J\n  <b>{x}";-5\n').transactions[0].label == "CAFÉ [2J <b>{x}"


def test_several_accounts_each_under_its_titles():
    statement = read(
        f"Compte courant n° 11122233344\n{HEADER}14/09/2026;A;-1\n{HEADER}15/09/2026;B;-2\nTotal;;-3\n\n"
        f"Livret A n° 55566677788\nSolde au 30/09/2026 : 900,00 €\n{TWO_SIDES}16/09/2026;C;;3\n"
    )
    assert [row.account for row in statement.transactions] == [
        *["Compte courant 11122233344"] * 2,
        "Livret A 55566677788",
    ]
    assert amounts(statement) == ["-1.00", "-2.00", "3.00"]
    assert balances(statement) == ["Livret A 55566677788 2026-09-30 900.00"]


def test_a_workbook_with_a_sheet_for_each_account():
    header = ["Date", "Libellé", "Débit", "Crédit"]
    sheets = {
        "Vos comptes": [["Compte", "Solde"], ["Courant", 5]],
        "Cpt 11122233344": [
            ["Relevé"],
            header,
            [dt.datetime(2026, 9, 14), "A", -1.125, None],
            ["Solde", None, None, 5],
        ],
        "Livret A": [header, ["15/09/2026", "B", None, "1 000,50"]],
    }
    statement = read(xlsx(**sheets))
    assert [(row.account, str(row.amount)) for row in statement.transactions] == [
        ("11122233344", "-1.125"),
        ("Livret A", "1000.50"),
    ]
    assert warns(statement, "« Vos comptes »")


def test_a_transaction_above_the_header_is_reported():
    statement = read(f"13/09/2026;A;-1\n{HEADER}14/09/2026;B;-2\n")
    assert skipped(statement) == [(1, "opération placée au-dessus de l'en-tête")]


def test_without_a_header_a_first_row_with_a_bad_date_is_reported():
    assert skipped(read("32/09/2026;A;-1,00\n14/09/2026;B;-2,00\n")) == [(1, "date illisible : « 32/09/2026 »")]


@pytest.mark.parametrize(
    "text",
    [
        "Date;Libellé;Montant;Devise\n14/09/2026;A;-1;EUR\n15/09/2026;B;-1;USD\n",
        HEADER + "14/09/2026;A;-1 €\n15/09/2026;B;-$1\n",
    ],
)
def test_mixed_currencies_are_refused_by_name(text):
    with pytest.raises(InvalidInputError, match="EUR, USD"):
        read(text)


def test_a_last_line_that_seems_cut_warns():
    text = HEADER + "14/09/2026;A;-10,00\n15/09/2026;B;-20,00\n16/09/2026;C;-384,20"
    assert not read(text).warnings
    assert warns(read(text[:-4]), "tronqué")


@pytest.mark.parametrize("last", ["Note", "Catégorie", "Pointée"])
def test_cents_that_spill_into_an_empty_column_are_reported(last):
    statement = read(f"Date,Libellé,Montant,{last}\n14/09/2026,CAFE,-12,50\n15/09/2026,LOYER,-800,\n")
    assert amounts(statement) == ["-800.00"]
    assert skipped(statement) == [(2, "montant coupé en deux par le séparateur de colonnes")]


@pytest.mark.parametrize(
    "text",
    [
        "Date;Libellé;Montant;Note\n14/09/2026;CAFE;-12;50\n15/09/2026;LOYER;-800;\n",
        "Date,Libellé,Montant,Solde\n14/09/2026,CAFE,-12,50\n15/09/2026,LOYER,-800,\n",
        "Date,Libellé,Montant,Rang\n14/09/2026,CAFE,-12,9\n15/09/2026,LOYER,-800,10\n",
    ],
)
def test_a_number_beside_a_whole_amount_is_not_always_its_cents(text):
    assert amounts(read(text)) == ["-12.00", "-800.00"]


def test_lost_accents_are_named_and_change_no_amount():
    text = "Date;Libellé;Débit;Crédit;Statut\n14/09/2026;CAFÉ;5;;Terminé\n15/09/2026;B;9;;Refusé\n"
    statement = read(text.encode("cp1252").decode(errors="replace"))
    assert amounts(statement) == ["-5.00"]
    assert warns(statement, "lettres accentuées")


def test_the_limit_counts_transactions_and_not_the_header():
    data = (HEADER + "14/09/2026;A;-1\n" * 100).encode()
    assert len(read_statement(data, "", ReadOptions(), max_rows=100).transactions) == 100
    with pytest.raises(LimitExceededError, match="99 opérations"):
        read_statement(data, "", ReadOptions(), max_rows=99)
