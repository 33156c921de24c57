import pytest

from middleground.engine.errors import BadInput
from middleground.engine.model.commands import RecordResult, RecordScore
from middleground.readers.results import read_results


def read(text):
    return list(read_results(text.encode()).values())


@pytest.mark.parametrize(
    "text",
    [
        "zorq 2–1 -Max-",
        "zorq 2 - 1 v -Max-",
        "1. zorq beat -Max- 2:1.",
        "zorq\t2−1\t-Max-",
        "Round 1\n\nzorq,2-1,-Max-",
    ],
)
def test_a_score_with_its_opponent(text):
    assert read(text) == [RecordScore("zorq", 2, 1, against="-Max-")]


@pytest.mark.parametrize(
    "text",
    ["R1-B1: zorq wins 2–1", "R1-B1,zorq 2-1", "R1-B1;zorq;2-1", "score,game,winner,notes\n2-1,R1-B1,zorq,close"],
)
def test_a_score_with_its_set(text):
    assert read(text) == [RecordScore("zorq", 2, 1, match="R1-B1")]


def test_a_single_games_row_is_never_a_score():
    assert read("R1-B1-1,Agent 2-1\n14412345,Agent 2-1") == [
        RecordResult("R1-B1-1", "Agent 2-1"),
        RecordResult("14412345", "Agent 2-1"),
    ]


@pytest.mark.parametrize(
    "line", ["Ann two-one", "Ann 2-1 Bo 2-0", "Ann v Bo 2-1", "Ann beat Bo 1-2", "Ann won 0-2", "Ann 1-2 over Bo"]
)
def test_a_line_among_scores_that_is_unclear_is_refused(line):
    with pytest.raises(BadInput, match="Line 2"):
        read(f"zorq 2-1\n{line}")


def test_the_lower_figure_may_come_first_where_no_word_names_a_winner():
    assert read("Ann 1-2 against Bo\nAnn 1-2 v Bo\nAnn 1-2 Bo") == [RecordScore("Ann", 1, 2, against="Bo")] * 3
