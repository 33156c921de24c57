"""The ways the site can fail us."""

from middleground.engine.errors import Refusal


class SiteError(Refusal):
    """The site gave no usable reply. That never means "no games"."""


class Interrupted(SiteError):
    """A failure that may pass, so that asking again is worth it."""

    pause: float = 0  # how many seconds the site asked us to wait


class TurnedAway(SiteError):
    """A refusal, or a web page in place of the reply, as a filter against programs gives. A browser may be let in."""


class InterruptedByPage(Interrupted, TurnedAway):
    """A web page with a status such as 503. It may pass, or it may be a filter's challenge."""


class FaultyXml(SiteError):
    """A whole reply that is not proper XML. Asking again would bring the same one."""


class NoSuchPlayer(SiteError):
    """The site turned down a look-up for a name or an id that it doesn't know."""
