"""The rules clause by clause: the format as published, and our rulings where it is silent."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Clause:
    words: str  # what players are shown in place of its code
    text: str  # with the published figures, which a tournament's settings may change


PUBLISHED_HEADING = "The published rules"
RULINGS_HEADING = "Our rulings, where the published rules are silent"

PUBLISHED: Mapping[str, Clause] = {
    "F1": Clause("who may enter", "To enter, you need premium membership and a score of 1600 or more."),
    "F2": Clause(
        "the ring",
        "Everyone begins with 4 territories. The players are shuffled once into a ring, and the two beside you are "
        "your neighbours.",
    ),
    "F3": Clause(
        "borders",
        "Each round you play a set of three 1v1 games against each neighbour. Win two, and you take one of their "
        "territories.",
    ),
    "F4": Clause("the middle", "Each round everyone still in plays one freestyle game. Its winner holds the middle."),
    "F5": Clause(
        "bombardment",
        "In the next round the holder names a target and plays one 1v1 game against them. A win destroys one of the "
        "target's territories, which nobody receives. A loss costs nothing.",
    ),
    "F6": Clause(
        "games run side by side", "The bombardment and the new middle game are played together, and neither waits."
    ),
    "F7": Clause("the end-of-round loss", "When a round ends, everyone loses a territory. With none, you are out."),
    "F8": Clause(
        "the middle keeps you in",
        "Whoever has just won the middle stays in with no territory, for as long as they keep winning it.",
    ),
    "F9": Clause(
        "the ring closes", "When a player is out or drops out, their neighbours meet. So no reserves are needed."
    ),
    "F10": Clause(
        "the last two",
        "The last two players share two borders. Two sets, the middle game and the bombardment make 8 games a round.",
    ),
    "F11": Clause(
        "a split middle",
        "With more than 12 players in, two groups play for a middle each. Both winners bombard, and may aim at anyone "
        "in either group.",
    ),
    "F12": Clause(
        "a won set always pays",
        "If you have one territory and lose both sets, each neighbour still gains one. The second is created.",
    ),
    "F13": Clause(
        "how to win",
        "The last survivor wins. Failing that, the most territories after round 8 wins, the middle counting as one.",
    ),
    "F14": Clause(
        "the tie-break",
        "Two who tie at the top play a set of three. Three or more play one game together. Both have the 1v1 settings.",
    ),
    "F15": Clause(
        "everyone out at once",
        "If the end-of-round loss puts out all who are left, the same count and tie-break apply.",
    ),
}

RULINGS: Mapping[str, Clause] = {
    "R1": Clause(
        "a round is counted at its close",
        "Sets won and lost and hits taken are added up together when the round closes, and the end-of-round loss "
        "follows. No count goes below 0, and nobody is out in mid-round.",
    ),
    "R2": Clause(
        "a holder with no territory",
        "A holder with no territory keeps their seat and plays both borders. Beating them still earns a territory. "
        "A setting can have them sit the borders out.",
    ),
    "R3": Clause(
        "the middle lasts one round",
        "The middle can't be taken or bombarded. The final count follows the last end-of-round loss, with one more for "
        "a middle won in that round, which brings no bombardment.",
    ),
    "R4": Clause(
        "middle groups",
        "Groups are drawn afresh from those in when the round opens: as few as keep each to 12, and as even as can be. "
        "Each game's map is drawn from the list for its size.",
    ),
    "R5": Clause(
        "naming a target",
        "A holder may aim at anyone else still in, once the round has closed, and may change their mind until the game "
        "has a number or a result. Holders may share a target or aim at each other. An only target is named for them. "
        "If they never answer, a target is drawn or the bombardment is waived, as the settings say.",
    ),
    "R6": Clause(
        "a set decided early",
        "A set is over once its remaining games can't change who has more wins. Those games hold nothing up.",
    ),
    "R7": Clause(
        "void games",
        "A void game has no winner. Its set goes to whoever has more wins, and moves nothing if level. A void "
        "bombardment misses, a void middle has no holder, and a tie-break with no winner is played again.",
    ),
    "R8": Clause(
        "dropping out",
        "Between rounds, a drop-out leaves at once. In a round their finished games stand, they forfeit their other "
        "1v1 games, and the ring closes when the round does. Their territories vanish. They can't be made a target, "
        "hold the middle or win: if they win a middle game, nobody holds that middle.",
    ),
    "R9": Clause(
        "left alone by drop-outs",
        "If drop-outs leave one player, that player wins. If they leave nobody, the tournament is abandoned.",
    ),
    "R10": Clause(
        "a holder outlasts the rest",
        "When everyone runs out of territories, a sole holder wins, and several holders play on. Only with no holder "
        "does it go to whoever had the most before the end-of-round loss.",
    ),
    "R11": Clause(
        "playing a tie-break",
        "A tie-break keeps the form it opened with, and its set is always three games. More than 12 play heats first. "
        "A drop-out leaves it. If all the tied players leave, the other survivors are counted again.",
    ),
    "R12": Clause(
        "places",
        "First the winner, then the rest of the tie-break, then the other survivors by their count, then everyone "
        "else by how long they lasted, drop-outs last within a round. Equals share a place.",
    ),
    "R13": Clause(
        "checking the entry rule",
        "The entry rule is checked only up to the start. A pass that the site confirmed stands if your score falls "
        "later; a claimed score is judged again when it is corrected. The organiser may waive it, giving a reason.",
    ),
    "R14": Clause(
        "not joining a game",
        "If you don't join a 1v1 game in time you forfeit it, but stay in. A game of several players "
        "that hasn't begun is made again without you, on the same map. If one player is left, they win it.",
    ),
    "R15": Clause("giving up a seat", "In round 1, a newcomer may take the seat of a player who has begun no game."),
    "R16": Clause(
        "which game is which",
        "A game on the site counts by itself only if its tournament, label, players and settings fit one match, and it "
        "didn't end before its round opened. Otherwise the organiser decides. The order of the site's game numbers is "
        "proposed (first set, second set, bombardment), and the log says when it was not followed.",
    ),
    "R17": Clause(
        "taking over",
        "A tournament taken over from a position starts at the round that it names, with two or more players. Only a "
        "holder may have no territory, and round 1 has no holders.",
    ),
    "R18": Clause(
        "teams",
        "A team has one seat, and counts as one player. Every member must meet the entry rule, and nobody is in two "
        "teams.",
    ),
    "R19": Clause(
        "team games",
        "A game seats every member. A middle group holds as many teams as fit its seats, and its map is drawn for that "
        "number of seats.",
    ),
    "R20": Clause(
        "a missing team-mate",
        "A team forfeits a game that any member fails to join. For games not yet begun, a member may be replaced by "
        "someone eligible who has been in no other team.",
    ),
    "R21": Clause(
        "a pool of maps",
        "With a pool, each 1v1 game's map is drawn from the seed. A set repeats no map until the pool is used up, and "
        "a remade game keeps its map.",
    ),
    "R22": Clause(
        "polymorphic games",
        "Polymorphic settings apply to borders, bombardments and a tie-break of two. Larger games are standard, and "
        "teams can't play polymorphic.",
    ),
    "R23": Clause(
        "a second invitation",
        "Before a forfeit is proposed, the player gets a second invitation and 24 hours to take it up. The organiser "
        "may give a player more time, which goes on the public record.",
    ),
    "R24": Clause(
        "an early target",
        "Whoever wins a middle may give their target at once. It stays private until the round closes, and then "
        "counts as named if that player is still in.",
    ),
}

CLAUSES: Mapping[str, Clause] = {**PUBLISHED, **RULINGS}
