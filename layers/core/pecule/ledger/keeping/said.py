"""What a household said about its rows and accounts. It is kept apart from them, so that it survives any import."""

import datetime as dt
from dataclasses import dataclass, field, replace
from typing import Self

from pecule.ledger.corrections import Correction
from pecule.ledger.transactions import AccountKind
from pecule.records import Amount, FrozenModel, Label


@dataclass(frozen=True, slots=True)
class AccountChoice:
    # One of the account's sources.
    source: str
    # Every name that the household gave it, the present one last: `--account` knows them all.
    names: tuple[str, ...] = ()
    kind: AccountKind | None = None
    closed: bool = False


class SplitPart(FrozenModel):
    amount: Amount
    # As on the right of a rule.
    category: Label


class Split(FrozenModel):
    id: str
    # The ids that the row is known by.
    rows: list[str]
    date: dt.date
    label: str
    # Signed like the row, and adding up to it.
    parts: list[SplitPart]


@dataclass(frozen=True, slots=True)
class Said:
    # Oldest first.
    corrections: tuple[Correction, ...] = ()
    splits: tuple[Split, ...] = ()
    # The lines of a rules file.
    rules: tuple[str, ...] = ()
    # The rules last read from each file, by its name.
    rule_files: dict[str, tuple[str, ...]] = field(default_factory=dict)
    accounts: tuple[AccountChoice, ...] = ()

    def with_rules_file(self, name: str, lines: tuple[str, ...]) -> Self:
        """Follows what changed in the file, and leaves alone the rules added or removed elsewhere."""
        before = self.rule_files.get(name, ())
        if lines == before:
            return self
        removed_here = set(before) - set(self.rules)
        from_file = {*before, *lines}
        own = [line for line in self.rules if line not in from_file]
        followed = [line for line in lines if line not in removed_here]
        return replace(self, rules=(*own, *followed), rule_files={**self.rule_files, name: lines})
