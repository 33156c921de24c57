"""From the bytes of a reply, as the site sent it or as a browser saved it, to its XML."""

import codecs
import html
import quopri
import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from middleground.conquerclub.api.errors import Interrupted, SiteError
from middleground.engine.errors import BadInput
from middleground.engine.text import quoted
from middleground.files.text import MEGABYTE, decode

MAX_REPLY = 5 * MEGABYTE
MAX_TAGS = 200_000
TOO_LARGE = f"The reply is too large: the limit is {MAX_REPLY // MEGABYTE} MB."

_OPENING = re.compile(r"<api(?:\s[^<>]{0,500}?)?(/?)>")
_CLOSING = re.compile(r"</api\s*>")
_TAG = re.compile(r"<[^<>]*+>")
_HTML = re.compile(r"<(?:!doctype\s+html|html|head|body|title|div|h1|p|br)[\s>/]", re.IGNORECASE)
_AMPERSAND = re.compile(r"<!\[CDATA\[[^<]*?\]\]>|&(?:#?\w{1,32};)?")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0x100)}


def documents(data: bytes) -> list[tuple[Element, str]]:
    """Each `<api>` in the reply, with its text. Someone may paste several pages into one file."""
    if len(data) > MAX_REPLY:
        raise SiteError(TOO_LARGE)
    text = _text(data).replace("\xa0", " ")  # browsers indent with no-break spaces
    if "<!ENTITY" in text:
        raise SiteError("The reply declares XML entities, which the site's replies don't, so it wasn't read.")
    if text.count("<") + text.count("&") > MAX_TAGS:
        raise SiteError(f"The reply is too large: the limit is {MAX_TAGS:,} tags and entities.")
    if not _OPENING.search(text) and _HTML.search(text):
        # The source view, saved as a page.
        shown = _unescape(_TAG.sub("", text)).replace("\xa0", " ")
        text = shown if _OPENING.search(shown) and re.search(r"<games\s", shown) else text
    found, position = [], 0
    while opening := _OPENING.search(text, position):
        closing = opening if opening[1] else _CLOSING.search(text, opening.end())
        if not closing:
            check_maintenance(text)
            raise Interrupted("The reply was cut short.")
        position = closing.end()
        xml = text[opening.start() : position]
        found.append((_parse(xml), xml))
    if not found:
        raise _not_a_reply(text)
    return found


def check_maintenance(text: str) -> None:
    if re.search(r"(?:for|under|undergoing)\s+maintenance", text, re.IGNORECASE):
        raise SiteError("The site is closed for maintenance. Try again later.")


def _text(data: bytes) -> str:
    if b"quoted-printable" in data[:4000] and b"MIME-Version" in data[:4000]:  # a page saved as a single file
        data = quopri.decodestring(data)
    if b"\0" in data[:200]:
        try:
            return decode(data)
        except BadInput:
            raise SiteError("The reply is not text, or was cut short.") from None
    # The declared encoding can't be trusted, and one reply may mix UTF-8 and Windows-1252.
    return data.removeprefix(codecs.BOM_UTF8).decode("utf-8", "surrogateescape").translate(_STRAY_BYTES)


def _parse(xml: str) -> Element:
    try:
        return fromstring(_UNPRINTABLE.sub("", _AMPERSAND.sub(_repair, xml)), forbid_dtd=True)
    except ParseError as error:
        check_maintenance(xml)
        raise Interrupted(f"The reply is damaged or was cut short ({error}).") from None


def _repair(found: re.Match[str]) -> str:
    """Text copied from a browser has bare ampersands, and a web site may use HTML's names for letters."""
    return found[0] if found[0].startswith("<") else html.escape(_unescape(found[0]))


def _unescape(text: str) -> str:
    return re.sub(r"&#?\w{1,32};", lambda entity: html.unescape(entity[0]), text)


def _not_a_reply(text: str) -> SiteError:
    check_maintenance(text)
    text = text.strip()
    if _HTML.search(text):
        return SiteError("The reply is a web page (HTML), not the site's XML. It may be an error or sign-in page.")
    if not text:
        return Interrupted("The reply is empty.")
    if "<api".startswith(re.sub(r"^<(?:\?[^>]*+>?)?\s*", "<", text).replace("<<", "<")[:4]):
        return Interrupted("The reply was cut short.")
    return SiteError(f"The reply is not the site's XML: it begins {quoted(text)}.")
