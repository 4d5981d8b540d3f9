from typing import Annotated

from pydantic import Field

from pecule.records import FrozenModel, Label
from pecule.statements.tables.dates import DateOrder

# A header name, or a number counted from 1.
ColumnName = Annotated[int, Field(ge=1)] | Label


class ReadOptions(FrozenModel):
    """What a user can say about a file when its content does not."""

    date_order: DateOrder | None = None
    date_column: ColumnName | None = None
    label_column: ColumnName | None = None
    amount_column: ColumnName | None = None
    debit_column: ColumnName | None = None
    credit_column: ColumnName | None = None

    def columns(self) -> dict[str, str]:
        """The columns that were named, by meaning."""
        given = self.model_dump(exclude={"date_order"}, exclude_none=True)
        return {option.removesuffix("_column"): str(name).strip() for option, name in given.items()}
