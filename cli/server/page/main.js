// Shows the view that the address names.

import { Address, asking, queryBy, textOf } from "./address.js";
import { get, hasToken, setToken } from "./api.js";
import { browse } from "./browse.js";
import { element, failure, notice } from "./dom.js";
import { duplicates } from "./duplicates.js";
import { overview } from "./overview.js";
import { pairView } from "./pair.js";
import { leavePlace, returnToPlace } from "./places.js";
import { documentView, textView } from "./search.js";

const VIEWS = new Map([
  ["", browse],
  ["document", documentView],
  ["search", textView],
  ["duplicates", duplicates],
  ["overview", overview],
]);

const main = document.querySelector("main");
const typed = document.getElementById("typed");
const isQuery = (address) => ["document", "search"].includes(address.view);
let leaving = new AbortController();

// What a view draws on. Once another has started, it draws nothing.
class Page {
  constructor(signal) {
    this.signal = signal;
    this.isShown = false;
    this.startedIn = document.activeElement;
    this.edited = null; // while it loads
    document.addEventListener("input", ({ target }) => (this.edited = target), { signal });
  }

  // A control that was in use keeps the focus; otherwise the heading gets it.
  show(title, ...content) {
    this.signal.throwIfAborted();
    const active = document.activeElement;
    const inUse = main.contains(active) && active.id;
    const isTyping = active === typed && (this.edited === typed || this.startedIn !== typed);
    const isFirst = main.childElementCount === 0;
    main.replaceChildren();
    this.append(content);
    this.isShown = true;
    document.title = `${title} · docsim`;
    const heading = Object.assign(main.querySelector("h1"), { tabIndex: -1 });
    const control = inUse && document.getElementById(inUse);
    if (control && active === this.edited) control.value = active.value;
    if (!isFirst && !isTyping) (control || heading).focus({ preventScroll: true });
    if (!control) scrollTo(0, 0);
  }

  append(...content) {
    this.signal.throwIfAborted();
    main.append(...element("div", {}, content).childNodes);
  }
}

function askForToken(page, retry) {
  const input = element("input", {
    id: "token",
    type: "password",
    required: true,
    pattern: "\\s*[!-~]+\\s*",
    autocomplete: "off",
  });
  const form = element(
    "form.options",
    {},
    element("label.wide", {}, element("span", {}, "Token"), input),
    element("button.primary", {}, "Open"),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    setToken(input.value.trim());
    retry();
  };
  const advice =
    "It is the value of DOCSIM_TOKEN where the server was started. This tab keeps it until it is closed.";
  page.show(
    "Token",
    element(
      "div.card.narrow",
      {},
      element("h1", {}, "This index needs its token"),
      element("p", {}, advice),
      hasToken() && failure(new Error("That token is wrong.")),
      form,
    ),
  );
  input.focus();
}

function unknownView(_address, page) {
  page.show("Not found", element("h1", {}, "Not found"), notice("The page has no such view."));
}

let isAdmitted = false;

async function navigate() {
  leavePlace();
  leaving.abort();
  leaving = new AbortController();
  const page = new Page(leaving.signal);
  const address = Address.current();
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.hash === new Address(address.view).href ? "page" : null;
  }
  typed.value = "";
  main.ariaBusy = "true";
  main.dataset.address = location.hash;
  try {
    typed.value = textOf(address);
    // Once, so that no view has to look out for a missing token.
    if (!isAdmitted) await get("documents", { limit: 1 }, page.signal);
    isAdmitted = true;
    const view =
      isQuery(address) && address.get("hit") !== null ? pairView : VIEWS.get(address.view);
    await (view || unknownView)(address, page);
    page.signal.throwIfAborted();
    returnToPlace();
  } catch (error) {
    if (page.signal.aborted) return;
    if (error.code === "unauthenticated") askForToken(page, navigate);
    else if (page.isShown) page.append(failure(error));
    else page.show("Error", element("h1", {}, "That did not work"), failure(error));
  }
  if (!page.signal.aborted) main.ariaBusy = "false";
}

typed.form.onsubmit = (event) => {
  event.preventDefault();
  const address = Address.current();
  const q = typed.value.trim();
  try {
    if (q !== "") asking(isQuery(address) ? address : new Address(""), "search", queryBy(q)).go();
  } catch (error) {
    main.prepend(failure(error));
  }
};

// An input method uses Enter to end a syllable.
typed.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  typed.form.requestSubmit();
};

document.onkeydown = (event) => {
  if (
    event.key !== "/" ||
    event.ctrlKey ||
    event.metaKey ||
    event.target.matches("input, textarea, select")
  )
    return;
  event.preventDefault();
  typed.focus();
  typed.select();
};

window.onhashchange = navigate;
navigate();
