"""Commands that write for the forum: posts, messages and pictures."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from middleground import app
from middleground.cli.app import command
from middleground.cli.context import author, load
from middleground.cli.output import say
from middleground.cli.writing import Replace, write_output
from middleground.engine.errors import WrongPhase
from middleground.engine.model.commands import GoTo, MarkAsked, SetOptions
from middleground.present.agenda.thread import thread_address
from middleground.present.forum.emoji import emoji_warning

if TYPE_CHECKING:
    from middleground.app.stored import StoredTournament
    from middleground.present.forum.messages import Message

PANEL = "The forum"

Round = Annotated[int | None, typer.Option(metavar="N", help="An earlier round.")]
PostName = Literal[
    "first", "title", "opening", "signups", "pairings", "update", "results", "final", "target", "unjoined"
]


@command(PANEL, "post first")
def post(
    kind: Annotated[
        PostName | None,
        typer.Argument(
            metavar="KIND",
            help="The whole first post (first), title, opening, signups, pairings, update, results or final; "
            "or a private message: target or unjoined.",
        ),
    ] = None,
    player: Annotated[str | None, typer.Argument(metavar="PLAYER", help="For a private message.")] = None,
    round: Round = None,
    picture: Annotated[str | None, typer.Option(metavar="URL", help="An uploaded picture. It is remembered.")] = None,
    part: Annotated[int | None, typer.Option(metavar="N", min=1, help="One part of a post that was split.")] = None,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="Write it there, in UTF-8.")] = "-",
    yes: Replace = False,
) -> None:
    """Write BBCode to paste into the forum. The default is the current update."""
    from middleground.present.forum.posts import current_kind  # slow to load

    stored = load()
    if kind in ("target", "unjoined"):
        write_output(stored, output, _joined(_messages(stored, kind, player), "message", part), yes)
        if kind == "target":
            _mark_asked(stored, player, part)
        return
    if player is not None or (round is not None and kind not in (None, "results")):
        raise typer.BadParameter("PLAYER goes with target and unjoined, and --round with results.")
    if picture is not None:
        app.commands.execute(stored.slug, SetOptions(picture=picture), author())
    name = kind or (current_kind(stored.t) if round is None else "results")
    with_odds = app.tournaments.preferences.preferences(stored).odds_in_posts and stored.t.phase != "finished"
    if with_odds and name in ("first", "pairings", "update", "results"):
        app.odds.simulate_once(stored)
    parts = app.thread.posts.compose(stored, name, round=round)
    write_output(stored, output, _joined(parts, "post", part), yes)
    app.thread.pastes.mark_copied(stored, name, round=round, part=part, parts=len(parts))
    thread = thread_address(stored.log)
    if thread:
        say(f"Paste it into the thread: {thread}")
    if app.publishing.notes.picture_is_awaited(stored.slug):
        say("Unless the web app is running, publish the post's picture with: middleground publish")


def _mark_asked(stored: "StoredTournament", name: str | None, part: int | None) -> None:
    """Note that holders have been asked for their targets. Writing a message counts as sending it."""
    names = [name] if name else stored.t.names(app.site.chasing.target_messages(stored))
    if part is not None:
        names = [names[part - 1]]
    for each in names:
        app.commands.execute(stored.slug, MarkAsked(each), author())


def _messages(stored: "StoredTournament", kind: str, name: str | None) -> list[str]:
    """Give the texts of the private messages of this kind, and say where to send each."""
    messages = _for_targets(stored, name) if kind == "target" else _for_unjoined(stored, name)
    for message in messages:
        say(f"To send it to {', '.join(message.to)}, open: {message.address}")
    return [message.text for message in messages]


def _for_targets(stored: "StoredTournament", name: str | None) -> list["Message"]:
    player = None if name is None else stored.t.player(name).id
    messages = [message for to, message in app.site.chasing.target_messages(stored).items() if player in (None, to)]
    if not messages:
        raise WrongPhase(f"No target is awaited from {name}." if name else "No target is awaited.", GoTo("status"))
    return messages


def _for_unjoined(stored: "StoredTournament", name: str | None) -> list["Message"]:
    messages = list(app.site.chasing.unjoined_messages(stored, name).values())
    if not messages:
        whose = f" for {name}" if name else ""
        raise WrongPhase(f"No unjoined game is known{whose}.", GoTo("sync"))
    return messages


def _joined(parts: list[str], noun: str, only: int | None) -> bytes:
    """The text to write: `only` one of the parts, or all of them with a line between."""
    if only is not None and only > len(parts):
        raise typer.BadParameter(f"there {'is only 1 part' if len(parts) == 1 else f'are only {len(parts)} parts'}.")
    if only is None and len(parts) > 1:
        say(f"This is {len(parts)} {noun}s. Paste each by itself; --part N prints one.")
    chosen = parts if only is None else [parts[only - 1]]
    warning = emoji_warning("".join(chosen))
    if warning:
        say(f"Warning: {warning}")
    between = f"\n\n{'=' * 20} next {noun} {'=' * 20}\n\n"
    return f"{between.join(chosen)}\n".encode()


@command(PANEL, "map -o ring.png", name="map")
def draw_map(
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="Ends in .svg, .png or .gif.")],
    round: Round = None,
    chart: Annotated[bool, typer.Option("--chart", help="Territories by round, in place of the ring.")] = False,
    replay: Annotated[bool, typer.Option("--replay", help="The whole tournament as a GIF, a round a frame.")] = False,
    dark: Annotated[bool, typer.Option("--dark", help="On a dark ground.")] = False,
    yes: Replace = False,
) -> None:
    """Draw the map, its replay, or a chart of territories by round."""
    from middleground.present.picture import Theme, png, ring_svg, territories_svg
    from middleground.present.picture.scene_building import replay_scenes

    if replay and (chart or round is not None):
        raise typer.BadParameter("--replay shows every round's map, so it takes neither --chart nor --round.")
    if output != "-" and not output.lower().endswith(".gif" if replay else (".svg", ".png")):
        raise typer.BadParameter("the file's name must end in .svg or .png, or with --replay in .gif.")
    stored = load()
    t = stored.t
    theme: Theme = "dark" if dark else "light"
    if replay:
        from middleground.present.picture.replay import replay_gif  # Pillow is slow to load

        data = replay_gif(replay_scenes(t), theme)
    else:
        svg = territories_svg(t, theme) if chart else ring_svg(t, round, theme)
        data = png(svg) if output.lower().endswith(".png") else svg.encode()
    write_output(stored, output, data, yes)
