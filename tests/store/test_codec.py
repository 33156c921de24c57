import json
from pathlib import Path
from typing import get_args

from middleground.engine.model.events import Event
from middleground.store.codec import TAGS, event_data, read_event

SAMPLE = Path(__file__).parent.parent / "released" / "format-1.json"


def test_every_event_has_a_tag_of_its_own():
    assert set(TAGS) == set(get_args(Event))
    assert len(set(TAGS.values())) == len(TAGS)


def test_released_events_are_written_again_with_the_same_tag_and_fields():
    log = json.loads(SAMPLE.read_text(encoding="utf-8"))["log"]
    events = [event for action in log for event in action.get("events", [])]
    for event in events:
        written = event_data(read_event(event))
        assert (written["type"], event.keys() - written.keys()) == (event["type"], set())
    assert len({event["type"] for event in events}) == 22
