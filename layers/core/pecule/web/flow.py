"""Lays out where the money went: income on the left, then the buckets, then the categories.

Heights are pixels, so that every label has room. Widths are percentages.
"""

from dataclasses import dataclass
from decimal import Decimal

from pecule.money import ZERO
from pecule.services.household.history import History

NAMED_PER_BUCKET = 5
# The thickness of all the money together.
THICKNESS = 300
LABEL_HEIGHT = 36
GAP = 8
NODE_WIDTH = 4
LEFT, MIDDLE, RIGHT = 0, 46, 100 - NODE_WIDTH


@dataclass(frozen=True, slots=True)
class Node:
    tint: str
    x: int
    top: float
    height: float


@dataclass(frozen=True, slots=True)
class Ribbon:
    tint: str
    path: str


@dataclass(frozen=True, slots=True)
class Outlet:
    name: str
    amount: Decimal
    is_category: bool = False
    middle: float = 0


class FlowChart:
    node_width = NODE_WIDTH

    def __init__(self, history: History) -> None:
        self.nodes: list[Node] = []
        self.ribbons: list[Ribbon] = []
        self.ends: list[Outlet] = []
        outlets = {"core": _outlets(history, "core"), "choice": _outlets(history, "choice")}
        if history.left > 0:
            outlets["compound"] = [Outlet("Épargné ou resté", history.left)]
        self._whole = sum((outlet.amount for group in outlets.values() for outlet in group), ZERO)
        self.height = sum(self._room(outlet) for group in outlets.values() for outlet in group)
        if not self._whole:
            return
        source = (self.height - THICKNESS) / 2
        self._add_sources(source, max(ZERO, -history.left))
        top = 0.0
        for bucket, group in outlets.items():
            if group:
                source, top = self._add_bucket(bucket, group, source, top)

    def _add_sources(self, top: float, deficit: Decimal) -> None:
        missing = min(self._thickness(deficit), THICKNESS)
        self.nodes.append(Node("income", LEFT, top, THICKNESS - missing))
        if missing:
            self.nodes.append(Node("short", LEFT, top + THICKNESS - missing, missing))

    def _add_bucket(self, bucket: str, outlets: list[Outlet], source: float, top: float) -> tuple[float, float]:
        """Gives where the next bucket starts, on the left and on the right."""
        thickness = sum(self._thickness(outlet.amount) for outlet in outlets)
        facing_outlets = top + (sum(map(self._room, outlets)) - thickness) / 2
        middle = (source + facing_outlets) / 2
        self.nodes.append(Node(bucket, MIDDLE, round(middle, 1), round(thickness, 1)))
        self.ribbons.append(Ribbon(bucket, _ribbon(LEFT, source, MIDDLE, middle, thickness)))
        for outlet in outlets:
            own = self._thickness(outlet.amount)
            start = top + (self._room(outlet) - own) / 2
            self.nodes.append(Node(bucket, RIGHT, round(start, 1), max(own, 1)))
            self.ribbons.append(Ribbon(bucket, _ribbon(MIDDLE, middle, RIGHT, start, own)))
            self.ends.append(Outlet(outlet.name, outlet.amount, outlet.is_category, round(start + own / 2, 1)))
            middle += own
            top += self._room(outlet)
        return source + thickness, top

    def _thickness(self, amount: Decimal) -> float:
        return round(float(amount * THICKNESS / self._whole), 1)

    def _room(self, outlet: Outlet) -> int:
        return max(LABEL_HEIGHT, round(self._thickness(outlet.amount)) + GAP)


def _outlets(history: History, bucket: str) -> list[Outlet]:
    """The largest categories, then the rest, so that they add up to the bucket whatever was refunded."""
    total = history.core if bucket == "core" else history.choice
    outlets: list[Outlet] = []
    rest = total
    for line in history.categories:
        if line.bucket == bucket and 0 < line.total <= rest and len(outlets) < NAMED_PER_BUCKET:
            outlets.append(Outlet(line.name, line.total, is_category=True))
            rest -= line.total
    if rest > 0:
        outlets.append(Outlet("Autres nécessités" if bucket == "core" else "Autres envies", rest))
    return outlets


def _ribbon(from_x: int, from_y: float, to_x: int, to_y: float, thickness: float) -> str:
    start = from_x + NODE_WIDTH
    bend = (start + to_x) / 2
    from_bottom, to_bottom = from_y + thickness, to_y + thickness
    return (
        f"M{start},{from_y:.1f} C{bend},{from_y:.1f} {bend},{to_y:.1f} {to_x},{to_y:.1f} V{to_bottom:.1f} "
        f"C{bend},{to_bottom:.1f} {bend},{from_bottom:.1f} {start},{from_bottom:.1f} Z"
    )
