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
    (b"", "vide"),
    (b"\xef\xbb\xbf \r\n", "vide"),
    (b";;;\n;;;\n", "vide"),
    (xlsx(A=[]), "vide"),
    (b"%PDF-1.7\n", "PDF est endommagé"),
    (b"\x89PNG\r\n", "image"),
    (COMPOUND_FILE, "pas un classeur xls"),
    (COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "mot de passe"),
    (gzip.compress(b"x"), "compressée"),
    (zipped("releve.csv"), "pas un classeur xlsx"),
    (zipped("content.xml"), "OpenDocument"),
    (zipped("xl/workbook.xml"), "endommagé"),
    (xlsx(A=[["x"]])[:-100], "tronqué"),
    (b"<!DOCTYPE html><html><body>Connexion</body></html>", "page web"),
    (bytes(range(1, 32)) * 20, "binaire"),
    (random.Random(1).randbytes(3000), "binaire"),
    (b'{"transactions": []}', "JSON"),
    (b":20:1\n:60F:C260901EUR1,00\n", "MT940"),
    (b"<invoice/>", "ni un relevé CAMT"),
    (b"<Document><Stmt><Ntry><Am", "tronqué"),
    (b"<Document><Stmt></Document>", "endommagé"),
    (b"OFXHEADER:100\n<OFX><STMTRS><STMTTRN><TRNAMT>-1", "tronqué"),
    (b"<OFX><SONRS><CODE>15500</SONRS></OFX>", "aucun relevé"),
    (b'Date;Label;Amount\n14/09/2026;"CB BIO', "tronqué"),
    (b"Bonjour,\nvoici mon budget.\n", "ne contient de dates"),
    (b"Date;Label;Solde\n14/09/2026;A;5,00\n", "--amount-column"),
    (b"Date,Close\n2026-09-14,182.50\n", "ne contient de libellés"),
]


@pytest.mark.parametrize(("data", "cause"), CAUSES, ids=[cause for _, cause in CAUSES])
def test_an_unreadable_file_is_named_with_its_cause(data, cause):
    with pytest.raises(UnreadableInputError, match=f"^releve : .*({cause})"):
        read(data)
