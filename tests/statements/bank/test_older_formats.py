"""OFC, MT940, CFONB 120 and ods. The files of layouts/ show each one whole."""

import io
import zipfile

import pytest

from pecule.errors import UnreadableInputError
from pecule.periods import Month
from tests.statements.bank.test_layouts import assert_is_september, layout
from tests.statements.support import amounts, balances, movements, read, skipped, warns


def ods(rows, manifest=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table")
    )
    body = f'<office:body><office:spreadsheet><table:table table:name="A">{rows}</table:table></office:spreadsheet>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest>{manifest}</manifest:manifest>")
        archive.writestr(
            "content.xml", f"<office:document-content {spaces}>{body}</office:body></office:document-content>"
        )
    return file.getvalue()


def ods_row(*cells, repeated=1):
    attributes = {"string": "string-value", "date": "date-value", "float": "value"}
    written = "".join(
        f'<table:table-cell office:value-type="{kind}" office:{attributes[kind]}="{value}"></table:table-cell>'
        for kind, value in cells
    )
    return f'<table:table-row table:number-rows-repeated="{repeated}">{written}</table:table-row>'


SEPTEMBER = (
    ods_row(("string", "Date"), ("string", "Libellé"), ("string", "Montant"))
    + ods_row(("date", "2026-09-14"), ("string", "CB BIOCOOP"), ("float", -42.1))
    + ods_row(("string", "25/09/2026"), ("string", "ATELIER MORVAN"), ("float", 1850))
)


def test_ods_with_the_empty_rows_that_a_spreadsheet_adds():
    empty = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    assert_is_september(read(ods(SEPTEMBER + empty)))


def test_a_protected_ods():
    with pytest.raises(UnreadableInputError, match="mot de passe"):
        read(ods(SEPTEMBER, "<manifest:encryption-data/>"))


@pytest.mark.parametrize("name", ["swift.sta", "cfonb.txt"])
def test_a_statement_between_two_balances(name):
    statement = read(layout(name))
    assert [balance.split()[-2:] for balance in balances(statement)] == [
        ["2026-08-31", "1000.00"],
        ["2026-09-30", "2807.90"],
    ]
    assert (statement.period, statement.currency) == (Month(2026, 9).period, "EUR")


@pytest.mark.parametrize(("name", "right", "wrong"), [("swift.sta", "42,10", "40,00"), ("cfonb.txt", "421}", "400}")])
def test_rows_that_do_not_explain_the_balance_warn(name, right, wrong):
    assert warns(read(layout(name).replace(right, wrong)), "écart de 2,1")


@pytest.mark.parametrize("name", ["swift.sta", "cfonb.txt", "money.ofc"])
def test_a_file_cut_at_a_line_end_is_refused(name):
    with pytest.raises(UnreadableInputError, match="tronqué"):
        read("\n".join(layout(name).splitlines()[:-2]))


def test_mt940_reversals_booking_dates_and_several_accounts():
    second = ":20:B\n:25:222/EUR\n:60F:D251231EUR5,\n:61:2512310102RC3,NTRFNONREF"
    second += "\n:86:REJET\n:61:260103RD1,NTRFX\n:62F:D260131EUR7,"
    statement = read(layout("swift.sta") + second)
    assert movements(statement)[2:] == ["2026-01-02 -3.00 REJET", "2026-01-03 1.00 X"]
    assert (statement.transactions[-1].account, statement.warnings) == ("222", ())


def test_cfonb_with_no_line_ends_or_with_a_bad_amount():
    records = [line.ljust(120) for line in layout("cfonb.txt").splitlines()]
    assert_is_september(read("".join(records)))
    statement = read(layout("cfonb.txt").replace("421}", "421?"))
    assert (amounts(statement), skipped(statement)[0][0]) == (["1850.00"], 2)


def test_ofc_names_its_account_and_its_kind():
    statement = read(layout("money.ofc").replace("<ACCTTYPE>0", "<ACCTTYPE>1"))
    assert balances(statement) == ["Épargne 55500011122 2026-09-30 2807.90"]
    assert statement.transactions[0].account_kind == "savings"


def test_mt940_codes_and_references_stay_out_of_labels_and_accounts():
    statement = read(
        b":20:A\n:25:00000/11111/55500011122EUR\n:60F:C260831EUR50,\n:61:260914D42,10NMSCNONREF\n"
        b":86:/EREF/A-1/BENM//NAME/EAU DE NANTES/REMI/FACTURE 12/26\n:62F:C260930EUR7,90\n"
    )
    [row] = statement.transactions
    assert (row.account, row.label) == ("55500011122", "EAU DE NANTES FACTURE 12/26")
