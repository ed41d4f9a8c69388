"""docsim's terms and weights as a step of a scikit-learn Pipeline."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from . import _native
from ._matrices import MatrixOptions, matrix_options, sparse_rows
from ._options import Range, Text, Weighting, listed, native_settings
from ._progress import Progress
from ._records import to_text
from ._terms import joined

if TYPE_CHECKING:
    import scipy.sparse


def _stopped_as_they_do(settings: dict[str, Any]) -> tuple[list[bytes], list[str]] | None:
    """scikit-learn takes a list as it is, so "Of" stops nothing. An index would fold it."""
    if settings["chars"]:
        warnings.warn("stop_words are not used with n-grams of characters", stacklevel=5)
        return None
    lists, words = settings["stop_words"]
    splitting = {"preset": "sklearn", "strip_accents": settings["strip_accents"]}
    return lists, [word for word in words if _native.tokens(word, splitting) == [word]]


class Vectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns texts into a sparse matrix. With preset="sklearn" it equals TfidfVectorizer.

    It holds terms and their frequencies in memory, and no text. A missing text is an empty one.

    preset, stop_words, stem, ngrams, chars, strip_accents: see docsim.Settings.
    weighting, min_df, max_df: see docsim.Index.to_scipy.
    ngram_range, analyzer ("word" or "char_wb"), sublinear_tf: scikit-learn's names for `ngrams`,
        `chars` and the weighting "log-tfidf".
    threads: the most threads for one call. The default is every core.
    """

    def __init__(
        self,
        *,
        preset: str = "standard",
        stop_words: Any = None,
        stem: str | None = None,
        ngrams: Range | None = None,
        chars: Range | None = None,
        strip_accents: bool | str | None = None,
        weighting: Weighting | None = None,
        min_df: float = 1,
        max_df: float = 1.0,
        ngram_range: tuple[int, int] | None = None,
        analyzer: str = "word",
        sublinear_tf: bool = False,
        threads: int | None = None,
    ) -> None:
        self.preset = preset
        self.stop_words = stop_words
        self.stem = stem
        self.ngrams = ngrams
        self.chars = chars
        self.strip_accents = strip_accents
        self.weighting = weighting
        self.min_df = min_df
        self.max_df = max_df
        self.ngram_range = ngram_range
        self.analyzer = analyzer
        self.sublinear_tf = sublinear_tf
        self.threads = threads

    def _settings(self) -> dict[str, Any]:
        names = ("preset", "stop_words", "stem", "ngrams", "chars", "strip_accents")
        settings = {name: getattr(self, name) for name in names}
        if self.strip_accents == "unicode":
            settings["strip_accents"] = True
        if self.analyzer not in ("word", "char_wb"):
            raise ValueError(
                'analyzer must be "word" or "char_wb". For terms of your own, use preset="tokens"'
            )
        if self.ngram_range is not None or self.analyzer == "char_wb":
            if self.ngrams is not None or self.chars is not None:
                raise ValueError("give either ngrams and chars, or ngram_range and analyzer")
            settings["ngrams" if self.analyzer == "word" else "chars"] = tuple(
                self.ngram_range or (1, 1)
            )
        native = native_settings(settings)
        if self.preset == "sklearn" and self.stop_words is not None:
            native["stop_words"] = _stopped_as_they_do(native)
        # With the words of a stop list in place of its path, which a pickle could outlive.
        return native_settings(_native.resolve(native))

    def _options(self) -> MatrixOptions:
        if self.sublinear_tf and self.weighting not in (None, "log-tfidf"):
            raise ValueError("give either weighting or sublinear_tf")
        return matrix_options(
            "log-tfidf" if self.sublinear_tf else self.weighting, self.min_df, self.max_df
        )

    def _texts(self, texts: Iterable[Text]) -> list[_native.Query]:
        values = listed(texts, "the texts")
        return [
            to_text(text) for text in (map(joined, values) if self.preset == "tokens" else values)
        ]

    def _new(self) -> tuple[tuple[dict[str, Any], MatrixOptions], _native.Vectorizer]:
        recipe = self._settings(), self._options()
        return recipe, _native.Vectorizer(*recipe, 0, [])

    def _keep(
        self, recipe: tuple[dict[str, Any], MatrixOptions], model: _native.Vectorizer
    ) -> None:
        if not model.width():
            raise ValueError("the texts have no terms, or min_df and max_df leave none")
        self._recipe, self._model = recipe, model

    def fit(self, texts: Iterable[Text], y: object = None) -> Vectorizer:
        """Learns the terms and their frequencies afresh."""
        recipe, model = self._new()
        with Progress("Reading"):
            model.fit(self._texts(texts), self.threads or 0)
        self._keep(recipe, model)
        return self

    def partial_fit(self, texts: Iterable[Text], y: object = None) -> Vectorizer:
        """Learns from these too. The result is that of one `fit` on all, so columns may move."""
        is_fitted = self.__sklearn_is_fitted__()
        recipe, model = (self._recipe, self._model) if is_fitted else self._new()
        with Progress("Reading"):
            model.fit(self._texts(texts), self.threads or 0)
        self._recipe, self._model = recipe, model
        return self

    def fit_transform(self, texts: Iterable[Text], y: object = None) -> scipy.sparse.csr_matrix:
        """`fit` and `transform`, with one reading."""
        recipe, model = self._new()
        with Progress("Reading"):
            rows = model.transform(self._texts(texts), True, self.threads or 0)
        self._keep(recipe, model)
        return sparse_rows(rows, model.width())

    def transform(self, texts: Iterable[Text]) -> scipy.sparse.csr_matrix:
        """A row for each text. Terms that it has not learnt are left out."""
        check_is_fitted(self)
        with Progress("Reading"):
            rows = self._model.transform(self._texts(texts), False, self.threads or 0)
        return sparse_rows(rows, self._model.width())

    def get_feature_names_out(self, input_features: object = None) -> numpy.ndarray:
        """The term of each column."""
        check_is_fitted(self)
        return numpy.array(self._model.columns(), dtype=object)

    @property
    def vocabulary_(self) -> dict[str, int]:
        """The column of each term. It is made anew at each use."""
        return {term: column for column, term in enumerate(self.get_feature_names_out())}

    def __sklearn_is_fitted__(self) -> bool:
        return "_model" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        if self.__sklearn_is_fitted__():
            state["_model"] = self._model.state()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "_model" in state:
            self._model = _native.Vectorizer(*self._recipe, *state["_model"])
