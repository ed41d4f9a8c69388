"""Conditions as text and as dicts."""

import datetime
import decimal
from pathlib import Path

import pytest


@pytest.fixture
def shop(index):
    Path("shop.csv").write_text(
        "id,text,ok,kind,price,code,day\n"
        "a,words,True,u,12.50,007,2024/03/01\n"
        "b,words,False,v,9,7,2024-03-02\n"
        'c,words,TRUE,"w or x, y",free,7.0,2024-03-03\n'
    )
    index.add("shop.csv")
    return index


@pytest.mark.parametrize(
    ("where", "selected"),
    [
        ({"ok": True}, "ac"),
        ({"kind": ["u", "v"]}, "ab"),
        ({"kind": []}, ""),
        ({"kind": "w or x, y"}, "c"),
        ({"ok": True, "kind": {"u", "v"}}, "a"),
        ({"code": 7}, "bc"),
        ({"code": "7"}, "b"),
        ({"code": "007"}, "a"),
        ({"code": decimal.Decimal("7.00")}, "bc"),
        ({"day": datetime.date(2024, 3, 1)}, "a"),
        ("ok=true and not kind=u", "c"),
        (["ok=true", "kind!=u"], "c"),
    ],
)
def test_selection(shop, where, selected):
    assert "".join(shop.ids(where)) == selected
    assert "".join(hit.id for hit in shop.query("words", where=where)) == selected


def test_unreadable_values_give_a_warning(shop):
    with pytest.warns(UserWarning, match="free"):
        assert shop.ids("price>10") == ["a"]
    with pytest.warns(UserWarning, match="free"):
        shop.query("words", where={"price": 12.5})
