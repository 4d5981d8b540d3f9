import datetime as dt
import re
from decimal import Decimal
from itertools import pairwise

import pytest

from pecule.budget.months import MonthData
from pecule.services.household.ahead.today import today
from pecule.services.household.history import history
from pecule.services.household.keeping.accounts import AccountChange, change_account
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.household.keeping.months import store_month, stored_months
from pecule.settings import Settings
from pecule.web.app import SCREENS as MODULES
from pecule.web.demo import fill_demo
from pecule.web.flow import FlowChart
from pecule.web.words import money
from tests.support.months import month
from tests.web.support import NAME, NOW, SCREENS, Site, bank_file, links_of, words_of

HOSTILE = "=1+1 <img src=x onerror=alert(1)> {{7*7}}"


def plain(amount):
    return " ".join(money(amount).split())


def test_with_nothing_stored_every_screen_says_what_to_do(blank):
    for path in SCREENS:
        assert blank.get(path).status_code == 200, path
    assert blank.get("/").url.path == "/bienvenue"
    for path in ("/bilan", "/a-verifier", "/operations", "/historique", "/echeances", "/questions", "/comptes"):
        assert "/comptes/ajouter" in links_of(blank.get(path)), path


def test_every_kind_of_link_leads_somewhere_and_no_page_has_inline_code(demo):
    seen, waiting = set(), list(SCREENS)
    while waiting:
        path = waiting.pop()
        page = demo.get(path)
        assert page.status_code == 200, path
        assert not re.search(r"<style|<script>| style=| on[a-z]+=", page.text), path
        for link in links_of(page):
            kind = re.sub(r"=[^&]*(&id=[^&]*)*|/[^/?]*\d[^/?]*", "", link)
            if link.startswith("/") and kind not in seen and kind.count("&") < 2:
                seen.add(kind)
                waiting.append(link)
    assert len(seen) > 25


def test_a_report_s_figures_are_found_again_under_their_rows(demo):
    november = stored_months(demo.wiring, NAME)[-2]
    links = links_of(demo.get("/bilan"))
    figures = {
        "famille=income": f"Revenus {plain(november.total_income)}",
        "famille=core": f"Dépenses {plain(november.total_core)}",
        "famille=choice": f"Dépenses {plain(november.total_choice)}",
        "categorie=Courses": f"Dépenses {plain(november.category_breakdown['Courses'])}",
    }
    for wanted, figure in figures.items():
        assert f"/operations?mois=2026-11&{wanted}" in links
        assert figure in words_of(demo.get(f"/operations?mois=2026-11&{wanted}"))


def test_the_daily_sum_is_set_beside_the_usual_one(demo):
    assert "prélèvements passés. Vous en dépensez d’habitude" in words_of(demo.get("/"))


def test_today_follows_the_plan_s_transfer_and_opens_its_rows(demo):
    page = demo.get("/")
    saved = re.search(r"Mis de côté retraits déduits (?:atteint )?([\d ]+ €) sur", words_of(page))[1]
    [rows] = [link for link in links_of(page) if "famille=compound" in link]
    assert f"Mis de côté {saved}" in words_of(demo.get(rows))


def test_with_old_statements_today_shows_the_last_month_and_only_debits_to_come(demo):
    page = words_of(Site(demo.settings, clock=lambda: NOW + dt.timedelta(25)).get("/"))
    assert "Votre mois de novembre" in page
    coming = page.partition("Prochaines échéances")[2]
    assert "3 févr. Nexity" in coming
    assert "déc." not in coming


def test_a_household_whose_accounts_are_all_closed_still_has_every_screen(blank):
    blank.upload(bank_file("03/12/2026;LIDL;-3,00"))
    [account] = open_ledger(blank.wiring, NAME).accounts
    change_account(blank.wiring, NAME, account.id, AccountChange(closed=True))
    assert [path for path in SCREENS if blank.get(path).status_code != 200] == []
    assert "Aucun compte à suivre" in words_of(blank.get("/"))


def test_an_answer_names_no_command(demo):
    page = words_of(demo.get("/questions", q="Que me conseillez-vous pour économiser ?"))
    assert "le bilan du mois" in page
    assert "pecule advise" not in page


def test_a_month_that_cannot_be_judged_says_why_and_shows_no_score(demo):
    assert "n’est pas terminé" in words_of(demo.get("/bilan/2026-12"))
    first = words_of(demo.get("/bilan/2025-10"))
    assert "mois d’avant" in first
    assert "sur 3" not in first
    assert demo.get("/bilan/2019-01").status_code == demo.get("/bilan/hier").status_code == 404


def test_months_stored_without_rows_still_have_their_report(blank):
    for number in (10, 11):
        store_month(blank.wiring, NAME, MonthData(**month(number)))
    assert "Votre plan" in words_of(blank.get("/"))
    assert {blank.get(path).status_code for path in SCREENS} == {200}


