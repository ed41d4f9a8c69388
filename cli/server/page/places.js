// Back and forward return to where a view was left. A browser cannot do that for one that is drawn late.

history.scrollRestoration = "manual";

const places = new Map(); // by entry of the history
let entry = null;

// When the address has changed, and the old view is still drawn.
export function leavePlace() {
  const left = entry;
  if (history.state === null) history.replaceState(Math.random(), "");
  entry = history.state;
  if (left !== entry) places.set(left, { top: scrollY, href: document.activeElement.href });
}

export function returnToPlace() {
  const place = places.get(entry);
  if (!place) return;
  places.delete(entry);
  const link = [...document.querySelectorAll("main a")].find(({ href }) => href === place.href);
  link?.focus({ preventScroll: true });
  scrollTo(0, place.top);
}
