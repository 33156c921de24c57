"""How to check each kind of draw by hand, as the published rules give it."""

from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words
from middleground.present.forum.seeds import changed_by_a_post
from middleground.present.views.teams import noun


def recipe(t: Tournament) -> list[str]:
    if not t.seats:
        return [
            "Seats, middle groups, maps, heats and any drawn target come from a public seed, announced when the ring "
            "is seated."
        ]
    who = noun(t.rules)
    # A plain name, since a post may have to alter the signs in another, which would change its hash.
    name = min((t.remembered.seated_as[player] for player in t.seats), key=_has_signs)
    purpose, round = ("seat", 0) if t.order == "drawn" else ("middle", t.first_round)
    points = [
        f"Every draw comes from the seed {t.seed}",
        "To check one, take the SHA-256 hash of seed|purpose|round|name for each name in it, and sort from low to "
        f"high. For {name} one such text is {t.seed}|{purpose}|{round}|{name}",
        *_spellings(t),
        "The ring: the purpose is seat and the round is 0." if t.order == "drawn" else "The seats were not drawn.",
        f"Middle groups: the purpose is middle, for each {who} who is in as the round opens. The groups are filled in "
        "that order, the larger first.",
        "A middle game's map: the purpose is map-1 for the first group, map-2 for the second and so on, for each map "
        "that is listed for its size. The lowest is played.",
        "A drawn target: the purpose is target- and the holder's name, the round is the bombardment's, and every other "
        f"{who} who is in at the time takes part. The lowest is the target.",
        "Heats: the purpose is heat-1, or heat-2 at the tie-break's second stage and so on, and the round is the last "
        f"one played. Each tied {who} takes part, and the heats are filled like middle groups.",
    ]
    pool = t.rules.one_v_one_maps
    if pool:
        label, title = f"R{t.first_round}-B1", min(pool, key=_has_signs)
        points.append(
            "For a match's maps, the purpose is map- and its label, with each map of the pool as the name. Its games "
            f"take the maps from low to high, and begin again when they run out. For {title} in {label} the text is "
            f"{t.seed}|map-{label}|{t.first_round}|{title}"
        )
    return points


def _spellings(t: Tournament) -> list[str]:
    """Say where a text that is hashed differs from the names that a reader sees."""
    seated_as = t.remembered.seated_as
    points = [f"A {noun(t.rules)}'s name is the one that they were seated with."]
    if t.rules.team_size > 1:
        points = ["A team's name is the one it was seated with. If it had none, that is its members', joined by &."]
    for player in t.players.values():
        if player.id in seated_as and player.listing == "replaced":
            points.append(
                f"{seated_as[player.id]} was replaced. The newcomer took their place in the draws made until then."
            )
        elif player.id in t.seats and seated_as[player.id] != player.name:
            points.append(f"For {player.name}, use {seated_as[player.id]}")
    maps = [*t.rules.one_v_one_maps]
    for size in range(2, t.rules.middle_seats + 1):
        maps += t.rules.maps_for(size)
    texts = dict.fromkeys([t.seed, *(seated_as[player] for player in t.seats), *maps])
    altered = [text for text in texts if changed_by_a_post(text)]
    if altered:
        points.append(
            f"Don't copy these from a post, which may alter their signs: {join_words(altered, most=6)}. Type them, "
            "with ordinary square brackets where you see wide ones, or copy them from the tournament's Draws page."
        )
    return points


def _has_signs(name: str) -> bool:
    return not name.replace(" ", "").isalnum()
