"""Taking details away from an entrant: another account's figures, or a waiver (R13)."""

from middleground.engine.decisions import signup
from middleground.engine.errors import AgainstRules
from middleground.engine.history.apply import Decision
from middleground.engine.model.events import Checked, Events, Listed, Waived
from middleground.engine.model.player import Member, eligibility
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import name_key


def after_rename(t: Tournament, was: Member) -> Events:
    """Forget what was known or claimed of an account, if the organiser has just given `was` another's name.

    It stays with a name that the site didn't know, which is being put right. So does a seated member's pass.
    """
    now = t.players[was.player].member(was.number)
    if was.is_misspelt or was.player in t.seats or name_key(now.name) == name_key(was.name):
        return ()
    decision = Decision(t)
    if (was.score, was.premium, was.site_id) != (None, None, None):
        decision.add(Checked(was.player, None, None, None, passed=False, member=was.number))
    if was.waiver:
        decision.add(Waived(was.player, "", was.number))
    return decision.events


def withdraw_waiver(t: Tournament, member: Member) -> Events:
    """Take a waiver away. Someone who was entered only because of it is left out."""
    if not member.waiver:
        return ()
    if member.player in t.seats:
        raise AgainstRules(f"{member.name} was seated with this waiver, so it stays on the record (R13).")
    decision = Decision(t, Waived(member.player, "", member.number))
    player = decision.t.players[member.player]
    if player.listing == "entered" and eligibility(t.rules, player) == "fails":
        decision.add(Listed(player.id, "left_out"))
        signup.admit_waiting(decision)
    return decision.events
