"""What a household is told about its accounts, where its files could not settle something."""

from collections.abc import Iterator

from pecule.budget.ledger_warnings import NAMED_AT_MOST, warnings_on
from pecule.ledger.accounts import Account
from pecule.ledger.keeping.reading import Ledger
from pecule.money import format_money
from pecule.narration.language import FRENCH
from pecule.periods import french_date


def all_cautions(ledger: Ledger) -> list[str]:
    return [caution for account in ledger.accounts for caution in cautions_on(account, ledger)]


def cautions_on(account: Account, ledger: Ledger) -> list[str]:
    found = (*_on_crossing(account, ledger), *_on_mix(account), *_on_disputes(account, ledger))
    return [*warnings_on(account, ledger), *(FRENCH.typeset(f"Compte « {account.name} » : {one}") for one in found)]


def _on_crossing(account: Account, ledger: Ledger) -> Iterator[str]:
    if account.crossing is None:
        return
    other = next(one for one in ledger.accounts if account.crossing.other in one.sources)
    days = [period.in_french for period in account.crossing.days[-NAMED_AT_MOST:]]
    if len(account.crossing.days) > NAMED_AT_MOST:
        days.append("plus tôt encore")
    yield (
        f"rien ne prouve que les opérations {FRENCH.enumerate(days)} sont les siennes, et non celles de "
        f"« {other.name} ». Pour trancher, importez de nouveau ces relevés en nommant leur compte, "
        "ou un export plus long de chaque compte."
    )


def _on_mix(account: Account) -> Iterator[str]:
    if account.mixed:
        yield (
            f"deux de ses relevés n'ont pas les mêmes opérations {account.mixed.in_french}. "
            "Si l'un est celui d'un autre compte, annulez son import et refaites-le sous le bon nom."
        )


def _on_disputes(account: Account, ledger: Ledger) -> Iterator[str]:
    quarters = ledger.counted.quarters.values()
    rows = [row for quarter in quarters for row in quarter.summary.disputed.get(account.key, ())]
    for row in rows[-NAMED_AT_MOST:]:
        amount = format_money(abs(row.amount), ledger.counted.currency)
        yield (
            f"l'opération « {row.label} » du {french_date(row.date)} ({amount}) est comptée, mais un autre relevé "
            f"de ces jours ne l'a pas. Si elle a été annulée, classez-la en « Virements internes » "
            f"(`pecule correct {row.id} excluded --only`)."
        )
