import datetime as dt
import json
import re
from decimal import Decimal

import pytest

from pecule.services.household.preferences import read_settings
from tests.web.support import NAME, bank_file, field_of, words_of

OCTOBER = bank_file("01/10/2026;VIR SALAIRE;2000,00", "15/10/2026;CB LIDL;-80,00", "31/10/2026;CB LIDL;-20,00")
ODD = "banque.csv", b"A;B;C;D\n14/10/2026;LIDL;12,50;7,00\n15/10/2026;EDF;40,00;9,00\n"


def test_an_import_says_what_was_new_and_can_be_undone(blank):
    first = blank.upload(OCTOBER)
    assert "3 opérations ajoutées" in words_of(first)
    again = blank.upload(OCTOBER)
    assert "Rien de nouveau" in words_of(again)

    for page in (again, first):
        blank.post("/imports/annuler", **{"import": field_of(page, "import")})
    assert blank.rows() == []


def test_one_unreadable_file_is_named_and_does_not_keep_the_others_out(blank):
    page = words_of(blank.upload(("photo.png", b"\x89PNG\r\n\x1a\n\x00\x00"), OCTOBER))
    assert "1 fichier n’a pas pu être lu" in page
    assert "photo.png" in page
    assert len(blank.rows()) == 3


def test_a_refused_upload_keeps_what_was_typed(blank):
    page = blank.upload(("vide.csv", b""), compte="Compte de Léa")
    assert (page.status_code, field_of(page, "compte")) == (422, "Compte de Léa")
    assert "vide.csv" in words_of(page)


def test_the_columns_of_a_file_can_be_named(blank):
    picker = blank.upload(ODD, colonnes="1")
    assert re.findall(r'value="(\w+)" selected', picker.text) == ["date", "label"]
    carried = {name: field_of(picker, name) for name in ("nom", "contenu")}
    assert "au moins la date" in words_of(blank.post("/comptes/colonnes", colonne2="label", **carried))

    blank.post("/comptes/colonnes", colonne1="date", colonne2="label", colonne3="debit", **carried)

    assert [row.amount for row in blank.rows()] == [Decimal("-12.50"), -40]


@pytest.mark.parametrize(("scope", "changed"), [("seule", 1), ("tiers", 15)])
def test_a_category_holds_for_one_row_or_for_its_payee(demo, scope, changed):
    demo.post(f"/operations/{demo.rows('NETFLIX')[-1].id}", categorie="Loisirs", portee=scope)
    assert [row.category.name for row in demo.rows("NETFLIX")].count("Loisirs") == changed


def test_a_category_of_one_s_own_is_offered_afterwards(demo):
    demo.post(f"/operations/{demo.rows('ROUSSEL')[-1].id}", nouvelle="Piano", famille="core", portee="tiers")
    assert {(row.category.name, row.bucket) for row in demo.rows("ROUSSEL")} == {("Piano", "core")}
    assert '<option value="Piano"' in demo.get("/operations").text
    assert "Helene Roussel" in words_of(demo.get("/operations", categorie="Piano"))


def test_a_selection_of_both_signs_is_categorised_and_undone_together(demo):
    ids = [demo.rows("GUILLOU")[0].id, demo.rows("BRASSERIE FELIX")[0].id]
    before = demo.rows()
    page = demo.post("/operations", operation=ids, classer="Voyages")
    assert [row.category.name for row in demo.rows() if row.id in ids] == ["Voyages", "Voyages"]

    demo.post("/classements/annuler", classement=page.url.params.get_list("annuler"))

    assert demo.rows() == before


def test_a_refused_selection_stays_ticked(demo):
    row = demo.rows("NETFLIX")[-1]
    page = demo.post("/operations?q=netflix", operation=row.id, classer="Revenus")
    assert "ne peut pas être un revenu" in words_of(page)
    assert f'value="{row.id}" checked' in page.text


