"""Commands whose parts don't go together. That needs no tournament, so the terminal can ask before it opens one."""

from middleground.engine.errors import WrongUsage
from middleground.engine.model.commands import Bombard, Correct, Ruling


def check_usage(command: object) -> None:
    """Refuse a command that makes none, or several, of the choices of which it needs one."""
    match command:
        case Bombard():
            if [command.target is not None, command.draw, command.waive].count(True) != 1:
                raise WrongUsage("Name a target, or draw one, or waive the bombardment.")
        case Correct():
            if [command.winner is not None, command.void, command.clear].count(True) != 1:
                raise WrongUsage("A correction names a winner, or voids the game, or clears its result.")
        case Ruling():
            amounts = [amount for amount in (command.give, command.take, command.return_with) if amount]
            if len(amounts) > 1 or any(amount < 0 for amount in amounts):
                raise WrongUsage("A ruling gives territories, or takes them, or returns a player.")
            if amounts and command.player is None:
                raise WrongUsage("Name the player whom the ruling is about.")
            if not amounts and command.player is not None:
                raise WrongUsage("Say how many territories the ruling gives or takes, or returns the player with.")
