"""The manual as pages that a browser opens from the disk, since Windows has nothing that shows Markdown."""

import re
import shutil
from html import escape
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tools.launch import ROOT

FIRST = "guide"
_STYLE = Path(__file__).with_name("manual.css")
_MARKDOWN = MarkdownIt("commonmark").enable("table")


class Page(NamedTuple):
    file: str
    title: str
    body: str


def write(app: Path, root: Path = ROOT) -> None:
    """Write Manual.html, and the folder docs that it leads to. That holds every page and picture side by side."""
    folder = app / "docs"
    shutil.copytree(root / "docs", folder, ignore=shutil.ignore_patterns("*.md"))
    sources = sorted((root / "docs").glob("*.md"), key=lambda each: (each.stem != FIRST, each.stem))
    pages = [_page(each) for each in (*sources, root / "README.md", root / "CHANGELOG.md")]
    for page in pages:
        contents = "".join(_entry(each, current=each is page) for each in pages)
        body = f'<nav aria-label="The manual">{contents}</nav>\n<main>\n{page.body}</main>'
        (folder / page.file).write_text(_document(page.title, body), encoding="utf-8")
    first = f"docs/{FIRST}.html"
    onward = f'<meta http-equiv="refresh" content="0; url={first}"><main><a href="{first}">Open the manual</a></main>'
    (app / "Manual.html").write_text(_document("The manual", onward), encoding="utf-8")


def _document(title: str, body: str) -> str:
    """A whole page, which needs no other file for its look."""
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{_STYLE.read_text(encoding='utf-8')}</style>\n{body}\n</html>\n"
    )


def _entry(page: Page, current: bool) -> str:
    mark = ' aria-current="page"' if current else ""
    return f'<a href="{page.file}"{mark}>{escape(page.title)}</a>\n'


def _page(source: Path) -> Page:
    tokens = _MARKDOWN.parse(source.read_text(encoding="utf-8"))
    headings: list[str] = []
    anchors: list[str] = []
    for position, token in enumerate(tokens):
        if token.type == "heading_open":
            headings.append(_words(tokens[position + 1]))
            anchor = _anchor(headings[-1])
            token.attrs["id"] = f"{anchor}-{anchors.count(anchor)}" if anchor in anchors else anchor
            anchors.append(anchor)
        for child in token.children or []:
            for name in child.attrs.keys() & {"href", "src"}:
                child.attrs[name] = _moved(str(child.attrs[name]))
    return Page(f"{source.stem}.html", headings[0], _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _words(heading: Token) -> str:
    return "".join(child.content for child in heading.children or [])


def _anchor(heading: str) -> str:
    """As GitHub makes it, since the manual's links are written for there."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _moved(link: str) -> str:
    """Where a link leads once the pages are HTML, and the README is among the others."""
    parts = urlsplit(link)
    if parts.scheme or not parts.path:
        return link
    path = PurePosixPath(parts.path.removeprefix("../").removeprefix("docs/"))
    if path.suffix == ".md":
        path = path.with_suffix(".html")
    if path.name == "LICENSE":
        path = PurePosixPath("../LICENSE.txt")
    return parts._replace(path=str(path)).geturl()
