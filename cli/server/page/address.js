// Each view's address, such as #/document?id=a17&k=5. It holds all that the view depends on.

export class Address {
  constructor(view, parameters = {}) {
    this.view = view;
    this.parameters = new URLSearchParams(parameters);
  }

  static current() {
    const [, view, parameters] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
    return new Address(view, parameters);
  }

  get(name) {
    const values = this.parameters.getAll(name);
    if (name === "where" && values.length > 1) return `(${values.join(") and (")})`;
    return values[0] ?? null;
  }

  // A value of null, or an empty one, takes the parameter away. A list repeats it.
  with(changes, view = this.view) {
    const changed = new Address(view, this.parameters);
    for (const [name, value] of Object.entries(changes)) {
      changed.parameters.delete(name);
      for (const one of [value].flat()) {
        if (one !== null && one !== "") changed.parameters.append(name, one);
      }
    }
    return changed;
  }

  get href() {
    const parameters = String(this.parameters);
    return `#/${this.view}${parameters && "?"}${parameters}`;
  }

  go({ replace = false } = {}) {
    const before = location.href;
    replace ? location.replace(this.href) : location.assign(this.href);
    if (location.href === before) dispatchEvent(new Event("hashchange")); // to try again
  }

  // Those of `names` that it has, as parameters for the server.
  only(...names) {
    return [...this.parameters].filter(([name]) => names.includes(name));
  }
}

// Each link of a view repeats its address, so a long text stays in the tab.
const LONGEST_IN_ADDRESS = 4000;
// Together they fit a tab's storage.
const LONGEST_PASTE = 600000;
const PASTES_KEPT = 4;

export function queryBy(text) {
  if (text.length <= LONGEST_IN_ADDRESS) return { q: text };
  if (text.length > LONGEST_PASTE)
    throw new Error("This text is too long for the page. Send it to /query.");
  const pasted = Date.now();
  const older = Object.keys(sessionStorage)
    .filter((key) => key.startsWith("pasted "))
    .sort();
  for (const key of older.slice(0, 1 - PASTES_KEPT)) sessionStorage.removeItem(key);
  sessionStorage.setItem(`pasted ${pasted}`, text);
  return { pasted };
}

export function textOf(address) {
  if (address.get("pasted") === null) return address.get("q") || "";
  const text = sessionStorage.getItem(`pasted ${address.get("pasted")}`);
  if (text === null) throw new Error("This tab does not hold that long text. Paste it again.");
  return text;
}

// Another query, under the same options.
export const asking = (address, view, query) =>
  address.with(
    { id: null, q: null, pasted: null, hit: null, offset: null, unlike_id: null, ...query },
    view,
  );

export const documentAt = (id) => new Address("document", { id });

// A condition that holds for just this value.
export const equals = (key, value) => `${key}="${value.replaceAll('"', '""')}"`;