def test_a_split_takes_french_amounts_and_computes_the_rest(demo):
    path = f"/operations/{demo.rows('BRASSERIE FELIX')[0].id}"
    parts = {"action": "repartir", "categorie1": "Cadeaux et dons", "reste": "Restaurants"}
    refusal = demo.post(path, montant1="100", **parts)
    assert "dépassent l’opération de 3,50 €" in words_of(refusal)
    assert field_of(refusal, "montant1") == "100"

    demo.post(path, montant1="30€25", **parts)

    split = {row.category.name: row.amount for row in demo.rows("BRASSERIE FELIX")}
    assert split == {"Cadeaux et dons": Decimal("-30.25"), "Restaurants": Decimal("-66.25")}


def test_a_goal_s_errors_stand_by_their_fields_and_keep_what_was_typed(blank):
    page = blank.post("/objectifs", nom="Vélo", montant="1,200", date="31/02/2027")
    assert [field_of(page, name) for name in ("nom", "montant", "date")] == ["Vélo", "1,200", "31/02/2027"]
    assert 'aria-describedby="montant-erreur"' in page.text
    assert "Il n’y a pas de 31 février 2027" in words_of(page)
    assert read_settings(blank.wiring, NAME).goals == []


def test_a_goal_is_renamed_and_never_overwrites_another(blank):
    blank.post("/objectifs", nom="Vélo", montant="1 200 €", date="juin 2027")
    assert "porte déjà ce nom" in words_of(blank.post("/objectifs", nom="velo", montant="5", date="juin 2027"))

    blank.post("/objectifs", modifier="Vélo", nom="Tandem", montant="1 200,50", date="1er juin 2027")

    [goal] = read_settings(blank.wiring, NAME).goals
    assert (goal.name, goal.amount, goal.date) == ("Tandem", Decimal("1200.50"), dt.date(2027, 6, 1))


def test_a_faulty_rule_is_named_by_its_line_and_the_text_is_kept(demo):
    page = demo.post("/reglages/classement", regles="kerloa = Courses\r\nsans categorie")
    assert "ligne 2" in words_of(page)
    assert "kerloa = Courses&#10;sans categorie" in page.text
    demo.post("/reglages/classement", regles="kerloa = Courses")
    assert {row.category.name for row in demo.rows("KERLOA")} == {"Courses"}


def test_a_backup_brings_back_what_was_erased(demo):
    before, backup = demo.rows(), demo.get("/reglages/sauvegarde").content
    assert "Rien n’a été effacé" in words_of(demo.post("/reglages/effacer", confirmation="oui"))
    assert demo.post("/reglages/restaurer", {"fichier": ("a.json", backup)}).status_code == 422

    demo.post("/reglages/effacer", confirmation="Effacer")
    assert demo.rows() == []
    assert "pas un export" in words_of(demo.post("/reglages/restaurer", {"fichier": ("a.json", json.dumps({}))}))
    demo.post("/reglages/restaurer", {"fichier": ("a.json", backup)})

    assert demo.rows() == before
    assert read_settings(demo.wiring, NAME).profile.children == 1


def test_a_rule_is_added_from_a_form_and_removed(demo):
    assert "au moins un mot" in words_of(demo.post("/reglages/regles", mots="#", categorie="Courses"))
    demo.post(f"/operations/{demo.rows('ROUSSEL')[-1].id}", nouvelle="Piano", famille="core")

    page = demo.post("/reglages/regles", mots="Kerloa", categorie="Piano")
    assert {(row.category.name, row.bucket) for row in demo.rows("KERLOA")} == {("Piano", "core")}

    demo.post("/reglages/regles/retirer", regle=field_of(page, "regle"))
    assert "Piano" not in {row.category.name for row in demo.rows("KERLOA")}


def test_a_correction_is_confirmed_by_name_and_comes_back_to_its_row(demo):
    page = demo.post(f"/operations/{demo.rows('NETFLIX')[-1].id}", categorie="Loisirs")
    assert "classé en « Loisirs » : 1 opération" in words_of(page)
    assert f'<li id="{page.url.fragment}">' in page.text
