import gzip
import io
import random
import zipfile

import pytest

from pecule.errors import UnreadableInputError
from tests.statements.support import read, xlsx

COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, "x")
    return file.getvalue()


CAUSES = [
    (b"", "empty"),
    (b"\xef\xbb\xbf \r\n", "empty"),
    (b";;;\n;;;\n", "empty"),
    (xlsx(A=[]), "empty"),
    (b"%PDF-1.7\n", "PDF"),
    (b"\x89PNG\r\n", "picture"),
    (COMPOUND_FILE, r"not an \.xls workbook"),
    (COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "password"),
    (gzip.compress(b"x"), "compressed"),
    (zipped("releve.csv"), "not an xlsx"),
    (zipped("content.xml"), "OpenDocument"),
    (zipped("xl/workbook.xml"), "damaged"),
    (xlsx(A=[["x"]])[:-100], "cut short"),
    (b"<!DOCTYPE html><html><body>Connexion</body></html>", "web page"),
    (bytes(range(1, 32)) * 20, "binary|not text"),
    (random.Random(1).randbytes(3000), "binary|not text"),
    (b'{"transactions": []}', "JSON"),
    (b":20:1\n:60F:C260901EUR1,00\n", "MT940"),
    (b"<invoice/>", "neither a CAMT.053"),
    (b"<Document><Stmt><Ntry><Am", "cut short"),
    (b"<Document><Stmt></Document>", "damaged"),
    (b"OFXHEADER:100\n<OFX><STMTRS><STMTTRN><TRNAMT>-1", "cut short"),
    (b"<OFX><SONRS><CODE>15500</SONRS></OFX>", "no account statement"),
    (b'Date;Label;Amount\n14/09/2026;"CB BIO', "cut short"),
    (b"Bonjour,\nvoici mon budget.\n", "No column holds dates"),
    (b"Date;Label;Solde\n14/09/2026;A;5,00\n", "--amount-column"),
    (b"Date,Close\n2026-09-14,182.50\n", "No column holds labels"),
]


@pytest.mark.parametrize(("data", "cause"), CAUSES, ids=[cause for _, cause in CAUSES])
def test_an_unreadable_file_is_named_with_its_cause(data, cause):
    with pytest.raises(UnreadableInputError, match=f"^releve: .*({cause})"):
        read(data)
