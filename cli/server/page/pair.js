// One hit beside the query, with the words that they share marked by their weight.

import { asking } from "./address.js";
import { get, getDocument, post } from "./api.js";
import { fieldsOf, labelLink, longText, nameOf, SHOWN_LENGTH } from "./documents.js";
import { counted, decimal, element, notice, startOf } from "./dom.js";
import { requestOf } from "./options.js";
import { reasonsOf, scoreOf, termChips } from "./reasons.js";

const TERMS_SHOWN = 14;
const MARKED_LENGTH = 300000; // fits the server's limit in any script

async function marked(text, terms, signal) {
  const start = startOf(text, MARKED_LENGTH);
  const { passages } = await post("marks", { text: start, terms }, signal);
  const parts = passages.map(({ text: part, weight }) =>
    weight > 0
      ? element("mark", { "--share": weight / terms[0].contribution, title: decimal(weight) }, part)
      : part,
  );
  return [parts, text.slice(start.length)];
}

// A record without an id is the user's text.
async function side(record, terms, doesTitleCount, address, signal) {
  const [title, text] = await Promise.all([
    marked(record.title || "", doesTitleCount ? terms : [], signal),
    marked(startOf(record.text, SHOWN_LENGTH), terms, signal),
  ]);
  const isStored = "id" in record;
  const name = record.title ? title : record.id;
  const link = () =>
    element("a", { href: asking(address, "document", { id: record.id }).href }, name);
  return element(
    "article.card",
    {},
    element("h2.name", { dir: "auto" }, isStored ? link() : "Your text"),
    record.label ? labelLink(record.label) : null,
    longText(record.text, text, (rest) => marked(rest, terms, signal).catch(() => rest)),
    isStored && fieldsOf(record),
  );
}

export async function pairView(address, page) {
  const request = requestOf(address);
  const { hits } = await post("query", { ...request, explain: true }, page.signal);
  const place = hits.findIndex(({ id }) => id === address.get("hit"));
  const link = (text, hit, id) =>
    element("a.button", { id, href: address.with({ hit }).href }, text);
  const back = link("All hits", null);
  if (place < 0) {
    const heading = element("h1", {}, "Side by side");
    return page.show(
      "Side by side",
      heading,
      notice("That document is no longer among these hits."),
      back,
    );
  }
  const hit = hits[place];
  const [{ settings }, ...records] = await Promise.all([
    get("stats", {}, page.signal),
    "id" in request ? getDocument(request.id, page.signal) : { text: request.text },
    getDocument(hit.id, page.signal),
  ]);
  const sides = await Promise.all(
    records.map((one) => side(one, hit.terms, settings.weight.title > 0, address, page.signal)),
  );
  const rank = (request.offset || 0) + place + 1;
  return page.show(
    `Beside ${nameOf(hit)}`,
    element(
      "div.toolbar",
      {},
      scoreOf(hit),
      element("h1", {}, `Hit ${rank}: ${counted(hit.terms.length, "shared term")}`),
      element(
        "nav.pager",
        { ariaLabel: "Hits" },
        back,
        place > 0 && link("← Previous", hits[place - 1].id, "previous-hit"),
        place + 1 < hits.length && link("Next →", hits[place + 1].id, "next-hit"),
      ),
    ),
    reasonsOf(hit),
    element("p", {}, termChips(hit.terms, TERMS_SHOWN, true)),
    element("div.pair", {}, sides),
  );
}
