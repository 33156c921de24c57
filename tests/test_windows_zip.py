"""The pages that the zip for Windows holds: the manual, and the licences of what is compiled in."""

import json
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from tools.launch import ROOT
from tools.windows import compiled_in, manual


def read(page):
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")


@pytest.mark.slow
def test_every_link_and_picture_in_the_manual_leads_somewhere(tmp_path):
    (tmp_path / "LICENSE.txt").touch()
    manual.write(tmp_path)
    pages = {page: read(page) for page in tmp_path.rglob("*.html")}
    assert {each.stem for each in (ROOT / "docs").glob("*.md")} < {page.stem for page in pages}
    broken = []
    for page, html in pages.items():
        for tag in html.select("a, img"):
            link = urlsplit(tag.get("href") or tag["src"])
            if link.scheme:
                continue
            target = (page.parent / link.path).resolve() if link.path else page
            if not target.is_file() or (link.fragment and not pages[target].find(id=unquote(link.fragment))):
                broken.append(f"{page.name}: {link.geturl()}")
    assert broken == []


def crate(name, licence, scope="required"):
    named = {"name": name, "version": "1.0", "purl": f"pkg:cargo/{name}@1.0", "author": "Zoë & Bo <zoe@example.org>"}
    return named | {"scope": scope, "licenses": [{"expression": licence}] if licence else []}


def page_for(folder, *crates):
    (folder / "quick" / "sboms").mkdir(parents=True)
    (folder / "quick" / "sboms" / "quick.json").write_text(json.dumps({"components": crates}))
    for name in ("0bsd", "apache-2.0", "bsd-2-clause", "bsd-3-clause", "dtoa", "mit", "unicode-3.0", "zlib"):
        (folder / f"{name}.html").write_text(f"<p>Words of {name}</p>")
    compiled_in.write(folder, texts=folder)
    return read(folder / "COMPILED-IN.html")


def test_a_crate_is_listed_with_its_authors_and_its_licences_text(tmp_path):
    page = page_for(tmp_path, crate("fold", "(MIT OR Apache-2.0) AND Zlib"), crate("builder", "Odd", "excluded"))
    assert [cell.text for cell in page.select("tr")[-1]] == ["fold 1.0", "Zoë & Bo", "(MIT OR Apache-2.0) AND Zlib"]
    assert page.find(id="Zlib").find_next("p").text == "Words of zlib"


@pytest.mark.parametrize(("licence", "cause"), [("Odd-1.0", "no text for the licence Odd-1.0"), ("", "no licence")])
def test_a_crate_whose_licence_is_unknown_stops_the_build(tmp_path, licence, cause):
    with pytest.raises(SystemExit, match=cause):
        page_for(tmp_path, crate("fold", licence))
