// How a document looks: in a list, and by itself.

import { Address, equals } from "./address.js";
import { element, facts, own, startOf, whole } from "./dom.js";

const SNIPPET_LENGTH = 320;
const FIELDS_IN_VIEW = 5;
export const SHOWN_LENGTH = 20000;

export const nameOf = (record) => record.title || record.id;

export const labelLink = (label) =>
  element(
    "a.label",
    { dir: "auto", href: new Address("", { where: equals("label", label) }).href },
    label,
  );

// Without the title, if that is its first line.
export function snippetOf(record, text) {
  const hasTitle = record.title && text.startsWith(`${record.title}\n`);
  return own("p.snippet", startOf(text.slice(hasTitle ? record.title.length : 0), SNIPPET_LENGTH));
}

export const headline = (record, address) =>
  element(
    "div.headline",
    {},
    element("a.name", { dir: "auto", href: address.href }, nameOf(record)),
    record.label ? labelLink(record.label) : null,
  );

// `start` is how its first SHOWN_LENGTH units look. `show` turns the rest into children.
export function longText(text, start = startOf(text, SHOWN_LENGTH), show = (rest) => rest) {
  const rest = text.slice(startOf(text, SHOWN_LENGTH).length);
  const body = element("div.text", {}, start);
  if (text.trim() === "") return element("p.faint", {}, "It has no text.");
  if (rest === "") return body;
  const more = element("button", {}, `Show ${whole(rest.length)} more characters`);
  more.onclick = async () => {
    more.remove();
    body.append(element("span", {}, await show(rest)));
  };
  return [body, more];
}

export function fieldsOf(record) {
  const fields = Object.entries(record)
    .filter(([key, value]) => !["id", "title", "label", "text"].includes(key) && value !== "")
    .map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)]);
  const list = facts([["id", record.id], ...fields]);
  if (fields.length <= FIELDS_IN_VIEW) return list;
  return element(
    "details.panel",
    {},
    element("summary", {}, `${whole(fields.length)} fields`),
    list,
  );
}

// Links to the pages before and after one of `size` items.
export function pager(address, size, hasNext) {
  const offset = Number(address.get("offset"));
  const link = (text, to) =>
    element("a.button", { href: address.with({ offset: to || null }).href }, text);
  return element(
    "nav.pager",
    { ariaLabel: "Pages" },
    offset > 0 && link("← Previous", Math.max(0, offset - size)),
    hasNext && link("Next →", offset + size),
  );
}
