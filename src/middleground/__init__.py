"""The rules of the tournament as a small library. Everything not in `__all__` is internal.

A decision takes a tournament and gives events, or raises a `Refusal`. `apply` gives the tournament after them.
"""

from middleground.engine.adjudication import Adjudication, Bombardment, Case, adjudicate
from middleground.engine.apply import apply
from middleground.engine.bombardment import draw_target, name_target, waive_bombardment
from middleground.engine.correction import correct
from middleground.engine.creation import create
from middleground.engine.dropouts import withdraw
from middleground.engine.errors import AgainstRules, BadInput, BadRules, Conflict, NotFound, Refusal, WrongPhase
from middleground.engine.places import Standing, standings
from middleground.engine.player import Entrant
from middleground.engine.position import Position
from middleground.engine.progress import needed_games, silent_holders
from middleground.engine.results import link, record, remake, void
from middleground.engine.rounds import close_round, open_round
from middleground.engine.rules import PRESETS, GameSettings, MapList, Rules
from middleground.engine.rulings import make_ruling
from middleground.engine.seating import replace_player, start, take_over
from middleground.engine.signup import sign_up
from middleground.engine.tournament import Tournament

__version__ = "1.0.0"

__all__ = [
    "PRESETS",
    "Adjudication",
    "AgainstRules",
    "BadInput",
    "BadRules",
    "Bombardment",
    "Case",
    "Conflict",
    "Entrant",
    "GameSettings",
    "MapList",
    "NotFound",
    "Position",
    "Refusal",
    "Rules",
    "Standing",
    "Tournament",
    "WrongPhase",
    "adjudicate",
    "apply",
    "close_round",
    "correct",
    "create",
    "draw_target",
    "link",
    "make_ruling",
    "name_target",
    "needed_games",
    "open_round",
    "record",
    "remake",
    "replace_player",
    "sign_up",
    "silent_holders",
    "standings",
    "start",
    "take_over",
    "void",
    "waive_bombardment",
    "withdraw",
]
