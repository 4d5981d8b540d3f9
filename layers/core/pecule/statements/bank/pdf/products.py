"""One summary can list several products, such as an account and its savings pocket, whose rows follow in turn."""

from collections.abc import Sequence
from typing import NamedTuple

from pecule.statements.bank.pdf.headers import squeezed
from pecule.statements.bank.pdf.lines import PrintedLine, text_of_words
from pecule.statements.bank.pdf.sums import PrintedBalance, PrintedTotal


class PrintedProduct(NamedTuple):
    name: str
    opening: PrintedBalance
    totals: Sequence[PrintedTotal]
    closing: PrintedBalance
    # Whether it prints what is owed as positive, so that debits raise its balance. The two above are turned round.
    is_a_debt: bool


def product_on(line: PrintedLine, sides: Sequence[str]) -> PrintedProduct:
    """Four amounts in a row: the opening balance, the totals of the two `sides` and the closing balance."""
    first, *sums, last = line.figures
    opening, closing = first.size * (first.sign or 1), last.size * (last.sign or 1)
    sizes = {side: figure.size for side, figure in zip(sides, sums, strict=True)}
    is_a_debt = closing != opening and closing - opening == sizes["debit"] - sizes["credit"]
    if is_a_debt:
        opening, closing = -opening, -closing
    return PrintedProduct(
        text_of_words(line.words[: first.start]),
        PrintedBalance("opening", None, opening),
        [PrintedTotal(side, size, True) for side, size in sizes.items()],
        PrintedBalance("closing", None, closing),
        is_a_debt,
    )


def later_products(titles: Sequence[PrintedLine], totals: Sequence[PrintedTotal]) -> list[PrintedProduct]:
    """Those between the first, whose `totals` give the order of the columns, and the line that adds them up."""
    sides = [total.side for total in totals]
    if sorted(sides) != ["credit", "debit"]:
        return []
    products = [product_on(line, sides) for line in titles if len(line.figures) == 4]
    if not products or products[0].totals != totals:
        return []
    return [product for product in products[1:] if product.name and not squeezed(product.name).startswith("tota")]
