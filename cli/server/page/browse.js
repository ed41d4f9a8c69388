// The list of documents.

import { documentAt } from "./address.js";
import { get } from "./api.js";
import { headline, pager, snippetOf } from "./documents.js";
import { counted, element, notice, warnings } from "./dom.js";
import { FILTER, optionsForm } from "./options.js";

const PAGE_SIZE = 24;
const TITLE = { name: "title", label: "Title holds" };

export async function browse(address, page) {
  const heading = element("h1", {}, "Documents");
  page.show("Documents", heading, optionsForm(address, [TITLE, FILTER]));
  const parameters = [
    ...address.only("title", "where", "offset"),
    ["limit", PAGE_SIZE],
    ["fields", "text"],
  ];
  const reply = await get("documents", parameters, page.signal);
  heading.textContent = counted(reply.total, "document");
  const isFiltered = address.get("where") || address.get("title");
  const card = (record) =>
    element("li.card", {}, headline(record, documentAt(record.id)), snippetOf(record, record.text));
  page.append(
    warnings(reply),
    reply.total > 0
      ? element("ul.cards", {}, reply.documents.map(card))
      : isFiltered
        ? notice("No document meets this.", "Change the filter, or clear it.")
        : notice("The index is empty.", "Add documents with docsim add, and load this page again."),
    pager(address, PAGE_SIZE, reply.next !== null),
  );
}
