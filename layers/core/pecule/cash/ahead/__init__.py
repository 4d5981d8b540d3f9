"""The weeks to come: the forecast, plans and what-ifs."""
