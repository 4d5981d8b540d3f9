import json
import os
import resource
from pathlib import Path

import pytest

from pecule.cli.terminal import out
from tests.support.months import REQUEST, month, request
from tests.support.template import ROOT

STATEMENT = ROOT / "examples/releve.csv"


def saved(document, encoding="utf-8"):
    Path("request.json").write_text(json.dumps(document, ensure_ascii=False), encoding=encoding)
    return "request.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_prints_the_routes_answer_and_stores_nothing(pecule, api, encoding):
    assert json.loads(pecule("advise", saved(REQUEST, encoding), "--json").out) == api("POST", "/advice", REQUEST)[1]
    assert not Path(os.environ["PECULE_HOME"]).exists()


def test_a_statement_gives_the_latest_complete_month_and_a_page(pecule):
    printed = pecule("advise", STATEMENT, "--html", "bilan.html")
    assert printed.out.startswith("Votre bilan de novembre 2026")
    assert printed.out.count("┃") == 3
    assert "Votre bilan de novembre 2026" in Path("bilan.html").read_text("utf-8")
    assert pecule("advise", STATEMENT, "--month", "2026-09").out.startswith("Votre bilan de septembre 2026")


def test_a_household_remembers_its_months_and_its_plan(pecule):
    pecule("advise", STATEMENT, "--household", "moi", "--month", "2026-10")
    advice = json.loads(pecule("advise", "--household", "moi", "--json").out)
    assert (advice["month"], bool(advice["follow_up"])) == ("2026-11", True)
    assert len(json.loads(pecule("household", "show", "moi").out)["advice"]) == 2
    assert pecule("household", "erase", "moi", "--yes").code == 0
    assert pecule("household", "show", "moi").code == 1


def test_the_env_file_is_read(pecule):
    Path(".env").write_text("AI_PROVIDER=anthropic\r\nAI_API_KEY=\r\n", encoding="utf-8-sig")
    assert json.loads(pecule("advise", saved(REQUEST), "--json").out)["fallback_reason"] == "APIKeyError"


def test_labels_cannot_drive_the_terminal(pecule):
    label = "[red]x[/] :smile: \x1b[2J\x9b1m {score}"
    file = saved(request(month(10, breakdown={label: 1}), month(11, breakdown={label: 90})))
    printed = pecule("advise", file).out + pecule("advise", file, "--json").out
    assert "[red]x[/] :smile:" in printed
    assert "{score}" in printed
    assert not {"\x1b", "\x9b"} & set(printed)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.csv"], "missing.csv : fichier ou dossier introuvable"),
        ([STATEMENT, "--month", "2019-01"], "2026-0"),
        ([STATEMENT, "--household", "../x"], "lettres sans accent"),
        (["dollars.csv"], "USD"),
        (["request.json"], "current_month.total_income: cannot be negative"),
    ],
)
def test_an_error_is_one_clear_message_on_stderr(pecule, arguments, cause):
    Path("dollars.csv").write_text("Date,Label,Amount,Currency\n2026-01-02,Rent,-900,USD\n")
    saved(request(month(10), month(11, income=-1)))
    printed = pecule("advise", *arguments, "--json")
    assert (printed.code, printed.out) == (1, "")
    assert cause in printed.err


def test_a_household_gets_the_advice_of_its_files_but_for_the_follow_up(pecule):
    alone = json.loads(pecule("advise", STATEMENT, "--json").out)
    pecule("advise", STATEMENT, "--household", "moi", "--month", "2026-10")
    stored = json.loads(pecule("advise", "--household", "moi", "--json").out)
    assert [key for key in alone if alone[key] != stored[key] and key != "facts"] == ["follow_up"]


def test_the_profile_and_the_goals_reach_the_advice(pecule):
    pecule("advise", STATEMENT, "--household", "moi")
    pecule("household", "set", "moi", "--status", "self-employed", "--overdraft", "1 200,50")
    pecule("household", "set", "moi", "--adults", "2")
    pecule("household", "goal", "moi", "Vélo", "--amount", "900", "--date", "2027-09-01")
    settings = json.loads(pecule("household", "goal", "moi", "Vélo", "--saved", "100").out)
    assert settings["profile"] == {"adults": 2, "children": None, "status": "self-employed", "overdraft": 1200.5}
    advice = json.loads(pecule("advise", "--household", "moi", "--json").out)
    assert (advice["situation"], advice["goals"][0]["monthly_needed"]) == ("irregular", 80)
    assert json.loads(pecule("household", "goal", "moi", "velo", "--remove").out)["goals"] == []
    assert "Aucun projet" in pecule("household", "goal", "moi", "velo", "--remove").err


def test_a_full_disk_keeps_the_previous_report(pecule):
    Path("bilan.html").write_text("octobre")
    file, limits = saved(REQUEST), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        printed = pecule("advise", file, "--html", "bilan.html")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (printed.code, Path("bilan.html").read_text(), list(Path().glob(".*.tmp"))) == (1, "octobre", [])


@pytest.mark.parametrize("scale", [1, 37.77])
def test_each_gauge_takes_one_line_of_80_columns(pecule, monkeypatch, scale):
    monkeypatch.setattr(out, "width", 80)
    printed = pecule("advise", saved(request(month(10, 3000), month(11, 650, 4787.13 * scale, 1233.21 * scale))))
    lines = printed.out.splitlines()
    first = next(number for number, line in enumerate(lines) if line.startswith("Nécessités"))
    assert [line.split()[0] for line in lines[first : first + 3]] == ["Nécessités", "Envies", "Épargne"]
    assert (lines[first + 3], max(map(len, lines)) <= 80) == ("", True)


def test_an_operators_cause_is_not_in_the_households_report(pecule):
    Path(".env").write_text("AI_PROVIDER=anthropic")
    assert (
        "API_KEY" not in pecule("advise", saved(REQUEST), "--html", "bilan.html").out + Path("bilan.html").read_text()
    )


def test_a_wrong_setting_is_refused_in_french_by_its_option(pecule):
    printed = pecule("household", "goal", "moi", "Vélo", "--amount", "0", "--date", "demain")
    assert printed.code == 1
    assert "--amount: un montant en euros" in printed.err
    assert "--date: une date" in printed.err
