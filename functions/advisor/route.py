"""A route: what it takes and gives. Requests are matched to it, and the OpenAPI description made from it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from pydantic import BaseModel

from pecule.records import RecordT, parse
from pecule.services.wiring import Wiring


class Call(NamedTuple):
    wiring: Wiring
    raw_body: bytes
    path: Mapping[str, str]
    query: Mapping[str, str]

    def body(self, record: type[RecordT]) -> RecordT:
        return parse(record, self.raw_body)

    def options(self, record: type[RecordT]) -> RecordT:
        return parse(record, self.query)

    def place(self, record: type[RecordT]) -> RecordT:
        return parse(record, self.path)


class TextAnswer(NamedTuple):
    """An answer that is not JSON, such as CSV. The route's `text_type` says what it is."""

    text: str


class Route(NamedTuple):
    method: str
    # With `{name}` for each field of `place`.
    path: str
    summary: str
    run: Callable[[Call], BaseModel | TextAnswer]
    # None for a route that answers only text.
    answer: type[BaseModel] | None
    # `bytes` stands for a file.
    body: type[BaseModel] | type[bytes] | None = None
    body_required: bool = True
    options: type[BaseModel] | None = None
    place: type[BaseModel] | None = None
    # Offered by a deployed stack only when it was given an Ollama.
    needs_local_model: bool = False
    # The media type of a `TextAnswer`, such as `text/csv`.
    text_type: str | None = None

    def place_in(self, segments: list[str]) -> dict[str, str] | None:
        """None if the segments are not this route's path."""
        patterns = self.path.split("/")
        if len(patterns) != len(segments):
            return None
        place = {}
        for pattern, segment in zip(patterns, segments, strict=True):
            if pattern.startswith("{") and segment:
                place[pattern.strip("{}")] = segment
            elif pattern != segment:
                return None
        return place
