from tests.services.household.stores import either, local

__all__ = ["either", "local"]
