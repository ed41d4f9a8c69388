"""What a person sees: tables, colour and the prompt."""

import csv
import io
import unicodedata

import pytest
from driver import Terminal, plain

HOSTILE = "=1+1\x1b[2J\x9b\u202e\nnext"


def width(text):
    composed = unicodedata.normalize("NFC", text)
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in composed)


def screen(*args, **options):
    with Terminal(*args, **options) as terminal:
        return terminal.read()


def test_wide_titles_line_up_and_fit(index):
    titles = ["plain", "비가 온다", unicodedata.normalize("NFD", "한글 café"), "漢字" * 60]
    index.add([{"id": f"#{n}", "title": t, "text": "rain " * 99} for n, t in enumerate(titles)])
    lines = plain(screen("query", index.path, "--text", "rain", columns=50)).splitlines()
    assert max(map(width, lines)) == 50
    assert len({width(line) for line in lines[1::2]}) == 1
    assert all(
        "█" in row and "rain rain" in snippet for row, snippet in zip(lines[1::2], lines[2::2])
    )


def test_colour_only_on_a_terminal_that_wants_it(news):
    query = ("query", news.path, "--id", "space-1")
    assert "\x1b[" in screen(*query)
    assert "\x1b" not in screen(*query, NO_COLOR="1")
    assert "\x1b" not in screen(*query, TERM="dumb")
    assert "\x1b" not in news.text("query", "--id", "space-1")


def test_hostile_text_is_inert_but_unchanged_in_json(index):
    record = {"title": HOSTILE, "label": HOSTILE, "text": "words " + HOSTILE, HOSTILE: HOSTILE}
    index.add([{"id": HOSTILE, **record}, {"id": "b", **record}])
    assert index.hits("--id", "b")[0]["title"] == HOSTILE
    for output in [
        index.text("query", "--id", "b", "--explain"),
        index.text("get", "b"),
        index.text("duplicates"),
        index.text("duplicates", "--pairs"),
        index.text("eval"),
        index.text("classify", "--text", "words"),
        index.text("remove", HOSTILE, "--dry-run"),
        index.text("neighbors", "--csv"),
        index.refusal("get", HOSTILE + "?"),
    ]:
        assert "=1+1" in output
        assert not set(output) & set("\x1b\x9b\u202e")
    rows = list(csv.reader(io.StringIO(index.text("neighbors", "--csv"))))
    assert len(rows) == 3
    assert all(row[4].startswith("'=") for row in rows[1:])


@pytest.fixture
def prompt(news, tmp_path):
    with Terminal("query", news.path, "-k", "3", columns=120, HOME=str(tmp_path)) as terminal:
        assert "30 documents" in terminal.read("docsim> ")
        yield terminal


def test_a_line_is_a_title_or_else_a_text(prompt):
    assert "Like your text" in prompt.enter("ice on Mars")
    answer = prompt.enter("storm floods coastal towns")
    assert "weather-2" in answer and "weather-1" not in answer


def test_following_and_reading_a_hit(prompt):
    prompt.enter(":id weather-1")
    assert "fourteen thousand" in prompt.enter(":show 1")
    assert "Like Coastal towns flooded" in prompt.enter("1")
    assert "at most 3" in prompt.enter("4")


def test_an_option_repeats_the_query(prompt):
    prompt.enter(":id weather-1")
    assert prompt.enter(":k 1").count("weather-") == 2
    assert "distance" in prompt.enter(":measure euclidean")
    assert "Use :max-distance" in prompt.enter(":min-score 0.5")
    assert "euclidean, binary" in prompt.enter(":weighting binary")
    assert "error" in prompt.enter(":where colour=red")
    assert "cooking-" in prompt.enter(":where label=cooking")
    assert "weather-2" in prompt.enter(":where")


def test_the_heading_names_what_is_on(prompt):
    prompt.enter(":where date>=2025-01-01")
    prompt.enter(":recent date:30d")
    prompt.enter(":expand")
    assert "where date>=2025-01-01, recent date:30d, expand" in prompt.enter(":id weather-1")
    assert "expand" not in prompt.enter(":expand").split("Like")[1]
    assert "Use" not in prompt.enter(":recent") and "error" in prompt.enter(":now 2025-01-01")


def test_more_back_and_dislikes(prompt, news):
    expected = [hit["id"] for hit in news.hits("--id", "weather-1", "-k", "6")]
    assert "no earlier query" in prompt.enter(":back")
    prompt.enter(":id weather-1")
    more = prompt.enter(":more")
    assert [id for id in expected if id in more] == expected[3:]
    assert expected[4] in prompt.enter(":show 5")
    prompt.enter("5")
    assert "Like weather-1" in prompt.enter(":back")
    assert prompt.enter(":unlike 1").count(expected[0]) == 1  # in the heading alone
    assert "unlike-id" not in prompt.enter(":unlike")
    assert "unlike-id" in prompt.enter(":back")
    assert "unlike-id" not in prompt.enter(":back")


def test_plain_words_for_help_and_leaving(prompt):
    assert ":back" in prompt.enter("help") and ":back" in prompt.enter("?")
    prompt.press("exit\n")
    prompt.read()
    assert prompt.process.wait() == 0


def test_tab_completes(prompt):
    prompt.enter(":id space-1")
    assert "same label" in prompt.enter(":same la\t")
    assert "where not (date exists)" in prompt.enter(":where not (da\t exists)")
    prompt.enter(":same")
    prompt.enter(":where")
    assert "Like Kimchi fried rice" in prompt.enter("kim\t")
    assert "jaccard" in prompt.enter(":mea\tj\t")
    prompt.press("H\t")
    listed = prompt.read(r"\n.*docsim> H")
    assert "Hat-trick" in listed and "Hurricane" in listed


def test_help_and_suggestions(prompt):
    assert ":measure" in prompt.enter(":help")
    assert '":measure"' in prompt.enter(":mesure")


def test_korean_can_be_typed_and_erased(prompt):
    assert "cooking-5" in prompt.enter("김치국\x7f")


def test_ctrl_c_drops_the_line_and_ctrl_d_leaves(prompt):
    assert "Like weather-1" in prompt.enter("half a thought\x1b[D\x03:id weather-1")
    prompt.press("\x04")
    prompt.read()
    assert prompt.process.wait() == 0


def test_history_outlives_the_session(prompt, news, tmp_path):
    prompt.enter(":id cooking-1")
    with Terminal("query", news.path, HOME=str(tmp_path)) as later:
        later.read("docsim> ")
        assert "Like cooking-1" in later.enter("\x1b[A")


def test_tab_offers_no_key_from_outside_the_filter(index, tmp_path):
    index.add([{"text": "ice", "open": "yes"}, {"text": "ice", "open": "no", "opex": 1}])
    with Terminal("query", index.path, "--where", "open=yes", HOME=str(tmp_path)) as terminal:
        terminal.read("docsim> ")
        terminal.enter(":where op\t exists")
        assert "where open exists" in terminal.enter("ice")
