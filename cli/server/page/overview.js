// The collection at a glance.

import { get, getLong } from "./api.js";
import { labelLink } from "./documents.js";
import {
  bar,
  counted,
  element,
  facts,
  failure,
  notice,
  own,
  percent,
  progressOf,
  whole,
} from "./dom.js";

const LABELS_SHOWN = 24;
const KEYS_SHOWN = 40;
const OTHERS = Symbol("other labels");

function byteSize(bytes) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power > 0 ? 1 : 0)} ${units[power]}`;
}

const commonest = (counts) => Object.entries(counts).sort((a, b) => b[1] - a[1]);
const section = (title, ...content) =>
  element("section.card", {}, element("h2", {}, title), content);

function tiles(stats, labels) {
  const time =
    stats.time &&
    new Date(stats.time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const figures = [
    ["documents", whole(stats.documents)],
    ["terms", stats.terms !== null && whole(stats.terms)],
    ["labels", whole(labels.length)],
    ["on disk", stats.bytes !== null && byteSize(stats.bytes)],
    ["without terms", stats.empty > 0 && whole(stats.empty)],
    ["last change", time],
  ];
  const tile = ([name, value]) =>
    value && element("li.card", {}, element("strong", {}, value), name);
  return element("ul.tiles", {}, figures.map(tile));
}

function settingOf([name, value]) {
  const counts = () =>
    Object.entries(value)
      .map((pair) => pair.join("="))
      .join(", ");
  const text = Array.isArray(value)
    ? counted(value.length, "word")
    : value instanceof Object
      ? counts()
      : value;
  return [
    name.replaceAll("_", " "),
    text === true ? "yes" : String(text || (text === false ? "no" : "none")),
  ];
}

function barChart(counts, most, nameOf) {
  const row = ([name, count]) =>
    element(
      "li",
      {},
      element("span", {}, nameOf(name)),
      bar(count / counts[0][1]),
      element("span.figure", {}, whole(count)),
    );
  return [
    element("ul.chart", {}, counts.slice(0, most).map(row)),
    counts.length > most && element("p.faint", {}, `and ${whole(counts.length - most)} more`),
  ];
}

// A row for each of the commonest labels, shaded by the share of it that each column got.
function confusionTable(cells, labels) {
  const shown = labels.slice(0, LABELS_SHOWN);
  const rows = new Map(shown.map(([label]) => [label, new Map()]));
  for (const { label, predicted, documents } of cells.filter((cell) => rows.has(cell.label))) {
    const column = predicted === null || rows.has(predicted) ? predicted : OTHERS;
    rows.get(label).set(column, (rows.get(label).get(column) || 0) + documents);
  }
  const isUsed = (column) => [...rows.values()].some((row) => row.has(column));
  const columns = [...rows.keys(), ...[OTHERS, null].filter(isUsed)];
  const nameOf = (column) =>
    column === null ? "(no label)" : column === OTHERS ? "(others)" : column;
  const cell = (label, total, column) => {
    const count = rows.get(label).get(column) || 0;
    const title = `${label} as ${nameOf(column)}: ${percent(count / total)}`;
    return element(
      column === label ? "td.right" : "td",
      { "--share": Math.sqrt(count / total), title },
      count > 0 && whole(count),
    );
  };
  const header = (column) => element("th", { scope: "col" }, own("span", nameOf(column)));
  const row = ([label, total]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, own("span", label)),
      columns.map((column) => cell(label, total, column)),
    );
  return element(
    "div.sideways",
    { tabIndex: 0, role: "region", ariaLabel: "The confusion table" },
    element(
      "table.confusion",
      {},
      element("thead", {}, element("tr", {}, element("td", {}), columns.map(header))),
      element("tbody", {}, shown.map(row)),
    ),
  );
}

async function evaluation(labels, onProgress, signal) {
  const figures = await getLong("eval", [], onProgress, signal);
  return element(
    "div",
    {},
    element(
      "p",
      {},
      element("strong", {}, percent(figures.accuracy)),
      " of the documents get their own label from the others, and ",
      element("strong", {}, percent(figures.precision_at_k)),
      " of their ten nearest carry it. A row is a true label, and a column a given one.",
    ),
    confusionTable(figures.confusion, labels),
  );
}

export async function overview(_address, page) {
  const [stats, counts] = await Promise.all(
    ["stats", "labels"].map((route) => get(route, {}, page.signal)),
  );
  const labels = commonest(counts.labels);
  const progress = progressOf("Labelling each document from the others");
  const keys = commonest(stats.keys);
  page.show(
    "Overview",
    element("h1", {}, "Overview"),
    tiles(stats, labels),
    element(
      "div.columns",
      {},
      section("Settings", facts(Object.entries(stats.settings).map(settingOf))),
      section(
        "Keys",
        keys.length > 0
          ? barChart(keys, KEYS_SHOWN, (key) => own("bdi", key))
          : element("p.faint", {}, "The documents have only ids and texts."),
      ),
      labels.length > 0 && section("Labels", barChart(labels, LABELS_SHOWN, labelLink)),
    ),
    labels.length > 1
      ? section("Which labels are confused", progress.view)
      : notice("There is no confusion table.", "It needs documents with two labels or more."),
  );
  if (labels.length > 1)
    progress.view.replaceWith(
      await evaluation(labels, progress.update, page.signal).catch(failure),
    );
}
