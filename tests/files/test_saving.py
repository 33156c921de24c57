"""What a kill leaves behind."""

import os

from middleground.files.saving import replacing, save


def test_saving_clears_away_what_a_kill_left_in_the_folder(tmp_path):
    for name in (".middleground-0a1b2c3d.part", ".middleground-0a1b2c3d.part-journal", "film.part"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1e9, 1e9))
    save(tmp_path / "new.txt", b"new")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["film.part", "new.txt"]


def test_a_file_that_another_is_still_writing_is_left(tmp_path):
    with replacing(tmp_path / "slow.txt") as partial:
        partial.write_bytes(b"slow")
        save(tmp_path / "quick.txt", b"quick")
    assert (tmp_path / "slow.txt").read_bytes() == b"slow"
