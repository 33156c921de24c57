import pytest

from middleground.engine.errors import BadInput
from middleground.store.location import Location, locate
from middleground.web import shortcut


def test_it_goes_on_the_desktop_or_else_in_the_home_folder(tmp_path, monkeypatch):
    desktop, location = tmp_path / "Desktop", locate(str(tmp_path / "db.sqlite3"))
    monkeypatch.setattr(shortcut, "user_desktop_path", lambda: desktop)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert shortcut.make_shortcut(location).parent == tmp_path
    with pytest.raises(BadInput, match="can't be written"):  # a folder that was asked for by name
        shortcut.make_shortcut(location, desktop)
    desktop.mkdir()
    assert shortcut.make_shortcut(location).parent == desktop


def test_it_leaves_the_apps_own_batch_file_alone(tmp_path):
    (own := tmp_path / "Middleground.bat").write_text("ours")
    shortcut.make_shortcut(locate(str(tmp_path / "db.sqlite3")), tmp_path, "win32")
    assert own.read_text() == "ours"


@pytest.mark.parametrize("platform", ["win32", "darwin", "linux"])
def test_only_a_shortcut_to_the_same_database_is_replaced(tmp_path, platform):
    ours, other = Location(tmp_path / "ours.sqlite3"), Location(tmp_path / "other.sqlite3")
    first, second, again = (shortcut.make_shortcut(each, tmp_path, platform) for each in (ours, other, ours))
    assert (again, second.stem) == (first, f"{first.stem} 2")
