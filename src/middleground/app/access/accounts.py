"""The owner, the organisers they invite, and who may change which tournament."""

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet

from middleground.app.access import tokens
from middleground.app.tournaments.catalogue import summaries
from middleground.engine.errors import AgainstRules, Conflict, NotFound
from middleground.engine.text import clean_name, name_key, quoted
from middleground.store.database import exclusively
from middleground.store.models import Token, TournamentRow


def owner() -> User:
    """The owner's account. It is made on first use, with no password: they sign in by a link until they choose one."""
    with exclusively("accounts"):
        return User.objects.filter(is_superuser=True).first() or User.objects.create_superuser("organiser")


def account(name: str) -> User:
    user = find_account(name)
    if user:
        return user
    raise NotFound(f"There is no organiser called {quoted(name)}. The owner invites organisers by link.")


def open_account(name: str) -> User:
    user = account(name)
    if not user.is_active:
        raise AgainstRules(f"{user.username}'s account is closed. The owner can reopen it, under Server.")
    return user


def find_account(name: str) -> User | None:
    key = name_key(name)
    return next((user for user in User.objects.all() if name_key(user.username) == key), None)


def join(invitation: Token, name: str, password: str) -> User:
    user = User()
    user.set_password(password)  # slow on purpose, so not under the lock
    with exclusively("accounts"):
        user.username = _free_name(name, user)
        if not tokens.use_up(invitation):
            raise Conflict("This invitation has already been used.")
        user.save()
    return user


def rename_account(user: User, name: str) -> None:
    with exclusively("accounts"):
        user.username = _free_name(name, user)
        user.save(update_fields=["username"])


def change_password(user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    tokens.revoke("signin", None, user=user)


def set_active(user: User, active: bool) -> None:
    """Close or reopen an account. No session, link or token from before works afterwards."""
    if user.is_superuser:
        raise AgainstRules("The owner's account can't be closed.")
    if user.is_active == active:
        return
    with exclusively("accounts"):
        for row in run_by(user):
            tokens.revoke("player", row)  # they may have seen these
        Token.objects.filter(user=user).delete()
        for session in Session.objects.all():
            if session.get_decoded().get(SESSION_KEY) == str(user.pk):
                session.delete()
        user.is_active = active
        user.save(update_fields=["is_active"])


def run_by(user: User) -> QuerySet[TournamentRow]:
    """The tournaments that they may change. For the owner that is all, so that nobody can lock them out."""
    return summaries() if user.is_superuser else organised_by(user)


def organised_by(user: User) -> QuerySet[TournamentRow]:
    """Their own tournaments. One with no active organiser, such as one made in the terminal, is the owner's."""
    if not user.is_active:
        return summaries().none()
    links = TournamentRow.organisers.through.objects
    own = Q(pk__in=links.filter(user=user).values("tournamentrow"))
    looked_after = Q(pk__in=links.filter(user__is_active=True).values("tournamentrow"))
    return summaries().filter(own | ~looked_after if user.is_superuser else own)


def add_organiser(row: TournamentRow, by: User, name: str) -> User:
    user = open_account(name)
    if not row.organisers.filter(is_active=True).exists():  # it was the owner's by default, and stays theirs
        row.organisers.add(by)
    row.organisers.add(user)
    return user


def removable_organiser(row: TournamentRow, name: str) -> User:
    user = account(name)
    if not row.organisers.filter(pk=user.pk).exists():
        raise NotFound(f"{user.username} is not an organiser of this tournament.")
    if user.is_active and not row.organisers.filter(is_active=True).exclude(pk=user.pk).exists():
        raise AgainstRules("A tournament needs an organiser. Add another one first.")
    return user


def loses_access(user: User) -> bool:
    """Whether removal shuts them out. The owner can always get in, and a closed account is shut out already."""
    return user.is_active and not user.is_superuser


def remove_organiser(row: TournamentRow, name: str) -> User:
    with exclusively("accounts"):
        user = removable_organiser(row, name)
        row.organisers.remove(user)
        if loses_access(user):
            tokens.revoke("api", row, user=user)
            tokens.revoke("player", row)  # they may have seen these
    return user


def _free_name(name: str, user: User) -> str:
    name = clean_name(name)
    if "(by " in name_key(name):  # the log marks a player's link and the API in this way
        raise AgainstRules("A name can't have “(by ” in it.")
    other = find_account(name)
    if other and other.pk != user.pk:
        raise Conflict(f"The name {other.username} is taken.")
    return name
