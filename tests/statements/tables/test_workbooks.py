"""The files of xls/ were written with xlwt."""

import io
import sys
from pathlib import Path

import openpyxl
import pytest

from pecule.errors import LimitExceededError, UnreadableInputError
from pecule.statements.tables.limits import MAX_XLS_BYTES
from tests.statements.support import movements, read, warns, xlsx

XLS = Path(__file__).parent / "xls"
SEPTEMBER = (XLS / "september.xls").read_bytes()
ROWS = [["Date", "Libellé", "Montant"], ["2026-09-14", "CB BIOCOOP", -42.1]]


def with_last_sheet_hidden(data):
    book, file = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    book.worksheets[-1].sheet_state = "hidden"
    book.save(file)
    return file.getvalue()


def test_xls():
    statement = read(SEPTEMBER)
    assert movements(statement) == ["2026-09-14 -42.10 CB BIOCOOP", "2026-09-25 1850.00 VIR ATELIER MORVAN"]
    assert warns(statement, "masquée « Brouillon »")


@pytest.mark.skipif(sys.platform != "linux", reason="memory is only capped on Linux")
def test_a_small_xls_that_declares_a_huge_sheet_is_refused():
    with pytest.raises(UnreadableInputError, match="trop grand"):
        read((XLS / "far_corners.xls").read_bytes())


def test_xls_past_its_size_limit():
    with pytest.raises(LimitExceededError, match=r"10\s000\s000 octets"):
        read(SEPTEMBER + bytes(MAX_XLS_BYTES))


def test_a_hidden_sheet_is_named_and_not_counted():
    statement = read(with_last_sheet_hidden(xlsx(Septembre=ROWS, Copie=ROWS)))
    assert movements(statement) == ["2026-09-14 -42.10 CB BIOCOOP"]
    assert warns(statement, "masquée « Copie »")


def test_a_workbook_whose_rows_are_all_hidden_says_so():
    with pytest.raises(UnreadableInputError, match="feuilles masquées"):
        read(with_last_sheet_hidden(xlsx(Vide=[], Septembre=ROWS)))
