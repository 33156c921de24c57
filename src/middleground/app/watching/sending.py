"""Sending through Apprise. Its own messages quote the address, so none of them is passed on."""

import logging
import re
from typing import TYPE_CHECKING

from middleground.app.watching.addresses import Address
from middleground.engine.errors import BadInput, Refusal
from middleground.present.agenda.announcing import Notification

if TYPE_CHECKING:
    from apprise import Apprise

LONGEST_ADDRESS = 2000
TIMEOUT_SECONDS = 30


class NotSent(Refusal):
    """The service didn't take a notification."""


def read_address(typed: str) -> Address:
    """Check an address and learn its service, without using the network."""
    secret = typed.strip().strip('"')
    services = list(_apprise_for(secret)) if len(secret) <= LONGEST_ADDRESS else []
    if not services:
        raise BadInput(
            "That is not an address to notify. One looks like ntfys://ntfy.sh/TOPIC, or is a Discord webhook's URL. "
            "For a webhook of your own, write jsons:// in place of https://, or json:// in place of http://."
        )
    return Address(" and ".join(str(each.service_name) for each in services), secret)


def send(address: Address, notification: Notification) -> None:
    title, body = map(_without_mentions, notification)
    # Told that this is text, Apprise escapes it for a service that reads HTML or Markdown.
    with _apprise_for(address.secret).notify(body, title, body_format="text", timeout=TIMEOUT_SECONDS) as result:
        if result:
            return
        status = re.search(r"\berror=(\d{3})\b", " ".join(entry.message for entry in result.logs()))
    if status:
        raise NotSent(f"{address.service} refused the notification, with error {status[1]}.")
    raise NotSent(f"{address.service} couldn’t be reached, or didn’t accept the address.")


def _apprise_for(secret: str) -> "Apprise":
    from apprise import Apprise, AppriseAsset  # slow to load

    logging.getLogger("apprise").propagate = False
    logging.getLogger("urllib3").setLevel(logging.ERROR)  # its warnings quote the address too
    apprise = Apprise(asset=AppriseAsset(app_id="Middleground", app_desc="Middleground", image_url_mask=""))
    apprise.add(secret)
    return apprise


def _without_mentions(text: str) -> str:
    """Put a space of no width after each @, or in a chat a player called @everyone would call everyone."""
    return text.replace("@", "@\N{ZERO WIDTH SPACE}")
