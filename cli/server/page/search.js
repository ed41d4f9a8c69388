// A query, by a document or a text, beside its hits.

import { Address, asking, textOf } from "./address.js";
import { get, getDocument, post } from "./api.js";
import { fieldsOf, headline, labelLink, longText, nameOf, pager, snippetOf } from "./documents.js";
import { counted, element, failure, notice, own, warnings } from "./dom.js";
import { copyableRequest, optionsForm, QUERY_OPTIONS, requestOf, SAME } from "./options.js";
import { joinedPairs, reasonsOf, scoreOf, termChips } from "./reasons.js";

const LONGEST_TITLE = 200;
const TITLES_SHOWN = 8;
const TERMS_SHOWN = 5;

let areOptionsOpen = false;

function optionsPanel(address, request) {
  const options = QUERY_OPTIONS.filter((option) => option !== SAME || "id" in request);
  const dislikes = request.unlike_id || [];
  const chosen = options.filter(({ name }) => name in request && request[name] !== false);
  const shown = ({ name, isSwitch }) =>
    own("span.chip", isSwitch ? name : `${name} ${request[name]}`);
  const dislike = (id) =>
    element(
      "a.chip",
      {
        href: address.with({ unlike_id: dislikes.filter((other) => other !== id) }).href,
        title: "Undo",
      },
      "unlike ",
      own("bdi", id),
      " ✕",
    );
  const panel = element(
    "details.panel",
    { open: areOptionsOpen },
    element("summary", {}, "Options and request", chosen.map(shown)),
    optionsForm(address, options),
    copyableRequest(request),
  );
  panel.ontoggle = () => (areOptionsOpen = panel.open);
  return [panel, dislikes.length > 0 && element("p.chips", {}, dislikes.map(dislike))];
}

function hitItem(hit, rank, address) {
  const action = (text, changes) =>
    element("a", { href: address.with(changes).href, ariaLabel: `${text}: ${nameOf(hit)}` }, text);
  const dislikes = [...address.parameters.getAll("unlike_id"), hit.id];
  return element(
    "li.hit",
    { value: rank },
    scoreOf(hit),
    element(
      "div",
      {},
      headline(hit, asking(address, "document", { id: hit.id })),
      snippetOf(hit, hit.fields.text),
      reasonsOf(hit),
      element(
        "div.foot",
        {},
        termChips(joinedPairs(hit.terms.slice(0, 3 * TERMS_SHOWN)), TERMS_SHOWN),
        element(
          "span.actions",
          {},
          action("Side by side", { hit: hit.id }),
          action("Not like this", { unlike_id: dislikes }),
        ),
      ),
    ),
  );
}

async function hitList(address, request, signal) {
  const reply = await post("query", { ...request, explain: true, fields: "text" }, signal);
  const { offset = 0, k = 10 } = request;
  const hasOptions = Object.keys(request).length > 1;
  const why = hasOptions
    ? "None that meets the options shares a term with it."
    : "None shares a term with it.";
  return [
    warnings(reply),
    reply.hits.length > 0
      ? element(
          "ol.hits",
          {},
          reply.hits.map((hit, place) => hitItem(hit, offset + place + 1, address)),
        )
      : notice(offset > 0 ? "No more similar documents." : "No similar documents.", why),
    pager(address, k, reply.hits.length === k),
  ];
}

// A wrong option must leave the form in view.
async function showBeside(address, page, title, querySide) {
  const request = requestOf(address);
  const hits = await hitList(address, request, page.signal).catch(failure);
  const results = element(
    "section",
    {},
    element("h2", {}, "Similar documents"),
    optionsPanel(address, request),
    hits,
  );
  page.show(
    title,
    element("div.beside", {}, element("article.card.query", {}, querySide), results),
  );
}

export async function documentView(address, page) {
  const record = await getDocument(address.get("id") || "", page.signal);
  await showBeside(address, page, nameOf(record), [
    own("h1", nameOf(record)),
    record.label ? labelLink(record.label) : null,
    element(
      "div.scrolled",
      { tabIndex: 0, role: "region", ariaLabel: "The document" },
      longText(record.text),
      fieldsOf(record),
    ),
  ]);
}

async function titlesThatHold(text, address, signal) {
  if (text === "" || text.length > LONGEST_TITLE || text.includes("\n") || address.get("offset"))
    return null;
  const reply = await get(
    "documents",
    [
      ...address.only("where"),
      ...Object.entries({ title: text, limit: TITLES_SHOWN, fields: "text" }),
    ],
    signal,
  );
  const item = (record) =>
    element(
      "li",
      {},
      headline(record, asking(address, "document", { id: record.id })),
      snippetOf(record, record.text),
    );
  const all = new Address("", [["title", text], ...address.only("where")]).href;
  return (
    reply.total > 0 && [
      element("h2", {}, "Titles that hold it"),
      element("ul.titles", {}, reply.documents.map(item)),
      reply.next !== null && element("a", { href: all }, `All ${counted(reply.total, "title")}`),
    ]
  );
}

export async function textView(address, page) {
  const text = textOf(address);
  const titles = await titlesThatHold(text, address, page.signal).catch(() => null); // the hits show the error
  const words = element(
    "div.scrolled",
    { tabIndex: 0, role: "region", ariaLabel: "Your text" },
    longText(text),
    titles,
  );
  await showBeside(address, page, "Your text", [element("h1", {}, "Your text"), words]);
}
