"""Publishing a tournament now, setting that up, and knowing when it is due again."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from middleground.app import worker
from middleground.app.odds import wait_for_odds
from middleground.app.publishing import tokens
from middleground.app.publishing.folder import folder_reader, write_folder
from middleground.app.publishing.histories import AnotherHistory
from middleground.app.publishing.notes import (
    SETUP,
    STATUS,
    Setup,
    Status,
    picture_is_awaited,
    posted_pictures,
    published_tournaments,
    required_setup,
    setup_of,
    status_of,
)
from middleground.app.publishing.post_links import picture_path, pictured
from middleground.app.publishing.repository import read_address, read_folder, read_repository, usual_address
from middleground.app.publishing.reuse import Reuse
from middleground.app.publishing.site import Read, Site, reuse_from
from middleground.app.stored import StoredTournament, load_row, now
from middleground.engine.errors import BadInput, Conflict, NotFound, Refusal, WrongPhase
from middleground.present.picture import png, ring_svg
from middleground.store import claims
from middleground.store.database import connected
from middleground.store.log import find
from middleground.store.models import TournamentRow
from middleground.store.sqlite_file import is_read_only

# GitHub Pages builds about ten times an hour. Changes use up to six of those, which leaves some for posts' pictures.
BUILDS_AN_HOUR = 10
PAUSE = timedelta(minutes=10)
WAIT_SECONDS = 120
CLAIM = "publishing"

Render = Callable[[StoredTournament, Reuse], Mapping[str, bytes]]


def to_folder(slug: str, folder: str, render: Render, replacing: str = "") -> Path:
    """Write the pages into a folder, and give the front page. Nothing is remembered.

    `replacing` is the fingerprint of a history that may be replaced.
    """
    path = connected().path
    read_only = path is not None and is_read_only(path)  # it can hold no claim, and has no newer state to lose
    with nullcontext() if read_only else _one_at_a_time():
        _, _, site = _make_site(slug, render, folder_reader(folder))
        return write_folder(replace(site, replacing=replacing), folder)


def set_up(
    slug: str,
    render: Render,
    repository: str,
    token: str = "",
    address: str | None = None,
    automatic: bool | None = None,
    git_folder: str | None = None,
) -> bool:
    """Publish to a repository, and remember it and any token given. None leaves a setting as it is.

    A failure remembers nothing, unless another history is there: what the organiser does about that needs the token.
    """
    if find(slug).practice:
        raise WrongPhase("A practice tournament is never published on the web. Its pages can be written to a folder.")
    typed = read_repository(repository)
    with _one_at_a_time():
        known = tokens.token_for(typed.url)
        given = tokens.checked(token or typed.password or ("" if known else typed.user))
        setup = setup_of(slug)
        if setup.repository != typed.url:
            setup = Setup(typed.url, usual_address(typed.url))
        if address is not None:
            setup = replace(setup, address=read_address(address) if address else usual_address(typed.url))
        if automatic is not None:
            setup = replace(setup, automatic=automatic)
        if git_folder is not None:
            setup = replace(setup, folder=read_folder(git_folder) if git_folder else "")
        if token and token in f"{setup.repository} {setup.address} {setup.folder}":
            raise BadInput("The token is part of an address, where others would see it. Take it out of there.")
        try:
            pushed = _push(slug, render, setup, given or known)
        except AnotherHistory as error:
            _remember(slug, setup, given)
            _note_failure(slug, error)
            raise
        _remember(slug, setup, given)
    return pushed


def publish(slug: str, render: Render, replacing: str = "") -> bool:
    """Publish to the repository that was set up. Gives whether anything had changed. A failure is noted, and raised."""
    with _one_at_a_time():
        return _publish(slug, render, replacing)


def publishing_job(render: Render) -> worker.Job:
    """Publishing in the background. `render` is passed in because the pages are the web app's, a layer above."""
    return worker.Job(CLAIM, partial(_publish, render=render), due_for_publishing, one_for_all=True)


def stop(slug: str) -> None:
    """Forget the repository, and its token unless another tournament uses it. What is published stays."""
    with _one_at_a_time():
        SETUP.put(slug, Setup())
        STATUS.put(slug, Status())
        tokens.forget_unused_tokens()


