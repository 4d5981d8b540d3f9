"""What people do on each screen."""

import re
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pecule.services.household.importing import uploads
from pecule.services.household.importing.imports import read_files
from pecule.services.household.preferences import read_settings
from pecule.web.demo import demo_statements
from tests.support.models import GOOD_ADVICE, claude_says
from tests.web.support import NAME, NOW, bank_file

pytestmark = pytest.mark.browser
expect.set_options(timeout=20_000)


def check(tab):
    """The page fits its window, and axe finds nothing in it."""
    tab.wait_for_load_state()
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth"), tab.url
    found = Axe().run(tab, options={"resultTypes": ["violations"], "preload": False})
    assert found.violations_count == 0, f"{tab.url}\n{found.generate_report()}"


def go(tab, screen):
    link = tab.get_by_role("navigation", name="Écrans").get_by_role("link", name=screen)
    if not link.is_visible():
        follow(tab, "Plus")
        link = tab.get_by_role("main").get_by_role("link", name=screen)
    with tab.expect_navigation():
        link.first.click()


def follow(tab, name):
    with tab.expect_navigation():
        tab.get_by_role("link", name=name).first.click()


def send(tab, name):
    with tab.expect_navigation():
        tab.get_by_role("button", name=name, exact=True).first.click()


def choose_file(tab, name, content):
    tab.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def three_months():
    rows = demo_statements(NOW.date(), 3)[0].transactions
    return bank_file(*(f"{row.date:%d/%m/%Y};{row.label};{row.amount}" for row in rows))


def test_a_first_visit_goes_from_a_file_to_a_report(visit, blank):
    with visit(blank) as tab:
        tab.get_by_text("Crédit Agricole").click()
        choose_file(tab, *three_months())
        expect(tab.locator("output")).to_have_text("releve.csv")
        check(tab)
        send(tab, "Ajouter ces relevés")
        expect(tab.get_by_role("heading", level=1)).to_contain_text("opérations ajoutées")
        tab.get_by_label("Nom de").fill("Compte joint")
        check(tab)
        send(tab, "Continuer")
        tab.get_by_role("group", name="Enfants à charge").get_by_label("2").check()
        tab.get_by_label("Découvert autorisé").fill("beaucoup")
        send(tab, "Continuer")
        expect(tab.get_by_label("Découvert autorisé")).to_be_focused()
        check(tab)
        tab.get_by_label("Découvert autorisé").fill("1 000 €")
        send(tab, "Continuer")
        send(tab, tab.locator(".likely").first.inner_text())
        follow(tab, "Voir mon bilan")
        expect(tab.locator(".plan li")).to_have_count(3)
    profile = read_settings(blank.wiring, NAME).profile
    assert (profile.children, profile.overdraft) == (2, 1000)


def test_a_long_import_says_how_far_it_is(visit, blank, monkeypatch):
    def slowly(*arguments):
        time.sleep(0.7)
        return read_files(*arguments)

    monkeypatch.setattr(uploads, "read_files", slowly)
    files = [bank_file(f"1{day}/10/2026;LIDL;-3,00", name=f"{day}.csv") for day in range(5)]
    with visit(blank) as tab:
        # Playwright reads nothing of a page that is being left, so the page reports what it shows.
        shown = []
        tab.on("console", lambda said: shown.append(said.text))
        tab.evaluate("() => { setInterval(() => console.log(document.querySelector('.working').innerText), 200) }")
        tab.locator("input[type=file]").set_input_files(
            [{"name": name, "mimeType": "text/csv", "buffer": content} for name, content in files]
        )
        send(tab, "Ajouter ces relevés")
    assert any(re.search(r"fichier \d sur 5", words) for words in shown)


def test_today_leads_to_the_report_its_rows_and_its_history(visit, demo):
    with visit(demo) as tab:
        expect(tab.locator(".hero")).to_contain_text("Il vous reste")
        expect(tab.get_by_role("img", name="Solde prévu")).to_be_visible()
        check(tab)
        follow(tab, "Votre bilan de novembre")
        check(tab)
        assert 1 <= tab.pdf().count(b"/Type /Page\n") <= 4
        follow(tab, "Mois précédent")
        figure = tab.get_by_role("row", name="Courses").get_by_role("link").inner_text()
        follow(tab, figure)
        expect(tab.locator(".totals")).to_contain_text(figure)
        go(tab, "Historique")
        check(tab)
        follow(tab, "3 mois")
        follow(tab, "Restaurants")
        expect(tab.locator(".lines li")).to_have_count(3)


def test_an_answer_moves_the_score_and_can_be_undone(visit, demo):
    with visit(demo) as tab:
        go(tab, "À vérifier")
        question, score = tab.get_by_role("region", name="Helene Roussel"), tab.locator(".score-now .figure")
        before = int(score.inner_text())
        with tab.expect_navigation():
            question.get_by_role("button", name="Mis de côté").click()
        expect(score).to_have_text(str(before + 1))
        expect(question).to_have_count(0)
        check(tab)
        send(tab, "Annuler")
        expect(score).to_have_text(str(before))
        expect(question).to_have_count(1)


