"""The rules of the tournament as a small library. Everything not in `__all__` is internal.

A decision takes a tournament and gives events, or raises a `Refusal`. `apply` gives the tournament after them.
"""

from middleground.engine.decisions.adjudication import Adjudication, Bombardment, Case, adjudicate
from middleground.engine.decisions.bombardment import draw_target, name_target, waive_bombardment
from middleground.engine.decisions.correction import correct
from middleground.engine.decisions.creation import create
from middleground.engine.decisions.interventions import make_ruling, withdraw
from middleground.engine.decisions.replacement import replace_player
from middleground.engine.decisions.results import link, record, remake, void
from middleground.engine.decisions.rounds import close_round, open_round
from middleground.engine.decisions.seating import start, take_over
from middleground.engine.decisions.signup import sign_up
from middleground.engine.errors import AgainstRules, BadInput, BadRules, Conflict, NotFound, Refusal, WrongPhase
from middleground.engine.history.apply import apply
from middleground.engine.model.places import Standing, standings
from middleground.engine.model.player import Entrant
from middleground.engine.model.position import Position
from middleground.engine.model.progress import needed_games, silent_holders
from middleground.engine.model.rules import PRESETS, GameSettings, MapList, Rules
from middleground.engine.model.tournament import Tournament

__version__ = "1.2.0"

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