def test_the_last_complete_month_is_found_behind_many_unfinished_ones(blank):
    for number in range(1, 12):
        store_month(blank.wiring, NAME, MonthData(**month(number) | {"complete": number <= 5}))
    assert [one.month for one in history(blank.wiring, NAME, 3).months] == [3, 4, 5]
    assert "Bilan de mai 2026" in words_of(blank.get("/bilan"))


def test_dollars_are_never_shown_as_euros(blank):
    rows = [f"{day}/{number}/2026;LIDL;-20,00;USD" for number in (10, 11) for day in ("01", "15", "30")]
    blank.upload(("a.csv", "\n".join(["Date;Libellé;Montant;Devise", *rows]).encode()))
    for path in ("/", "/bilan", "/operations", "/historique", "/comptes"):
        assert "€" not in blank.get(path).text, path
    assert "sont en USD" in words_of(blank.get("/bilan"))


def test_a_label_stays_text_on_every_page_and_in_the_export(blank):
    rows = [f"{day:02}/{number}/2026;{HOSTILE};-{day},00" for number in (10, 11, 12) for day in (1, 15, 30)]
    blank.upload(bank_file(*rows, name="<img src=x>.csv"))
    for path in [
        *SCREENS,
        f"/operations/{blank.rows()[0].id}",
        "/operations?q=<img+src=x>",
        "/questions?q=<img+src=x>",
    ]:
        page = blank.get(path)
        assert page.status_code == 200, path
        assert "<img src=x" not in page.text, path
    assert "&lt;img src=x onerror=alert(1)&gt; {{7*7}}" in blank.get(f"/operations/{blank.rows()[0].id}").text
    assert ";'=1+1 <img" in blank.get("/operations.csv").text


def test_another_household_s_ids_lead_nowhere(demo):
    row = demo.rows("NETFLIX")[-1]
    neighbour = Site(demo.settings, "voisin")
    neighbour.upload(bank_file("03/12/2026;LIDL;-3,00"))

    assert neighbour.get(f"/operations/{row.id}").status_code == 404
    assert "Netflix" not in neighbour.get("/operations", id=row.id).text
    neighbour.post("/operations", operation=row.id, classer="Courses")
    assert demo.rows("NETFLIX")[-1].category == row.category


@pytest.mark.parametrize("junk", ["é\x00<" * 200, "-1"], ids=["long", "short"])
def test_nonsense_in_any_field_is_never_a_crash(demo, junk):
    names = "q mois categorie classer compte famille page id nom suite operation question classement echeance import"
    fields = dict.fromkeys([*names.split(), "objectif", "contenu", "montant", "date", "adultes", "regles"], junk)
    row = demo.rows("LOYER")[-1].id
    for screen in MODULES:
        for method, path, _ in screen.pages.handlers:
            send = demo.get if method == "GET" else demo.post
            assert send(path.replace("{id}", row), **fields).status_code != 500, (method, path)


def test_the_flow_adds_up_to_the_income_and_its_labels_have_room(demo):
    past = history(demo.wiring, NAME, 12)
    ends = FlowChart(past).ends
    assert sum(end.amount for end in ends) == past.income
    assert min(later.middle - earlier.middle for earlier, later in pairwise(ends)) >= 35


@pytest.mark.parametrize("day", [dt.date(2027, 3, 1), dt.date(2028, 2, 29), dt.date(2027, 7, 31)])
def test_the_demo_has_something_to_show_on_any_day(tmp_path, day):
    site = Site(Settings(pecule_home=tmp_path))
    fill_demo(site.wiring, NAME, day)
    ahead = today(site.wiring, NAME, day)
    assert ahead.left > Decimal(0)
    assert len(history(site.wiring, NAME, 12).months) == 12


def test_today_says_that_the_plan_misses_an_account_and_recalls_a_double_debit(demo):
    assert "peut-être trop bas" not in words_of(demo.get("/"))
    # Enough meals out for the plan to set them a target.
    rows = [f"{day:02}/{month}/2026;RESTAURANT DU PORT;-{70 + day},00" for month in (10, 11) for day in range(2, 31, 4)]
    demo.upload(bank_file(*rows), compte="Nickel")
    page = words_of(demo.get("/"))
    assert "Il manque les dernières dépenses de « Nickel »" in page
    assert "Double débit Fnac de 79,90 €" in page


def test_a_household_with_only_a_savings_account_is_told_what_to_add(blank):
    blank.upload(bank_file("03/12/2026;INTERETS;3,00"))
    [account] = open_ledger(blank.wiring, NAME).accounts
    change_account(blank.wiring, NAME, account.id, AccountChange(kind="savings"))
    assert [path for path in SCREENS if blank.get(path).status_code != 200] == []
    assert "relevé récent d’un compte courant" in words_of(blank.get("/"))
