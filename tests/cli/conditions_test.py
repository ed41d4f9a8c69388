"""--where, from the shell's side. tests/filter has the rules one by one."""

import pytest
from driver import ids, json_lines, run

POSTS = [
    dict(id="a", lang="en", votes=150, tags=["wild", "uk"], m=dict(likes=3), date="2024/03/01"),
    dict(id="b", lang="fr", votes=500, tags=["city"], m=dict(likes=1), date="2019-12-31"),
    dict(id="c", lang="en", votes=7, date="2024-03-01 10:00:00 +0800"),
    dict(id="d", lang="de", votes="many", date="2024-03-01"),
]


@pytest.fixture
def posts(index):
    index.add([{"text": "words", **post} for post in POSTS])
    return index


@pytest.fixture
def shop(index, tmp_path):
    table = tmp_path / "shop.csv"
    table.write_text(
        "id,text,keep,price,cost,day\n"
        "a,words,True,12.50,$15,03/04/2024\n"
        "b,words,False,9.00,$8,05/06/2024\n"
    )
    index.one("add", table)
    return index


@pytest.mark.parametrize(
    "where, selected",
    [
        ("tags=wild", "a"),
        ("m.likes>2", "a"),
        ("lang=en and votes>100", "a"),
        ("lang=='fr'", "b"),
        ("lang!='en'", "bd"),
        ("date>=2020-01-01", "acd"),
        ("date>=2020", "acd"),
        ("not lang in (en, fr) or not tags exists", "cd"),
    ],
)
def test_every_command_selects_alike(posts, where, selected):
    assert "".join(ids(posts.hits("--text", "words", "--where", where))) == selected
    request = json_lines([{"text": "words", "where": where}])
    assert "".join(ids(posts.one("query", stdin=request)["hits"])) == selected
    posts.one("remove", "--where", where)
    assert set(posts.texts()) == set("abcd") - set(selected)


@pytest.mark.parametrize(
    "where, right_form",
    [("lang!=en or fr", "not lang in (A, B)"), ("lang!=en && n>1", "lang!=en and n>1")],
)
def test_a_slip_removes_nothing(posts, where, right_form):
    message = posts.refusal("remove", "--where", where)
    assert right_form in message
    assert len(posts.texts()) == 4


@pytest.mark.parametrize(
    "where",
    [
        "lang!=EN",
        "lang!=en|fr",
        "lang!=en|fr|es",
        "lang!=«en»",
        "id!=A",
        "not id in (a b)",
        "votes!=lots",
        "votes!=007",
        "not lang in (en fr)",
        "date!=01.03.2024",
        "date!=now-1y",
    ],
)
def test_a_value_that_spares_nothing_must_be_meant(posts, where):
    assert "quotes" in posts.refusal("remove", "--where", where)
    assert posts.one("remove", "--where", "lang!='EN' and lang!=es")["removed"] == 4


@pytest.mark.parametrize("where", ["keep!=true", "price!=12.5"])
def test_cells_are_compared_by_value(shop, where):
    shop.one("remove", "--where", where)
    assert list(shop.texts()) == ["a"]


@pytest.mark.parametrize("where, value", [("day>=2020-01-01", "03/04/2024"), ("cost>1", "$15")])
def test_a_column_that_cannot_be_read_is_shown(shop, where, value):
    assert value in shop.refusal("query", "--text", "words", "--where", where)


@pytest.mark.parametrize(
    "command",
    [
        ("query", "--text", "words"),
        ("classify", "--text", "words"),
        ("neighbors",),
        ("duplicates",),
        ("remove", "--dry-run"),
    ],
)
def test_unreadable_values_are_counted(posts, command):
    posts.add([{"id": "a", "text": "words", "label": "post"}])
    done = run(command[0], posts.path, *command[1:], "--where", "votes!=7")
    assert done.stderr.count("warning:") == 1
    assert "many" in done.stderr


def test_a_reply_carries_its_warning(posts):
    reply = posts.one("query", stdin=json_lines([{"text": "words", "where": "votes>7"}]))
    assert ids(reply["hits"]) == ["a", "b"]
    assert "many" in reply["warnings"][0]


def test_a_key_outlives_its_last_document(fruit):
    fruit.add([{"id": "C", "text": "apple", "draft": True}])
    fruit.one("remove", "--where", "draft=true")
    fruit.one("compact")
    assert ids(fruit.hits("--text", "apple", "--where", "not draft=true")) == ["A", "B"]


def test_a_number_that_is_no_position_in_a_list_is_a_name_in_its_items(index):
    years = {"a": [{"2024": 1}], "b": {"2024": 2}}
    index.add([dict(id=id, text="words", y=y) for id, y in years.items()])
    assert ids(index.hits("--text", "words", "--where", "y.2024=1")) == ["a"]


def test_a_retired_path_is_known_by_name_and_by_position(index):
    lists = {"a": [{"x": 1}, {"y": 2}], "b": [{"1": 5}]}
    index.add([dict(id=id, text="words", m=m) for id, m in lists.items()] + [{"text": "stays"}])
    index.one("remove", "a", "b")
    index.one("compact")
    for where in ("m.1.y=2", "m.1=5"):
        assert index.hits("--text", "stays", "--where", where) == []
    assert "m.1.z" in index.refusal("query", "--text", "stays", "--where", "m.1.z=2")


@pytest.mark.parametrize("where", ["id!=TRUE", "id!=7.0"])
def test_ids_that_look_typed_are_spared_only_as_text(index, where):
    index.add({"true": "words", "7": "words", "8": "words"})
    assert "quotes" in index.refusal("remove", "--where", where)
