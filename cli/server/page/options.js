// The options of a view as a form, and as the request that they come to.

import { textOf } from "./address.js";
import { hasToken } from "./api.js";
import { element } from "./dom.js";

export const FILTER = { name: "where", label: "Filter", example: "year>=2020", isWide: true };
export const SAME = { name: "same", label: "Same", example: "label" };

const LONGEST_ARGUMENT = 4000;

// The first choice is the default.
export const QUERY_OPTIONS = [
  FILTER,
  { name: "measure", label: "Measure", choices: ["cosine", "jaccard", "containment", "euclidean"] },
  {
    name: "weighting",
    label: "Weighting",
    choices: ["preset's", "log-tfidf", "tfidf", "count", "binary"],
  },
  { name: "k", label: "Hits", example: "10", isNumber: true },
  { name: "min_score", label: "Least score", example: "0.1", isNumber: true },
  SAME,
  { name: "distinct", label: "No copies from", example: "0.9", isNumber: true },
  { name: "recent", label: "Recent first", example: "date:30d" },
  { name: "expand", label: "Expand", isSwitch: true },
];

function control(option, value) {
  const common = { name: option.name, id: `option-${option.name}` };
  if (option.isSwitch) {
    return element("input", {
      ...common,
      type: "checkbox",
      value: "true",
      checked: value === "true",
    });
  }
  if (option.choices) {
    const choice = (text, place) =>
      element("option", { value: place > 0 ? text : "", selected: text === value }, text);
    return element("select", common, option.choices.map(choice));
  }
  return element("input", {
    ...common,
    value: value || "",
    placeholder: option.example && `e.g. ${option.example}`,
    inputMode: option.isNumber ? "decimal" : undefined,
    spellcheck: false,
    autocapitalize: "none",
  });
}

// Applying it goes to the first page of the same view.
export function optionsForm(address, options, ...more) {
  const field = (option) =>
    element(
      `label${option.isWide ? ".wide" : ""}${option.isSwitch ? ".switch" : ""}`,
      {},
      element("span", {}, option.label),
      control(option, address.get(option.name)),
    );
  const apply = element("button", { id: "apply" }, "Apply");
  const form = element("form.options", {}, more, options.map(field), apply);
  form.onsubmit = (event) => {
    event.preventDefault();
    const cleared = Object.fromEntries(options.map(({ name }) => [name, null]));
    address
      .with({ ...cleared, ...Object.fromEntries(new FormData(form)), offset: null })
      .go({ replace: document.activeElement.type === "range" });
  };
  form.onchange = (event) => {
    if (event.target.type !== "text") form.requestSubmit();
  };
  return form;
}

export function requestOf(address) {
  const id = address.get("id");
  const request = id !== null ? { id } : { text: textOf(address) };
  for (const { name, isNumber, isSwitch } of [
    ...QUERY_OPTIONS,
    { name: "offset", isNumber: true },
  ]) {
    const value = address.get(name);
    // A number that cannot be read goes as it is, so that the server says what is wrong.
    const isPlain = !isNumber || !Number.isFinite(Number(value));
    if (value !== null)
      request[name] = isSwitch ? value === "true" : isPlain ? value : Number(value);
  }

  if (id === null) delete request.same; // a text has no fields
  if (address.get("unlike_id") !== null) request.unlike_id = address.parameters.getAll("unlike_id");
  return request;
}

export function copyableRequest(request) {
  const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  const json = JSON.stringify(request);
  const command = [
    `curl ${quoted(new URL("query", location.href).href)}`,
    ...(hasToken() ? ['-H "Authorization: Bearer $DOCSIM_TOKEN"'] : []),
    json.length < LONGEST_ARGUMENT ? `--json ${quoted(json)}` : `--json @- <<'END'\n${json}\nEND`,
  ].join(" \\\n  ");
  const code = element("pre", { tabIndex: 0, ariaLabel: "The request" }, command);
  const copy = element("button", { ariaLive: "polite" }, "Copy");
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(command);
      copy.textContent = "Copied";
    } catch {
      // Without TLS, only a loopback page has a clipboard.
      getSelection().selectAllChildren(code);
      copy.textContent = "Press Ctrl-C";
    }
  };
  return element("div.request", {}, code, copy);
}
