"""What a file says besides its rows: ids, kinds, holders, balances and layouts."""

import pytest

from pecule.periods import Month
from tests.statements.bank.test_formats import camt, ofx, ofx_account
from tests.statements.bank.test_layouts import layout
from tests.statements.support import amounts, balances, movements, read, skipped

HEADER = "Date;Libellé;Montant\n"
RUNNING = "Date;Libellé;Montant;Solde\n"


def ids(statement):
    return [row.bank_id for row in statement.transactions]


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (["A7", "B9"], ["A7", "B9"]),
        (["900412", "900413"], ["900412", "900413"]),
        (["1", "2", "3"], ["", "", ""]),
        (["A7", "A7", "B9"], ["", "", "B9"]),
        (["NOTPROVIDED", "000", "B9"], ["", "", "B9"]),
    ],
)
def test_only_real_ids_are_kept(given, kept):
    assert ids(read(ofx(ofx_account("1", *(f"<TRNAMT>-5<FITID>{id}" for id in given))))) == kept
    assert ids(read("Transaction ID;" + HEADER + "".join(f"{id};14/09/2026;A;-5\n" for id in given))) == kept


def test_ofx_corrections_apply_within_the_file_and_are_passed_on():
    entries = (
        "<TRNAMT>-50<FITID>A",
        "<TRNAMT>-5<FITID>B<CORRECTFITID>A<CORRECTACTION>REPLACE",
        "<TRNAMT>-7<FITID>C<CORRECTFITID>OLD<CORRECTACTION>DELETE",
    )
    statement = read(ofx(ofx_account("1", *entries)))
    assert (amounts(statement), statement.withdrawn) == (["-5.00"], ("A", "OLD"))
    assert skipped(statement) == [(2, "opération corrigée par la banque"), (4, "opération annulée")]


def test_camt_gives_its_reference_and_the_ultimate_creditor_first():
    parties = "<Cdtr><Nm>Stripe</Nm></Cdtr><UltmtCdtr><Pty><Nm>Biocoop</Nm></Pty></UltmtCdtr>"
    entry = "<Amt>5</Amt><CdtDbtInd>DBIT</CdtDbtInd><AcctSvcrRef>R42</AcctSvcrRef>"
    statement = read(camt(f"{entry}<NtryDtls><TxDtls><RltdPties>{parties}</RltdPties></TxDtls></NtryDtls>"))
    assert (movements(statement), ids(statement)) == (["2026-09-14 -5.00 Biocoop Stripe"], ["R42"])


@pytest.mark.parametrize(
    ("titles", "account", "kind", "holder"),
    [
        ("MME LEROUX\nLivret A n° 55500011122", "Livret A 55500011122", "savings", "MME LEROUX"),
        ("Compte de Dépôt carte n° 55500011122", "Compte de Dépôt 55500011122", "current", ""),
        ("Compte de chèques M LEROUX;****9876;30/09/2026;1,00", "Compte de chèques ****9876", "current", "M LEROUX"),
        (
            "M OU MME LEROUX\nCompte de Dépôt n° 55500011122\nM NOE LEROUX - Titulaire\n carte n° 4970 12XX XXXX 0042",
            "Carte 0042",
            "card",
            "M NOE LEROUX",
        ),
        ("Carte Visa Premier;**** **** **** 0042", "Carte 0042", "card", ""),
        (
            "Compte courant n° 55500011122\nCarte n° XXXX 0042\nSolde au 30/09/2026;5,00",
            "Compte courant 55500011122",
            "current",
            "",
        ),
    ],
)
def test_titles_give_the_account_its_kind_and_its_holder(titles, account, kind, holder):
    (row,) = read(f"{titles}\n{HEADER}14/09/2026;A;-5\n").transactions
    assert (row.account, row.account_kind, row.holder) == (account, kind, holder)


def test_a_bank_called_caisse_d_epargne_is_no_savings_account():
    assert read(f"Compte;{HEADER}Caisse d'Épargne;14/09/2026;A;-5\n").transactions[0].account_kind is None


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (["9", "7", "3"], ["2026-09-13 10.00", "2026-09-15 3.00"]),
        (["7", "7", "3"], ["2026-09-13 10.00", "2026-09-15 3.00"]),
        (["", "7", ""], ["2026-09-13 10.00", "2026-09-15 3.00"]),
        (["500", "500", "500"], []),
    ],
)
def test_a_balance_column_counts_when_the_amounts_confirm_it(shown, expected, step):
    rows = ["14/09/2026;A;-1;{}\n", "14/09/2026;B;-2;{}\n", "15/09/2026;C;-4;{}\n"]
    text = "".join([row.format(balance) for row, balance in zip(rows, shown, strict=True)][::step])
    assert balances(read(RUNNING + text)) == expected


def test_a_missing_row_leaves_both_ends_of_a_balance_column_as_stated():
    text = "14/09/2026;A;-1;9\n15/09/2026;B;-1;8\n20/09/2026;C;-1;2\n21/09/2026;D;-1;1\n"
    assert balances(read(RUNNING + text)) == ["2026-09-13 10.00", "2026-09-21 1.00"]


def test_an_undated_balance_is_not_taken_for_the_last_rows():
    text = f"Solde;500,00\n{HEADER}14/09/2026;A;-5\n"
    assert balances(read(text)) == []
    assert balances(read("Téléchargement du 02/10/2026\n" + text)) == ["2026-10-02 500.00"]


def test_balance_rows_with_no_words_open_and_close_the_period():
    statement = read(layout("lcl.csv").replace("31/08", "14/09"))
    assert balances(statement) == ["05550001112K 2026-09-13 1000.00", "05550001112K 2026-09-30 2807.90"]
    assert read(layout("lcl.csv")).period == Month(2026, 9).period


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Livret A n° 55500011122\nSolde au 30/09/2026 9,00 €\n{HEADER}", "Livret A 55500011122 2026-09-30 9.00"),
        ("31/08/2026;9;;05550 001112K\n30/09/2026;9;;05550 001112K\n", "05550001112K 2026-09-30 9.00"),
    ],
)
def test_a_file_with_no_row_names_its_account(text, expected):
    assert balances(read(text))[-1] == expected


def test_two_exports_of_one_bank_have_one_layout():
    layouts = [read(text).layout for text in (HEADER, HEADER + "14/09/2026;A;-5\n", RUNNING, layout("sgml.ofx"))]
    assert layouts == ["table:date|libelle|montant"] * 2 + ["table:date|libelle|montant|solde", "ofx"]
