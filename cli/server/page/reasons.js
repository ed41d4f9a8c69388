// Why a hit is one.

import { bar, counted, decimal, element, own } from "./dom.js";

export const scoreOf = (hit) =>
  "distance" in hit
    ? element("div.score", { title: "Distance" }, decimal(hit.distance))
    : element("div.score", { title: "Score" }, decimal(hit.score), bar(hit.score));

// A run of characters shows the edges of its word.
const legible = (term) => term.replace(/^ | $/g, "␣");

const PAIR = /^[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2}$/u;

// Such scripts are indexed by pairs of characters. Those that overlap read better as one word.
export function joinedPairs(terms) {
  const joined = [];
  for (const { term, contribution } of terms) {
    const words = joined.filter((one) => one.isJoined);
    if (words.some((word) => word.term.includes(term))) continue;
    const isPair = PAIR.test(term) && term.length === 2;
    const before = isPair && words.find((word) => word.term.endsWith(term[0]));
    const after = isPair && words.find((word) => word.term.startsWith(term[1]));
    if (before) before.term += term[1];
    else if (after) after.term = term[0] + after.term;
    else joined.push({ term, contribution, isJoined: isPair });
  }
  return joined;
}

export const termChips = (terms, most, hasFigures = false) =>
  element(
    "span.chips",
    {},
    terms
      .slice(0, most)
      .map(({ term, contribution }) =>
        element(
          "span.chip.term",
          { "--share": contribution / terms[0].contribution, title: decimal(contribution) },
          own("bdi", legible(term)),
          hasFigures && element("small", {}, decimal(contribution)),
        ),
      ),
  );

export function reasonsOf({ reasons = {}, similarity }) {
  const { same, recent, expand, passed_over: copies } = reasons;
  const parts = [
    same && `same: ${same.join(", ")}`,
    recent &&
      `${recent.undated ? "undated" : `${counted(Math.round(recent.days), "day")} old`}, of similarity ${decimal(similarity)}`,
    expand && "found by the second search",
    copies && `${copies.length} ${copies.length === 1 ? "copy" : "copies"} skipped above`,
  ].filter(Boolean);
  return parts.length > 0 && element("p.faint", {}, parts.join(" · "));
}
