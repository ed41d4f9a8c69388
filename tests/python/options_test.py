"""The types that describe keyword arguments, against the library's table of options."""

import re
import typing

import docsim
import pytest

KINDS = [
    (docsim.SearchOptions, {"k"}, lambda index, options: index.query("ice", **options)),
    (docsim.DuplicateOptions, {"min_score"}, lambda index, options: index.duplicates(**options)),
    (docsim.Settings, set(), lambda _, options: docsim.tokens("ice", **options)),
    (docsim.InputOptions, set(), lambda _, options: docsim.read([], **options)),
]


@pytest.mark.parametrize(("hints", "arguments", "call"), KINDS)
def test_types_declare_the_options_that_a_call_takes(news, hints, arguments, call):
    with pytest.raises(TypeError, match="Use: ") as error:
        call(news, {"no_such_option": 1})
    assert set(str(error.value).split("Use: ")[1].split(", ")) == {
        *hints.__annotations__,
        *arguments,
    }


@pytest.mark.parametrize(("hints", "arguments", "call"), KINDS)
def test_types_offer_the_values_that_an_option_takes(news, hints, arguments, call):
    for name, hint in typing.get_type_hints(hints).items():
        literals = [
            one for one in typing.get_args(hint) if typing.get_origin(one) is typing.Literal
        ]
        for literal in literals:
            with pytest.raises(ValueError, match="Use one of: ") as error:
                call(news, {name: "no such value"})
            assert tuple(re.split("Use one of: |, ", str(error.value))[1:]) == literal.__args__


def test_errors_spell_options_as_keywords(news):
    with pytest.raises(ValueError, match='`max_distance` needs `measure="euclidean"`'):
        news.query("ice", max_distance=1)
    with pytest.raises(ValueError, match="does not suit"):
        news.query("ice", min_score=0.5, measure="euclidean")
    with pytest.raises(ValueError, match='`preset="standard"` .*`ngrams=1`'):
        docsim.open(news.path, ngrams=2)
    with pytest.raises(KeyError, match="`missing_ok=True`"):
        news.remove("nothing")


def test_missing_ok_passes_over_an_unknown_key(news):
    with pytest.warns(UserWarning, match="lable"):
        assert news.remove(where="not lable=space", missing_ok=True).removed == 0


def test_open_refuses_a_mistyped_keyword_before_it_looks_for_the_index():
    for mistyped in ({"creat": True}, {"create": True, "steam": None}, {"replace": True}):
        with pytest.raises(TypeError, match="unknown option"):
            docsim.open("nowhere", **mistyped)
    with pytest.raises(ValueError, match="`threads`"):
        docsim.open("nowhere", threads=0)


def test_a_limit_on_records_is_checked_like_one_on_files(index):
    assert index.add(iter(["ice", "snow", "hail"]), limit=2).added == 2
    with pytest.raises(ValueError, match="`limit`"):
        index.add(["ice"], limit=-1)
