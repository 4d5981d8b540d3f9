"""The card choice and the yearly allocation, in a terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table

from pecule.cards.purchase.response import CardAnswer
from pecule.cards.wording.figures import dollars, number, percent, round_dollars
from pecule.cards.yearly.allocation import Allocation, FeeVerdict, Share
from pecule.cli.terminal import out, print_paragraph, print_warnings, styled
from pecule.periods import ONE_DAY, Period


def show_answer(answer: CardAnswer) -> None:
    value = answer.rewards.cash_value
    outcome = f"{dollars(value)} back" if value >= 0 else f"it costs {dollars(-value)}"
    headline = f"Pay with {answer.recommended_card.card_name}: {outcome}"
    out.print(styled(headline, "bold green"), styled(f"(confidence {percent(answer.confidence * 100)})", "dim"))
    out.print()
    print_paragraph(answer.reasoning)
    if answer.alternatives:
        rows = ((other.card_name, dollars(other.rewards), other.reason) for other in answer.alternatives)
        _print_table(("Other cards", "Back", "Why not"), rows, figures=("Back",))
    for switch in answer.look_ahead:
        print_paragraph(switch.text, "→")
    print_warnings(answer.warnings)


def show_allocation(plan: Allocation) -> None:
    headline = f"{round_dollars(plan.spending)} of spending in {plan.year} can earn {dollars(plan.rewards)}"
    out.print(styled(headline, "bold green"))
    headers = ("Spending", "Card", "When", "Amount", "Rate", "Rewards")
    _print_table(headers, map(_share_row, plan.shares), figures=headers[3:])
    single = plan.best_single_card
    gain = f"{dollars(plan.gain_over_single_card)} more" if plan.gain_over_single_card else "no more"
    out.print(styled(f"That is {gain} than the best single card, {single.card_name} ({dollars(single.rewards)})."))
    if plan.fees:
        figures = ("Annual fee", "Rewards it adds")
        _print_table(("Card", *figures, "Verdict"), map(_fee_row, plan.fees), figures)
        net = dollars(plan.net)
        if plan.best_net != plan.net:
            net += f", or {dollars(plan.best_net)} without the cards that do not pay"
        out.print(f"After annual fees: {net}. Credits and perks are not counted.")
    print_warnings(plan.warnings)


def _share_row(share: Share) -> tuple[str, ...]:
    what = share.category
    if share.merchant:
        what += f" at {share.merchant}"
    if share.foreign:
        what += " abroad"
    card = share.card_name or "(no card is accepted)"
    return what, card, _when(share), dollars(share.amount), f"{number(share.earn_rate)}x", dollars(share.rewards)


def _when(share: Share) -> str:
    spans: list[Period] = []
    for part in share.when:
        follows = spans and spans[-1].end + ONE_DAY == part.first_day
        spans.append(Period(spans.pop().start if follows else part.first_day, part.last_day))
    text = ", ".join(f"{span.start:%b} {span.start.day}–{span.end:%b} {span.end.day}" for span in spans)
    text = "all year" if text == "Jan 1–Dec 31" else text
    if share.cap is None:
        return text
    text += f", within {round_dollars(share.cap)}"
    return f"{text} a {share.period}" if share.period else text


def _fee_row(fee: FeeVerdict) -> tuple[str, ...]:
    verdict = "pays for itself" if fee.pays_for_itself else "does not pay for itself"
    return fee.card_name, round_dollars(fee.annual_fee), dollars(fee.adds), verdict


def _print_table(headers: Sequence[str], rows: Iterable[Sequence[str]], figures: Sequence[str]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for header in headers:
        table.add_column(header, justify="right" if header in figures else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(styled, row))
    out.print(table)
