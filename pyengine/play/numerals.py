"""Numbers as players read them."""


def count(number: int, noun: str) -> str:
    """`count(2, "card")` is "2 cards"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def signed(number: int) -> str:
    """With a true minus sign."""
    return f"{number:+}".replace("-", "−")
