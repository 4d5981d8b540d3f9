import pytest

from pecule.errors import InvalidInputError, LimitExceededError, UnreadableInputError
from tests.statements.support import amounts, movements, read, skipped, warns


def ofx(*statements):
    return f"<OFX>\n{''.join(statements)}</OFX>"


def ofx_account(number, *entries, currency="EUR"):
    listed = "".join(f"<STMTTRN><DTPOSTED>20260914{entry}</STMTTRN>\n" for entry in entries)
    return f"<STMTRS><CURDEF>{currency}<BANKACCTFROM><ACCTID>{number}</BANKACCTFROM>{listed}</STMTRS>"


def camt(*entries):
    listed = "".join(f"<c:Ntry><c:BookgDt><c:Dt>2026-09-14</c:Dt></c:BookgDt>{entry}</c:Ntry>\n" for entry in entries)
    return f'<c:Document xmlns:c="urn:camt"><c:Stmt>\n{listed}</c:Stmt></c:Document>'


def test_ofx_accounts_are_not_confused_with_a_transfers_target():
    transfer = "<TRNAMT>-5<BANKACCTTO><ACCTID>222</BANKACCTTO>"
    statement = read(ofx(ofx_account("111", transfer, "<TRNAMT>-6"), ofx_account("222", "<TRNAMT>5")))
    assert [row.account for row in statement.transactions] == ["111", "111", "222"]


def test_ofx_amounts_and_labels_as_banks_write_them():
    entries = ("<TRNAMT>-12,500<NAME>B&REG <3", "<TRNAMT>-1,234.50<TRNTYPE>CHECK<CHECKNUM>42", "<TRNAMT>?")
    statement = read(ofx(ofx_account("1", *entries)))
    assert movements(statement) == ["2026-09-14 -12.50 B&REG <3", "2026-09-14 -1234.50 CHECK 42"]
    assert skipped(statement) == [(4, "montant illisible : « ? »")]


def test_ofx_without_signs_takes_them_from_the_type():
    statement = read(ofx(ofx_account("1", "<TRNTYPE>DEBIT<TRNAMT>5", "<TRNTYPE>CREDIT<TRNAMT>6")))
    assert amounts(statement) == ["-5.00", "6.00"]
    assert warns(statement, "pas de signe")


def test_ofx_accounts_in_two_currencies_are_refused():
    with pytest.raises(InvalidInputError, match="CHF, EUR"):
        read(ofx(ofx_account("1", "<TRNAMT>-5"), ofx_account("2", "<TRNAMT>-5", currency="CHF")))


def test_qif_with_accounts_lists_splits_and_transfers():
    statement = read(
        "!Type:Cat\nNFood\nDThings to eat\n^\n!Account\nNChecking\nTBank\n^\n!Type:Bank\n"
        "D9/ 1' 6\nT900.00\nPOpening Balance\n^\n"
        "D9/14' 6\nT-1,030.00\nPMarket\nLFood:Fruit\nSFood\n$-1,000.00\nSHome\n$-30.00\n^\n"
        "D9/15' 6\nU-50.00\nL[Livret A]\n^\n!Type:Invst\nD9/16' 6\nNBuy\nT50.00\n^\n"
    )
    assert movements(statement) == ["2006-09-14 -1030.00 Market", "2006-09-15 -50.00"]
    assert [(row.account, row.source_category) for row in statement.transactions] == [
        ("Checking", ("Food", "Fruit")),
        ("Checking", ("Virements internes", "Livret A")),
    ]
    assert skipped(statement) == [(10, "ligne de solde"), (28, "opération sur titres")]


def test_qif_dates_follow_the_given_order():
    text = "!Type:Bank\nD01/02/2026\nT-5\n^\n"
    assert warns(read(text), "deux sens")
    assert movements(read(text, date_order="mdy")) == ["2026-01-02 -5.00"]


def test_qif_cut_inside_an_amount_does_not_count_it():
    statement = read("!Type:Bank\nD14/09/2026\nT-5\n^\nD15/09/2026\nT-38")
    assert (amounts(statement), skipped(statement)) == (["-5.00"], [(5, "opération coupée par la fin du fichier")])


def test_camt_reversal_is_signed_by_its_indicator_and_an_unsigned_entry_is_reported():
    reversal = '<c:Amt Ccy="EUR">5.00</c:Amt><c:CdtDbtInd>CRDT</c:CdtDbtInd><c:RvslInd>true</c:RvslInd>'
    statement = read(camt(reversal, "<c:Amt>6.00</c:Amt>"))
    assert (amounts(statement), skipped(statement)) == (["5.00"], [(3, "ni débit ni crédit (CdtDbtInd)")])


def test_xml_entities_are_never_expanded():
    with pytest.raises(UnreadableInputError, match="DOCTYPE"):
        read('<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]>' + camt("&c;"))


def test_xml_depth_is_limited():
    with pytest.raises(LimitExceededError, match="niveaux"):
        read("<a>" * 1000)
