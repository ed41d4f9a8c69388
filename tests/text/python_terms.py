"""Prints texts and the terms that Python gives them, for python_test.cc.

Each case is a line of text and a line for each analyzer, with a space after each term.
The first line of all is scikit-learn's stop list.
"""

import re
import sys
import unicodedata

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

# Unicode 16 and 17 gave these another category, so Python and ICU may differ on a sigma beside one.
RECLASSIFIED = "\U0001171e\u0295"


def main() -> None:
    analyze = TfidfVectorizer().build_analyzer()
    stripped = TfidfVectorizer(strip_accents="unicode").build_analyzer()
    pieces = TfidfVectorizer(
        strip_accents="unicode", analyzer="char_wb", ngram_range=(16, 16)
    ).build_analyzer()
    not_word = re.compile(r"\W")
    known = [
        character
        for character in map(chr, range(sys.maxunicode + 1))
        if unicodedata.category(character) not in ("Cn", "Cs")
        and character not in "\n" + RECLASSIFIED
    ]
    lines = [" ".join(sorted(ENGLISH_STOP_WORDS))]
    for start in range(0, len(known), 64):
        # Alone, doubled, inside a word, and on either side of a sigma that may be final.
        text = " ".join(
            f"{c} {c}{c} A{c}b {c}Σ A{c}Σ AΣ{c} AΣ{c}b" for c in known[start : start + 64]
        )
        bow = (not_word.sub("", token.lower()) for token in text.split())
        analyses = analyze(text), bow, stripped(text), pieces(text)
        lines += [text, *("".join(f"{term} " for term in terms) for terms in analyses)]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
