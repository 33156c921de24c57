from middleground.engine.text import alphabetical


def test_names_sort_as_people_look_for_them():
    names = ["Ælfred", "ann2", "Ann10", "Ed", "Éowyn", "Eve", "Łukasz", "Lux", "Ørn", "Oz", "_zed", "Zoë", "Яна"]
    assert sorted(set(names), key=alphabetical) == names