def is_behind(row: TournamentRow) -> bool:
    return status_of(row.slug).revision != row.revision.hex or picture_is_awaited(row.slug)


def due_for_publishing(pause: bool = True) -> list[str]:
    """The slugs that should be published in the background now, as far as each host's build rate allows.

    The `pause` gathers changes that come close together. A caller that won't look again soon goes without it.
    """
    published = published_tournaments()
    attempts: dict[str, list[datetime]] = defaultdict(list)  # by repository
    for row, setup in published:
        attempts[setup.repository] += status_of(row.slug).attempts
    return [row.slug for row, setup in published if _is_due(row, setup, attempts[setup.repository], pause)]


def _is_due(row: TournamentRow, setup: Setup, attempts: Sequence[datetime], pause: bool) -> bool:
    ages = [now() - at for at in attempts]
    if sum(age < timedelta(hours=1) for age in ages) >= BUILDS_AN_HOUR:
        return False
    failed, awaited = bool(status_of(row.slug).failure), picture_is_awaited(row.slug)
    if awaited and not failed:
        return True  # a post that has been copied links a picture that isn't there yet
    wanted = awaited or (setup.automatic and (is_behind(row) or failed))
    return wanted and not (pause and any(age < PAUSE for age in ages))


def _publish(slug: str, render: Render, replacing: str = "") -> bool:
    setup = required_setup(slug)
    try:
        return _push(slug, render, setup, tokens.token_for(setup.repository), replacing)
    except Exception as error:
        _note_failure(slug, error)
        raise


def _remember(slug: str, setup: Setup, token: str) -> None:
    SETUP.put(slug, setup)  # first, or a deletion meanwhile would find the new token unused
    if token:
        tokens.store_token(setup.repository, token)
    tokens.forget_unused_tokens()


def _note_failure(slug: str, error: Exception) -> None:
    cause = error.message if isinstance(error, Refusal) else "The pages could not be made."
    status = _attempted(slug)
    STATUS.put(slug, replace(status, failure=cause, parted=status.parted or isinstance(error, AnotherHistory)))


def _push(slug: str, render: Render, setup: Setup, token: str, replacing: str = "") -> bool:
    from middleground.app.publishing.git import Branch  # dulwich is slow to load

    branch = Branch(setup.repository, setup.folder_of(slug), token)
    posted = posted_pictures(slug)
    row, stored, site = _make_site(slug, render, branch.read)
    if setup.address:
        site = _with_pictures(site, stored, posted)
    pushed = branch.push(replace(site, replacing=replacing))
    status = _attempted(slug) if pushed else status_of(slug)
    STATUS.put(slug, Status(now(), row.revision.hex, posted, status.attempts))
    return pushed


def _make_site(slug: str, render: Render, published: Read) -> tuple[TournamentRow, StoredTournament, Site]:
    while True:
        wait_for_odds(slug)
        row = find(slug)
        stored = load_row(row).for_the_public()
        reuse = reuse_from(published)
        try:
            files = render(stored, reuse)
            return row, stored, Site(stored.log, files, reuse.stamps)
        except NotFound:  # odds are kept for one position only, so a change meanwhile takes their chart away
            if find(slug).revision == row.revision:
                raise


def _with_pictures(site: Site, stored: StoredTournament, posted: Sequence[int]) -> Site:
    """Those that posts link and, until the next time, that of this moment: a post copied now shows it at once."""

    def draw(path: str) -> bytes:
        return png(ring_svg(pictured(stored, path)))

    kept = frozenset(picture_path(stored, position) for position in posted)
    pictures = {path: partial(draw, path) for path in kept}
    return replace(
        site, pictures=pictures | {picture_path(stored, stored.position): lambda: site.files["map.png"]}, kept=kept
    )


def _attempted(slug: str) -> Status:
    status = status_of(slug)
    return replace(status, attempts=(*status.attempts, now())[-BUILDS_AN_HOUR:])


def _one_at_a_time() -> claims.Claim:
    """Wait for the claim that all tournaments share, or an older state could be pushed over a newer one."""
    claim = claims.take(CLAIM, WAIT_SECONDS)
    if claim is None:
        raise Conflict("Publishing is still going on. Try again in a minute.")
    return claim
