"""Whose chips a table plays for. The rest of the rules ask here, and never look at the settings."""

from games.contract import Refusal

from ..settings import Settings
from .commands import Context


class Stakes:
    """Practice: chips are free to anyone, and are gone when their player stands up."""

    variant = "practice"
    # Whether the chips are the players' own. Hands then count in the statistics, and nobody is
    # dealt in on harsher terms than they sat down to.
    count = False

    def account(self, context: Context) -> int | None:
        """Whose balance the sender's chips come from and go back to. It may refuse them a seat."""
        return None

    def check_chips(self, chips: int, account: int | None, context: Context) -> None:
        """Refuse chips that the sender may not bring to the table."""


class Bank(Stakes):
    """Chips come from a player's balance on the site."""

    variant = "table"
    count = True

    def account(self, context: Context) -> int:
        if context.account is None:
            raise Refusal("forbidden", "account_required")
        return context.account

    def check_chips(self, chips: int, account: int | None, context: Context) -> None:
        assert account is not None
        if chips > (balance := context.services.balance(account)):
            raise Refusal("insufficient_balance", balance=balance)


def stakes_of(settings: Settings) -> Stakes:
    return Stakes() if settings.practice else Bank()
