import datetime as dt
import io
import zipfile

import pytest

from pecule.errors import LimitExceededError, UnreadableInputError
from pecule.statements.tables.limits import MAX_BYTES, MAX_ROWS, MAX_UNZIPPED_BYTES
from pecule.statements.tables.table import match_columns, read_sheets, read_table
from tests.statements.support import xlsx

SYNONYMS = {"due": ["due date"], "date": ["date", "date *"], "amount": ["amount", "montant *"]}
SHEET = "xl/worksheets/sheet1.xml"


def rows(content):
    (sheet,) = read_sheets(content.encode() if isinstance(content, str) else content)
    return [(row.line, *row.cells) for row in sheet.rows]


def rezipped(data, changes):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name, part in ({name: old.read(name) for name in old.namelist()} | changes).items():
            new.writestr(name, part)
    return file.getvalue()


def workbook_with(sheet_data, **parts):
    sheet = f"<worksheet><sheetData>{sheet_data}</sheetData></worksheet>"
    return rezipped(xlsx(A=[["x"]]), {SHEET: sheet} | {f"xl/{name}.xml": part for name, part in parts.items()})


def test_rows_keep_their_line_across_blank_lines_and_quoted_breaks():
    assert rows('a;b;\n\n"x\ny"; ="007"\n;;\nz\n') == [(1, "a", "b"), (3, "x\ny", "007"), (6, "z")]


def test_decimal_commas_do_not_pass_for_the_delimiter():
    assert rows("14/09/2026;A, B, C, D;-1,50\n") == [(1, "14/09/2026", "A, B, C, D", "-1,50")]


def test_a_stray_quote_swallows_no_row():
    text = '14/09/2026;"CHEZ LOU;-1\n15/09/2026;B;-2\n16/09/2026;"LE "P" BAR";-3\n'
    assert [(row[0], row[-1]) for row in rows(text)] == [(1, "-1"), (2, "-2"), (3, "-3")]


def test_two_stray_quotes_swallow_no_row():
    text = '14/09/2026;"CHEZ LOU;-1\n15/09/2026;B;-2\n16/09/2026;ECRAN 27";-3\n'
    assert [(row[0], row[-1]) for row in rows(text)] == [(1, "-1"), (2, "-2"), (3, "-3")]


def test_a_workbook_gives_iso_dates_and_numbers_without_float_noise():
    assert rows(xlsx(A=[[], [None, dt.date(2026, 9, 14), 0.1 + 0.2, 7]])) == [(2, "", "2026-09-14", "0.3", "7")]


def test_cells_that_leave_out_their_place_are_read():
    assert rows(workbook_with("<row><c><v>1</v></c><c><v>2</v></c></row>")) == [(1, "1", "2")]


def test_a_date_that_makes_the_xlsx_library_panic_is_a_damaged_file():
    data = xlsx(A=[[dt.date(2026, 9, 14)]])
    sheet = zipfile.ZipFile(io.BytesIO(data)).read(SHEET).replace(b"46279", b"-1e308")
    with pytest.raises(UnreadableInputError, match="endommagé"):
        read_sheets(rezipped(data, {SHEET: sheet}))


def test_columns_are_found_by_meaning():
    assert match_columns(["dueDate", "Date de l'opération (UTC)", "MONTANT_EUR"], SYNONYMS) == {
        "due": 0,
        "date": 1,
        "amount": 2,
    }
    assert match_columns(["Date limite", "Date", "Montants"], SYNONYMS) == {"date": 1}


def test_the_header_is_found_under_titles_in_a_later_sheet():
    data = xlsx(Notes=[["Read me"]], Data=[["Export"], ["Date", "Amount"], ["2026-09-14", 5], ["Date", "Amount"]])
    table = read_table(data, SYNONYMS, ["date", "amount"])
    assert (table.column("amount"), table.column("due")) == ([(3, "5")], [(3, "")])


def test_a_missing_column_is_named_beside_the_header_that_was_found():
    with pytest.raises(UnreadableInputError, match=r"column for amount .* Line 2 has: Date \| Prix"):
        read_table(b"Export\nDate;Prix\n14/09/2026;5\n", SYNONYMS, ["date", "amount"])


@pytest.mark.parametrize(
    ("build", "unit"),
    [
        (lambda: b" " * (MAX_BYTES + 1), "octets"),
        (lambda: b"a;b\n" * (MAX_ROWS + 1), "lignes"),
        (lambda: b"a;" * 5000, "colonnes"),
        (lambda: workbook_with('<row r="9999999"><c r="B9999999"><v>1</v></c></row>'), "lignes"),
        (lambda: workbook_with('<row r="9999999"><c><v>1</v></c></row>'), "lignes"),
        (lambda: workbook_with('<row r="1"><c r="XFD1"><v>1</v></c></row>'), "colonnes"),
        (lambda: workbook_with('<row r="200000"><c r="IV200000"><v>1</v></c></row>'), "cellules"),
        (lambda: workbook_with("", padding=b" " * MAX_UNZIPPED_BYTES), "décompressé"),
        (
            lambda: workbook_with(
                '<row r="1"><c r="A1" t="s"><v>0</v></c></row>' * 200,
                sharedStrings=f"<sst><si><t>{'x' * 10**6}</t></si></sst>",
            ),
            "décompressé",
        ),
    ],
)
def test_limits(build, unit):
    with pytest.raises(LimitExceededError, match=unit):
        read_sheets(build())
