"""The doubt in one month's entries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from pecule.ledger.categories import BILLS, CASH
from pecule.ledger.categorising.groups import LikeRows, like_rows
from pecule.ledger.categorising.labels import MEANS
from pecule.ledger.counting.count import by_category
from pecule.ledger.doubt import MAX_QUESTIONS_TOLD, Doubt
from pecule.ledger.entries import Entry
from pecule.money import ZERO, format_money, rounded

# A move is bounded at its mean plus this many standard deviations: about nine times in ten.
DEVIATIONS = Decimal("1.3")

# The size of a group of like rows, which is right or wrong as one, and the chance that it is wrong.
Stake = tuple[Decimal, Decimal]


def doubt_of(entries: Iterable[Entry], currency: str = "EUR") -> Doubt | None:
    """None when no row of the month is doubtful."""
    doubtful = [entry for entry in entries if entry.is_doubtful and entry.amount]
    if not doubtful:
        return None
    groups = sorted(like_rows(doubtful), key=lambda group: (-group.total * group.last.risk, group.party))
    stakes: dict[str, list[Stake]] = defaultdict(list)
    for group in groups:
        for move in _moves(group.last):
            stakes[move].append((group.total, Decimal(group.last.risk) / 100))
    return Doubt.model_validate(
        {
            "amount": sum(abs(entry.amount) for entry in doubtful),
            "categories": by_category(entry for entry in doubtful if entry.amount < 0),
            "questions": [_without_name(group, currency) for group in groups[:MAX_QUESTIONS_TOLD]],
            **{move: _likely_bound(at_stake) for move, at_stake in stakes.items()},
        }
    )


def _moves(entry: Entry) -> Iterator[str]:
    """The fields of `Doubt` for the ways in which that row may be wrong."""
    if entry.amount > 0:
        yield "less_earned" if entry.bucket == "income" else "more_earned"
    elif entry.bucket == "core":
        yield "core_to_choice"
        if entry.wording.channel == "transfer" or entry.category is BILLS:
            yield "less_needed"
    elif entry.bucket == "choice":
        yield "choice_to_core"
        if entry.wording.channel == "transfer":
            yield "less_spent"
    else:
        yield "more_spent"


def _likely_bound(stakes: list[Stake]) -> Decimal:
    mean = sum((size * chance for size, chance in stakes), ZERO)
    variance = sum((size * size * chance * (1 - chance) for size, chance in stakes), ZERO)
    sizes = [size for size, _ in stakes]
    # A row is never half wrong, so the largest counts in full.
    bound = max(mean + DEVIATIONS * variance.sqrt(), *sizes)
    return rounded(min(bound, sum(sizes, ZERO)))


def _without_name(group: LikeRows, currency: str) -> str:
    entry, amount = group.last, format_money(group.total, currency)
    if entry.trade == "card_total":
        return f"{amount} de relevé de carte, sans le détail des achats"
    if entry.category is CASH:
        return f"{amount} retirés en espèces"
    if entry.amount > 0:
        return f"{amount} reçus d'un particulier" if entry.is_person else f"{amount} reçus d'un payeur non reconnu"
    if entry.is_person:
        return f"{amount} versés à un particulier"
    return (
        f"un {MEANS[entry.wording.channel]} de {amount}"
        if len(group.entries) == 1
        else f"{amount} payés à un même destinataire"
    )
