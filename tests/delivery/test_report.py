import shutil

import pytest

from pecule.budget.months import MonthData
from pecule.delivery.report_mail import compose
from pecule.delivery.report_page import report_page
from tests.support.months import month, rule_advice

HOSTILE = "<img src=x onerror=alert(1)>{{7*7}}\r\nBcc: x\x1b[2J"
FINDING = {"kind": "double_charge", "label": HOSTILE, "amount": 9, "text": HOSTILE, "help": HOSTILE}
MONTHS = [
    month(10, breakdown={HOSTILE: 100, "W" * 200: 50}),
    month(11, choice=1500, breakdown={HOSTILE: 180, "W" * 200: 60}, findings=[FINDING]),
]


def page():
    return report_page(rule_advice(*MONTHS), [MonthData(**data) for data in MONTHS])


def test_users_text_stays_text_in_the_page_and_the_mail():
    mail = compose(rule_advice(*MONTHS), is_update=False)
    for html in (page(), mail.html):
        assert "<img" not in html
        assert "&lt;img src=x onerror=alert(1)&gt;{{7*7}} Bcc" in html
    assert "\nBcc" not in mail.text
    assert "\x1b" not in mail.text


def test_both_parts_of_the_mail_hold_the_plan_and_the_way_to_stop():
    advice = rule_advice(month(10), month(11))
    mail = compose(advice, is_update=True)
    for part in (mail.text, mail.html):
        assert all(text in part for text in (*advice.recommendations, "répondez", "remplace le précédent"))
    assert "<style" not in mail.html


@pytest.mark.browser
def test_the_page_fits_a_phone_loads_nothing_and_prints(tmp_path):
    from playwright.sync_api import sync_playwright

    (tmp_path / "report.html").write_text(page(), encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab, requested = browser.new_page(viewport={"width": 360, "height": 740}), []
        tab.on("request", lambda request: requested.append(request.url))
        tab.goto((tmp_path / "report.html").as_uri())
        assert requested == [(tmp_path / "report.html").as_uri()]
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
        assert tab.locator("img, script").count() == 0
        assert "<img src=x onerror=alert(1)>" in tab.inner_text("main")
        assert tab.locator(".plan li").count() == tab.locator(".gauge").count() == 3
        assert tab.pdf().count(b"/Type /Page\n") in (1, 2)