def test_rows_are_searched_recategorised_split_and_exported(visit, demo):
    with visit(demo) as tab:
        go(tab, "Opérations")
        tab.get_by_role("searchbox").fill("79,90")
        send(tab, "Lancer la recherche")
        tab.get_by_role("checkbox", name="Fnac").first.check()
        tab.get_by_role("button", name="Tout cocher").click()
        tab.get_by_label("Nouvelle catégorie").select_option("Cadeaux et dons")
        check(tab)
        send(tab, "Classer")
        expect(tab.locator(".confirmation")).to_be_focused()
        expect(tab.locator(".confirmation")).to_be_in_viewport()
        with tab.expect_download() as download:
            tab.get_by_role("link", name="Exporter").click()
        assert download.value.path().read_text(encoding="utf-8").count("Fnac;Compte joint;Cadeaux et dons") == 2
        follow(tab, "Fnac")
        tab.get_by_text("Répartir cette opération").click()
        expect(tab.get_by_label("Part 2", exact=True)).to_be_hidden()
        for number in range(1, 6):
            tab.get_by_label(f"Part {number}", exact=True).fill("3,9")
            tab.get_by_label(f"Catégorie de la part {number}", exact=True).select_option("Loisirs")
        check(tab)
        send(tab, "Répartir")
    assert sorted(float(row.amount) for row in demo.rows("FNAC")) == [-79.9, -60.4, *[-3.9] * 5]


def test_a_commitment_is_dismissed_and_a_letter_is_filled_in_and_copied(visit, demo):
    with visit(demo, permissions=["clipboard-read", "clipboard-write"]) as tab:
        go(tab, "Échéances")
        tab.locator("summary", has_text="Spotify").click()
        send(tab, "Ce n’est pas une échéance")
        expect(tab.get_by_role("button", name="Rétablir Spotify")).to_be_visible()
        tab.locator("summary", has_text="Basic-Fit").click()
        check(tab)
        follow(tab, "Lettre de résiliation")
        tab.get_by_role("textbox").first.click()
        tab.keyboard.type("Dominique Exemple")
        tab.get_by_role("button", name="Copier le texte").click()
        expect(tab.get_by_role("button", name="Texte copié")).to_be_visible()
        copied = tab.evaluate("navigator.clipboard.readText()")
        assert copied.startswith("Dominique Exemple\n")
        assert "Basic-Fit" in copied
        check(tab)


def test_a_goal_is_set_and_a_question_is_followed_up(visit, demo):
    with visit(demo) as tab:
        go(tab, "Objectifs")
        tab.get_by_label("Pour quoi").fill("Vélo")
        tab.get_by_label("Montant").fill("1.200,50")
        tab.get_by_label("Pour quand").fill("juin 2027")
        send(tab, "Enregistrer")
        expect(tab.locator(".goal", has_text="Vélo")).to_contain_text("Prévu en")
        check(tab)
        go(tab, "Questions")
        follow(tab, "Mes courses mois par mois")
        expect(tab.locator(".plot")).to_be_visible()
        check(tab)
        for question in ("Combien chez Netflix en novembre ?", "et le mois d’avant ?"):
            tab.get_by_label("Votre question").fill(question)
            send(tab, "Demander")
        expect(tab.locator(".answer")).to_contain_text("14,99")
        follow(tab, "Netflix")
        expect(tab.locator(".heading")).to_contain_text("14 octobre 2026")


def test_columns_are_named_then_an_account_is_renamed_and_all_is_erased(visit, blank):
    with visit(blank) as tab:
        choose_file(tab, "banque.csv", b"A;B;C;D\n14/10/2026;LIDL;12,50;7,00\n15/10/2026;EDF;40,00;9,00\n")
        send(tab, "Ajouter ces relevés")
        for column, meaning in {"A": "Date", "B": "Libellé", "C": "Débit"}.items():
            tab.get_by_label(column, exact=True).select_option(label=meaning)
        check(tab)
        send(tab, "Lire ce fichier")
        go(tab, "Comptes")
        follow(tab, "Indiquer le solde")
        tab.get_by_label("Solde le 15 octobre").fill("1 250,40")
        check(tab)
        send(tab, "Enregistrer le solde")
        expect(tab.locator(".number")).to_contain_text("250,40")
        follow(tab, "Modifier")
        tab.get_by_label("Nom", exact=True).fill("Compte du foyer")
        send(tab, "Enregistrer")
        expect(tab.get_by_role("heading", name="Compte du foyer")).to_be_visible()
        check(tab)
        go(tab, "Réglages")
        follow(tab, "Classement")
        tab.get_by_label("Si le libellé contient").fill("lidl")
        tab.get_by_label("Classer en").select_option("Loisirs")
        send(tab, "Ajouter la règle")
        check(tab)
        assert blank.rows("LIDL")[0].category.name == "Loisirs"
        follow(tab, "Données")
        check(tab)
        tab.get_by_label("pour confirmer").fill("effacer")
        send(tab, "Effacer toutes mes données")
        expect(tab.get_by_role("status").first).to_contain_text("effacées")
    assert blank.rows() == []


def test_forms_work_without_script(visit, demo):
    with visit(demo, java_script_enabled=False) as tab:
        go(tab, "Opérations")
        tab.get_by_role("checkbox", name="Netflix").first.check()
        tab.get_by_label("Nouvelle catégorie").select_option("Loisirs")
        send(tab, "Classer")
    assert demo.rows("NETFLIX")[-1].category.name == "Loisirs"


def test_the_page_says_when_the_model_has_finished(visit, demo, server):
    server.script(claude_says(GOOD_ADVICE))
    demo.configure(ai_provider="anthropic", ai_base_url=server.url, ai_api_key="sk-test-key")
    with visit(demo) as tab:
        go(tab, "Bilan")
        expect(tab.locator("footer")).to_contain_text("sans modèle")
        follow(tab, "Afficher la dernière version")
        expect(tab.locator("footer")).to_contain_text("par un modèle")
