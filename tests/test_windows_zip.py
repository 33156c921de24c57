"""What the zip for Windows holds: the manual, and the licences of what is compiled in."""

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


VERSIONS = {"python": "3.14.6", "msgspec": "0.23.0", "django-ninja": "1.8.0"}


def declare(licences, crate, scope="required"):
    part = {"name": crate, "purl": f"pkg:cargo/{crate}@1.0", "scope": scope}
    (licences / "quick" / "sboms").mkdir(parents=True, exist_ok=True)
    (licences / "quick" / "sboms" / f"{crate}.json").write_text(json.dumps({"components": [part]}))


def test_a_crate_comes_with_its_own_copyright_line(tmp_path):
    declare(tmp_path, "ahash")
    declare(tmp_path, "only-for-building", scope="excluded")
    compiled_in.add(tmp_path, VERSIONS)
    assert "Copyright (c) 2018 Tom Kaitchuck" in (tmp_path / "compiled-in" / "rust-crates.txt").read_text("utf-8")


def test_a_crate_with_no_licence_file_stops_the_build(tmp_path):
    declare(tmp_path, "newcomer")
    with pytest.raises(SystemExit, match=r"licence files of these crates .*: newcomer"):
        compiled_in.add(tmp_path, VERSIONS)


def test_notices_of_an_earlier_release_stop_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"python 3\.15\.0\. Bring .*python-3\.14\.txt up to date"):
        compiled_in.add(tmp_path, VERSIONS | {"python": "3.15.0"})
