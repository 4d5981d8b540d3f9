import pytest

from tests.web.support import bank_file, links_of, words_of

ROWS = (
    "12/03/2024;CB FNAC;-10,00",
    "12/03/2026;CB FNAC;-20,00",
    "01/04/2026;CB LIDL;-1250,00",
    "20/11/2026;CB FNAC;-149,90",
    "21/11/2026;CB LIDL;-50,00",
    "02/12/2026;CB AVRIL COSMETIQUES;-8,00",
)


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ("novembre", ["-149,90", "-50,00"]),
        ("le 20 nov.", ["-149,90"]),
        ("1er avril", ["-1250,00"]),
        ("Fnac en Novembre", ["-149,90"]),
        ("mars 2024", ["-10,00"]),
        ("avril", ["-1250,00", "-8,00"]),
        ("> 100", ["-1250,00", "-149,90"]),
        ("plus de 1 000 €", ["-1250,00"]),
        ("courses de moins de 100 euros", ["-50,00"]),
        ("plus de 15 et moins de 60", ["-20,00", "-50,00"]),
        ("31 février 9999", []),
    ],
)
def test_a_search_and_its_export_read_dates_and_bounds(blank, typed, amounts):
    blank.upload(bank_file(*ROWS))
    exported = blank.get("/operations.csv", q=typed).text.splitlines()[1:]
    assert [line.split(";")[1] for line in exported] == amounts
    assert f"{len(amounts) or 'Aucune'} opération" in words_of(blank.get("/operations", q=typed))


def test_a_search_that_finds_nothing_offers_the_category_it_may_mean(blank):
    blank.upload(bank_file(*ROWS, "22/11/2026;CB BRASSERIE DU PORT;-30,00"))
    assert "/operations?categorie=Restaurants" in links_of(blank.get("/operations", q="restos"))
    assert "Voir la catégorie" not in words_of(blank.get("/operations", q="zzz"))
