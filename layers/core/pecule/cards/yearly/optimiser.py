"""Places amounts in pots of limited room for the greatest gain: the transportation problem, solved exactly.

Amounts are added one at a time, each along the best chain of moves (successive longest paths),
so the placement is the best possible after every step.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Generic, TypeVar

Pot = TypeVar("Pot", bound=Hashable)

UNLIMITED = Decimal("Infinity")


class Placement(Generic[Pot]):
    def __init__(
        self, amounts: Sequence[Decimal], gains: Sequence[Mapping[Pot, Decimal]], room: Mapping[Pot, Decimal]
    ) -> None:
        """`gains[i]` is what a unit of `amounts[i]` earns in each pot open to it, one of them without a limit."""
        self._gains = gains
        self._room = dict(room)
        # For each pot, how much of each amount it holds.
        self.held: dict[Pot, dict[int, Decimal]] = defaultdict(dict)
        for source, amount in enumerate(amounts):
            while amount:
                amount -= self._push(self._best_chain(source), amount)

    @property
    def gain(self) -> Decimal:
        parts = (
            amount * self._gains[source][pot] for pot, held in self.held.items() for source, amount in held.items()
        )
        return sum(parts, Decimal(0))

    def _best_chain(self, start: int) -> list[tuple[int, Pot]]:
        """Each source enters a pot, and if that is full, the next source leaves it. The last pot has room."""
        best: dict[Pot, Decimal] = {}
        entered_by: dict[Pot, int] = {}
        reached, left_from = {start: Decimal(0)}, dict[int, Pot]()
        queue = deque([start])
        while queue:
            source = queue.popleft()
            for pot, gain in self._gains[source].items():
                if (total := reached[source] + gain) <= best.get(pot, -UNLIMITED):
                    continue
                best[pot], entered_by[pot] = total, source
                for displaced in () if self._room_in(pot) else self.held[pot]:
                    if (rest := total - self._gains[displaced][pot]) > reached.get(displaced, -UNLIMITED):
                        reached[displaced], left_from[displaced] = rest, pot
                        queue.append(displaced)
        last = max(filter(self._room_in, best), key=best.__getitem__)
        chain = [(entered_by[last], last)]
        while chain[-1][0] != start:
            pot = left_from[chain[-1][0]]
            chain.append((entered_by[pot], pot))
        return chain[::-1]

    def _push(self, chain: list[tuple[int, Pot]], amount: Decimal) -> Decimal:
        last = chain[-1][1]
        leaving = [(source, pot) for (_, pot), (source, _) in pairwise(chain)]
        moved = min(amount, self._room_in(last), *(self.held[pot][source] for source, pot in leaving))
        for source, pot in chain:
            self.held[pot][source] = self.held[pot].get(source, 0) + moved
        for source, pot in leaving:
            self.held[pot][source] -= moved
            if not self.held[pot][source]:
                del self.held[pot][source]
        self._room[last] = self._room_in(last) - moved
        return moved

    def _room_in(self, pot: Pot) -> Decimal:
        return self._room.get(pot, UNLIMITED)
