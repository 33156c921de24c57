"""From the bytes of a reply, as the site sent it or as a browser saved it, to its XML."""

import re
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import errors

from bs4.dammit import EncodingDetector, UnicodeDammit
from defusedxml import EntitiesForbidden
from defusedxml.ElementTree import fromstring

from middleground.conquerclub.api.errors import FaultyXml, Interrupted, SiteError, TurnedAway
from middleground.engine.text import quoted
from middleground.files.text import MEGABYTE

MAX_REPLY = 5 * MEGABYTE
MAX_TAGS = 200_000
HOW_TO_MEND = (
    "Mend that place in a text editor (in a name, write < as &lt; and & as &amp;) and sync from the saved file, "
    "or enter the results by hand."
)

# A browser's notice or a server's warning may stand before the XML, and the rest of a saved page after it.
_XML = re.compile(rb"(?:<\?xml|<api[\s/>])(?:.*</api>|.*)", re.DOTALL)
_HTML = re.compile(r"<(?:!doctype\s+html|html|head|body|title|div|h1|p|br)[\s>/]", re.IGNORECASE)
_FAULTS = {
    errors.XML_ERROR_UNDEFINED_ENTITY: "a name for a letter that only web pages know",
    errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: "more after its end, such as a second page",
}


def parse(data: bytes) -> Element:
    """The `<api>` element of a reply. Faulty XML is refused, never repaired."""
    check_size(data)
    if data.count(b"<") + data.count(b"&") > MAX_TAGS:
        raise SiteError(f"The reply is too large: the limit is {MAX_TAGS:,} tags and entities.")
    xml = xml_of(data)
    try:
        root = fromstring(xml)
    except EntitiesForbidden:
        raise SiteError("The reply declares XML entities, which the site's replies don't, so it wasn't read.") from None
    except (ParseError, LookupError, ValueError) as error:  # the last two are for an encoding that the parser lacks
        raise _refusal(xml, error) from None
    if root.tag != "api":
        raise _refusal(xml, None)
    return root


def xml_of(data: bytes, charset: str | None = None) -> bytes:
    """The XML in a reply. If it declares no encoding it is put into UTF-8, which the parser then assumes.

    `charset` is the HTTP header's. UTF-8 is tried before it, because servers name Latin-1 by default.
    """
    found = _XML.search(data)
    if not found:
        return data
    if EncodingDetector.find_declared_encoding(found[0]):
        return found[0]
    decoded = UnicodeDammit(found[0], user_encodings=["utf-8", charset or "windows-1252"])
    return (decoded.unicode_markup or "").encode(errors="replace")


def is_web_page(text: str) -> bool:
    return bool(_HTML.search(text))


def check_size(data: bytes | bytearray) -> None:
    if len(data) > MAX_REPLY:
        raise SiteError(f"The reply is too large: the limit is {MAX_REPLY // MEGABYTE} MB.")


def check_maintenance(text: str) -> None:
    if re.search(r"(?:for|under|undergoing)\s+maintenance", text, re.IGNORECASE):
        raise SiteError("The site is closed for maintenance. Try again later.")


def _refusal(xml: bytes, error: Exception | None) -> SiteError:
    """Why `xml` is not a reply that can be read, given the parser's error if there was one."""
    text = xml.decode(errors="replace").replace("\0", "")  # without its zeros, UTF-16 is legible enough
    if isinstance(error, ParseError) and "</api>" in text:
        return _fault(text, error)
    if error and "</api>" in text:
        return SiteError("The reply is damaged: it names an encoding that can't be read.")
    check_maintenance(text)
    if is_web_page(text):
        return TurnedAway("The reply is a web page (HTML), not the site's XML. It may be a check against programs.")
    if not text.strip():
        return Interrupted("The reply is empty.")
    if error and ("<api" in text or text.startswith("<")):
        return Interrupted("The reply was cut short.")
    return SiteError(f"The reply is not the site's XML: it begins {quoted(text.strip())}.")


def _fault(text: str, error: ParseError) -> FaultyXml:
    """A refusal that shows where the parser stopped, and in which game."""
    line, column = error.position
    lines = re.sub("\r\n?", "\n", text).split("\n")
    before = "\n".join([*lines[: line - 1], lines[line - 1][:column]])
    after = "\n".join(lines)[len(before) :]
    near = quoted((before[-40:] + after[:20]).replace("\n", " "), 60)
    _, opened, game_start = before.rpartition("<game>")
    game = game_start + after.partition("</game>")[0]
    number = re.search(r"<game_number>\s*([0-9]{1,12})\s*<", game)
    where = f" in game {number[1]}," if number and opened and "</game>" not in game_start else ""
    cause = _FAULTS.get(errors.messages[error.code], "something that XML doesn't allow there")
    return FaultyXml(f"The reply is damaged{where} near {near}: it has {cause}.")
