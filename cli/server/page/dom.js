// Elements from data. A string becomes a text node, and never markup.

// A property that starts with "--" is one of CSS. Children may be nested lists, or null.
export function element(kind, properties, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  if (classes.length > 0) made.className = classes.join(" ");
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("--")) made.style.setProperty(name, value);
    else if (value !== undefined) made[name] = value;
  }
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) made.append(child);
  }
  return made;
}

// For the user's own text, which may run from right to left.
export const own = (kind, ...children) => element(kind, { dir: "auto" }, children);

export const whole = (number) => number.toLocaleString("en");
export const percent = (share) => `${(100 * share).toFixed(1)}%`;
export const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
export const decimal = (number) =>
  number > 0 && number < 0.001 ? number.toExponential(1) : number.toFixed(3);

// At most this many UTF-16 units, and no half of a character.
export const startOf = (text, length) => text.slice(0, length).replace(/[\ud800-\udbff]$/, "");

export const bar = (share) => element("span.bar", { "--share": share, ariaHidden: "true" });

export const notice = (heading, ...details) =>
  element(
    "div.notice",
    {},
    element("strong", {}, heading),
    details.map((one) => own("p", one)),
  );

export const failure = (error) =>
  element("div.notice.failure", { role: "alert" }, own("strong", error.message));

export const warnings = (reply) => (reply.warnings || []).map((text) => own("p.warning", text));

export const facts = (pairs) =>
  element(
    "dl.facts",
    {},
    pairs.map(([name, value]) => element("div", {}, own("dt", name), own("dd", value))),
  );

export function progressOf(doing) {
  const meter = element("progress", { ariaLabel: doing });
  return {
    view: element("div.notice", { role: "status" }, element("strong", {}, doing), meter),
    update({ done, total }) {
      if (total > 0) meter.value = done / total;
    },
  };
}
