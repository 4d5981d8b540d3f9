"""`pecule review`."""

import typer

app = typer.Typer()
