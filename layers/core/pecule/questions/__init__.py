"""French or English words become a typed query, which code runs. Nothing here knows a product."""
