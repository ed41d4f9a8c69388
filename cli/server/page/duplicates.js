// Groups of duplicates, each member beside the first.

import { documentAt } from "./address.js";
import { getDocument, getLong } from "./api.js";
import { compare, rendered } from "./differences.js";
import { nameOf, pager } from "./documents.js";
import {
  counted,
  element,
  failure,
  notice,
  own,
  progressOf,
  startOf,
  warnings,
  whole,
} from "./dom.js";
import { FILTER, optionsForm, SAME } from "./options.js";

const PAGE_SIZE = 10;
const MEMBERS_AT_ONCE = 3;
const SLIDER_MILLISECONDS = 200;
const COMPARED_LENGTH = 200000;
const MEASURE = { name: "measure", label: "Measure", choices: ["cosine", "jaccard"] };

function threshold(value) {
  const shown = element("output", {}, Number(value).toFixed(2));
  const range = { type: "range", min: Math.min(0.3, value), max: 1, step: 0.01 };
  const slider = element("input", { id: "threshold", name: "min_score", ...range, value });
  slider.oninput = () => (shown.value = Number(slider.value).toFixed(2));
  return element(
    "label.wide",
    { htmlFor: slider.id },
    element("span", {}, "Least score ", shown),
    slider,
  );
}

function sideOf(record, other, tag) {
  const name = record.title ? rendered(compare(record.title, other.title || ""), tag) : record.id;
  const stretches = compare(
    startOf(record.text, COMPARED_LENGTH),
    startOf(other.text, COMPARED_LENGTH),
  );
  return element(
    "div",
    {},
    element(
      "a.name",
      { dir: "auto", href: documentAt(record.id).href, ariaLabel: nameOf(record) },
      name,
    ),
    record.title ? own("p.faint", [record.id, record.label].filter(Boolean).join(" · ")) : null,
    element("div.text.excerpt", { tabIndex: 0 }, rendered(stretches, tag)),
  );
}

function besideFirst(first, record) {
  const isCut = Math.max(first.text.length, record.text.length) > COMPARED_LENGTH;
  const pair = element("div.pair", {}, sideOf(first, record, "del"), sideOf(record, first, "ins"));
  const isMarked = pair.querySelector(".text :is(del, ins)") !== null;
  const remark =
    first.text === record.text
      ? "The texts are identical."
      : isCut
        ? "Only the starts of these long texts are compared."
        : !isMarked && "The texts differ only in order, spacing or repeats.";
  return element("div.member", {}, pair, remark && element("p.remark", {}, remark));
}

async function groupCard({ ids }, number, signal) {
  const rest = ids.slice(1);
  const more = element("button", {});
  const heading = element("h2", {}, `Group ${whole(number)} · ${counted(ids.length, "document")}`);
  const card = element("li.card", {}, heading, more);
  const showMore = async () => {
    const shown = [ids[0], ...rest.slice(0, MEMBERS_AT_ONCE)];
    more.disabled = true;
    try {
      const [first, ...others] = await Promise.all(shown.map((id) => getDocument(id, signal)));
      more.before(...others.map((record) => besideFirst(first, record)));
      rest.splice(0, MEMBERS_AT_ONCE);
    } catch (error) {
      more.before(failure(error));
    }
    more.textContent = `Show more of the other ${whole(rest.length)}`;
    more.hidden = rest.length === 0;
    more.disabled = false;
  };
  more.onclick = showMore;
  await showMore();
  return card;
}

export async function duplicates(address, page) {
  const least = address.get("min_score") || "0.9";
  const heading = element("h1", {}, "Duplicates");
  const progress = progressOf("Comparing all documents");
  page.show(
    "Duplicates",
    heading,
    optionsForm(address, [MEASURE, SAME, FILTER], threshold(least)),
    progress.view,
  );
  // A held arrow key must not start a job for each step.
  if (document.activeElement.id === "threshold")
    await new Promise((resolve) => setTimeout(resolve, SLIDER_MILLISECONDS));
  const parameters = [
    ...address.only("min_score", "measure", "same", "where", "offset"),
    ["limit", PAGE_SIZE],
  ];
  const reply = await getLong("duplicates", parameters, progress.update, page.signal).catch(
    (error) => {
      progress.view.remove();
      throw error;
    },
  );
  const first = Number(address.get("offset")) + 1;
  const cards = await Promise.all(
    reply.groups.map((group, place) => groupCard(group, first + place, page.signal)),
  );
  progress.view.remove();
  heading.textContent = `${counted(reply.total, "group")} of duplicates`;
  page.append(
    warnings(reply),
    reply.total > 0
      ? element("ol.groups", {}, cards)
      : notice(
          `No two documents score ${least} or more.`,
          "Move the slider to the left to find looser pairs.",
        ),
    pager(address, PAGE_SIZE, reply.next !== null),
  );
}
