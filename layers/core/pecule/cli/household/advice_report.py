"""The advice, for a terminal."""

from rich.table import Table
from rich.text import Text

from pecule.budget.response import AdviceResponse, BucketShare
from pecule.budget.wording.phrases import euros, out_of_three, percent
from pecule.cli.terminal import out, print_paragraph, print_warnings, styled
from pecule.delivery import labels

GAUGE_CELLS = 20


def print_advice(advice: AdviceResponse) -> None:
    smoothed = "" if advice.smoothed_score is None else f", lissé sur l’année : {out_of_three(advice.smoothed_score)}"
    out.print(labels.title(advice), style="bold")
    out.print(f"Score Money Map : {out_of_three(advice.score)} ({labels.verdict(advice)}){smoothed}\n")
    out.print(_gauges(advice))
    _section("Le mois en bref", [("", advice.analysis)])
    _section("Votre dernier plan", [({True: "✓", False: "✗", None: "?"}[i.met], i.text) for i in advice.follow_up])
    _section("Les postes à regarder", [("•", area.comment) for area in advice.problem_areas])
    _section("Repéré dans vos relevés", [("•", " ".join(entry)) for entry in labels.findings(advice)])
    _section(
        f"Votre plan ({labels.aim(advice)})", [(f"{n}.", text) for n, text in enumerate(advice.recommendations, 1)]
    )
    out.print()
    print_paragraph(advice.encouragement)
    out.print()
    print_warnings(advice.warnings)
    out.print(labels.source(advice), style="dim")


def _gauges(advice: AdviceResponse) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for header in ("", "", "montant", "part", "repère", "tendance"):
        table.add_column(header, justify="right" if header else "left", overflow="fold")
    for share in advice.buckets:
        colour = "green" if share.met else "red"
        table.add_row(
            share.name,
            Text(_gauge(share), colour),
            euros(share.amount),
            styled(f"{percent(share.percentage)} {'✓' if share.met else '✗'}", colour),
            labels.target(share),
            labels.trend(share.trend),
        )
    return table


def _gauge(share: BucketShare) -> str:
    filled = min(GAUGE_CELLS, max(0, round(share.percentage * GAUGE_CELLS / 100)))
    cells, mark = "█" * filled + "░" * (GAUGE_CELLS - filled), share.target * GAUGE_CELLS // 100
    return f"{cells[:mark]}┃{cells[mark:]}"


def _section(heading: str, items: list[tuple[str, str]]) -> None:
    if items:
        out.print(f"\n{heading}", style="bold")
    for mark, text in items:
        print_paragraph(text, mark)
