"""The advice, for a terminal."""

from rich.table import Table
from rich.text import Text

from pecule.budget.response import AdviceResponse, BucketShare
from pecule.budget.wording.phrases import euros, out_of_three, percent
from pecule.cli.terminal import out, print_paragraph, print_warnings, styled
from pecule.delivery import labels

GAUGE_LENGTHS = (20, 10, 0)
FINDINGS_WITH_A_LETTER = ("fragile_customer", "fee_over_cap", "double_charge")


def print_advice(advice: AdviceResponse) -> None:
    smoothed = "" if advice.smoothed_score is None else f", lissé sur l’année : {out_of_three(advice.smoothed_score)}"
    out.print(labels.title(advice), style="bold")
    out.print(f"Score Money Map : {out_of_three(advice.score)} ({labels.verdict(advice)}){smoothed}\n")
    if advice.doubt:
        print_paragraph(advice.doubt.text, "?", "yellow")
        for question in advice.doubt.questions:
            print_paragraph(question, "  •")
        print_paragraph("Pour y répondre : pecule review", " ", "dim")
        out.print()
    out.print(_gauges(advice))
    _section("Le mois en bref", [("", advice.analysis)])
    _section("Votre dernier plan", [({True: "✓", False: "✗", None: "?"}[i.met], i.text) for i in advice.follow_up])
    _section("Les postes à regarder", [("•", area.comment) for area in advice.problem_areas])
    _section(
        f"Votre plan ({labels.aim(advice)})", [(f"{n}.", text) for n, text in enumerate(advice.recommendations, 1)]
    )
    for heading, paragraphs in labels.outlook(advice):
        _section(heading, [("", text) for text in paragraphs])
    _section("Repéré dans vos relevés", [("•", " ".join(entry)) for entry in labels.findings(advice)])
    if any(finding.kind in FINDINGS_WITH_A_LETTER for finding in advice.findings):
        print_paragraph("Pour écrire votre demande : pecule letter", " ", "dim")
    out.print()
    print_paragraph(advice.encouragement)
    out.print()
    print_warnings(advice.warnings)
    out.print(labels.source(advice), style="dim")


def _gauges(advice: AdviceResponse) -> Table:
    """With the longest gauges that leave each bucket on one line, or with none."""
    tables = [_table(advice, cells) for cells in GAUGE_LENGTHS]
    unbounded = out.options.update_width(1000)
    return next((table for table in tables if out.measure(table, options=unbounded).maximum <= out.width), tables[-1])


def _table(advice: AdviceResponse, cells: int) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for header in ("", "", "montant", "part", "repère", "tendance"):
        table.add_column(header, justify="right" if header else "left", overflow="fold")
    for share in advice.buckets:
        colour = "green" if share.met else "red"
        table.add_row(
            share.name,
            Text(_gauge(share, cells) if cells else "", colour),
            euros(share.amount),
            styled(f"{percent(share.percentage)} {'✓' if share.met else '✗'}", colour),
            labels.target(share),
            # « +60 % » beside a deficit would read as good news.
            labels.trend(share.trend if share.amount >= 0 else "N/A"),
        )
    return table


def _gauge(share: BucketShare, cells: int) -> str:
    filled = min(cells, max(0, round(share.percentage * cells / 100)))
    bar, mark = "█" * filled + "░" * (cells - filled), share.target * cells // 100
    return f"{bar[:mark]}┃{bar[mark:]}"


def _section(heading: str, items: list[tuple[str, str]]) -> None:
    if items:
        out.print(f"\n{heading}", style="bold")
    for mark, text in items:
        print_paragraph(text, mark)
