// Marks what one text has and another lacks. Moved passages count as the same, and the time is
// linear, which a shortest edit's is not.

import { element } from "./dom.js";

const RUN_OF_LONG_TEXT = 3;
const WORDS_OF_LONG_TEXT = 20;
const CONTEXT_WORDS = 16;

// In these scripts, which have no spaces, each character is a word.
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const WORD = new RegExp(
  String.raw`(?:${UNSPACED}\p{M}*|(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}])+|\S)\s*`,
  "gu",
);

// Each word or sign, with the space after it.
const wordsOf = (text) => text.match(WORD) || [];

const runsOf = (words, size) =>
  words.slice(size - 1).map((_, first) =>
    words
      .slice(first, first + size)
      .map((word) => word.trim())
      .join(" "),
  );

// Stretches of `text`, each { words, differs }. A word is the same if it is in a run that `other` has.
export function compare(text, other) {
  const [ours, theirs] = [wordsOf(text), wordsOf(other)];
  const size = Math.min(ours.length, theirs.length) < WORDS_OF_LONG_TEXT ? 1 : RUN_OF_LONG_TEXT;
  const known = new Set(runsOf(theirs, size));
  const differs = ours.map(() => true);
  for (const [first, run] of runsOf(ours, size).entries()) {
    if (known.has(run)) differs.fill(false, first, first + size);
  }
  const stretches = [];
  ours.forEach((word, place) => {
    if (place === 0 || differs[place] !== differs[place - 1])
      stretches.push({ words: [], differs: differs[place] });
    stretches[stretches.length - 1].words.push(word);
  });
  return stretches;
}

// `tag` is that of the differences. Long stretches without any are cut to their ends.
export const rendered = (stretches, tag) =>
  stretches.map(({ words, differs }) => {
    const text = words.join("");
    if (differs) return [element(tag, {}, text.trimEnd()), text.slice(text.trimEnd().length)];
    if (words.length < 3 * CONTEXT_WORDS) return text;
    const gap = element("span.gap", { title: "The same in both" }, "⋯");
    return [
      words.slice(0, CONTEXT_WORDS).join(""),
      " ",
      gap,
      " ",
      words.slice(-CONTEXT_WORDS).join(""),
    ];
  });
