from io import BytesIO

import pytest
from PIL import Image, ImageSequence

import middleground as mg
from middleground.present.picture.replay import replay_gif
from middleground.present.picture.scene_building import MOST_REPLAYED, replay_scenes
from tests.support.play import Table


@pytest.mark.slow
def test_sixteen_players_are_replayed_a_round_a_frame_in_under_two_megabytes():
    t = Table.seated(16).play_out().t
    data = replay_gif(replay_scenes(t))
    frames = {frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(Image.open(BytesIO(data)))}
    assert len(frames) == 1 + t.round + 1
    assert len(data) < 2_000_000


def test_a_replay_runs_from_the_start_to_the_round_being_played():
    stages = [scene.stage for scene in replay_scenes(Table.seated(6).play_out(rounds=1).open().t)]
    assert [stage.split(" · ")[0] for stage in stages] == ["The start", "Round 1 of 8", "Round 2 of 8"]


def test_a_very_long_tournament_is_replayed_in_even_steps_up_to_its_last_round():
    table = Table.seated(2, round_limit=0, attrition=0, starting_territories=500, games_per_border=1)
    scenes = replay_scenes(table.play_out(rounds=MOST_REPLAYED + 2).t)
    assert [int(scene.stage.split()[1]) for scene in scenes[1:]] == list(range(2, MOST_REPLAYED + 3, 2))


def test_there_is_no_replay_before_the_first_round():
    with pytest.raises(mg.NotFound, match="no round has been opened"):
        replay_scenes(Table.seated(3).t)
