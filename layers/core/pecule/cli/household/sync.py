"""`pecule sync`."""

import typer

app = typer.Typer()
