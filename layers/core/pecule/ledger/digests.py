"""Short names for content."""

from hashlib import sha256


def digest(*parts: object, length: int = 16) -> str:
    """`parts` must have a repr that depends on their value alone, so no sets."""
    return sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:length]
