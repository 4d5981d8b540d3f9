"""The families of the tags that `terms.toml` gives to words."""

from pecule.questions.query import Measure

RATES: tuple[Measure, ...] = ("per_day", "per_week", "per_month", "per_year")
ORDERED: tuple[Measure, ...] = ("largest", "smallest", "last", "first", "rank")
FLOW_TAGS = {"out", "in", "net", "refunds", "paid"}
MEASURE_TAGS = {"count", "average", "share", "most", "least", "list", "last", "first", "when", "where", *RATES}
COMPARING_TAGS = {"versus", "compare", "trend", "usual"}
# They make a question by themselves.
ASKING_TAGS = {"by_category", "by_payee", "by_month", "by_week", "by_day", "by_weekday", "where"}
PLACES = {"second": 2, "third": 3}
