// When the event stream has news, fetches this page again and swaps in its [data-live] parts.
import { ask } from "./presence.js";

const TYPES = ["added", "revised", "removed", "announced", "corrected", "withdrawn", "untracked", "reset"];
const SOON = 300;
const PAUSE = 2000;
const TIMER = 3000;
const RETRY = 15_000;

export function keepCurrent(root) {
  if (!root) return;
  let after = root.dataset.after;
  let stream, timer;
  let notBefore = 0;

  // A browser allows six connections to a host, so a hidden tab gives its own back.
  function listen() {
    stream?.close();
    if (document.hidden) return;
    const address = new URL(root.dataset.events, location.origin);
    address.searchParams.set("after", after);
    stream = new EventSource(address);
    stream.onerror = ({ target }) => target.readyState === EventSource.CLOSED && setTimeout(listen, RETRY);
    for (const type of TYPES) {
      stream.addEventListener(type, (event) => {
        after = event.lastEventId;
        schedule(SOON);
      });
    }
  }

  function schedule(delay) {
    timer ??= setTimeout(refresh, Math.max(delay, notBefore - Date.now()));
  }

  async function refresh() {
    timer = undefined;
    if (isBusy()) return schedule(PAUSE);
    notBefore = Date.now() + PAUSE;
    const { status, text } = await ask(location.href);
    if (status === 404) return location.reload();
    if (status !== 200) return schedule(RETRY);
    const page = new DOMParser().parseFromString(text, "text/html");
    if (isBusy()) return schedule(PAUSE);
    swap(page);
    awaitBuilding();
  }

  // A scan that finds nothing sends no event.
  function awaitBuilding() {
    if (document.querySelector("[data-waiting]")) schedule(PAUSE);
  }

  document.addEventListener("visibilitychange", listen);
  listen();
  awaitBuilding();
}

// For a page that no event describes. It may be the answer to a form, so it names its address.
export function refreshOnTimer(root) {
  if (!root) return;
  const address = root.dataset.refresh;
  async function refresh() {
    if (!document.hidden && !isBusy()) {
      const text = await fetchPage(address);
      if (text && !isBusy()) swap(new DOMParser().parseFromString(text, "text/html"));
    }
    if (document.querySelector("[data-refresh]")) setTimeout(refresh, TIMER);
  }
  setTimeout(refresh, TIMER);
}

// For a page that says that it is not whole yet, and that no event describes.
export function refreshUntilRead(root) {
  if (!root?.querySelector("[data-waiting]")) return;
  setTimeout(async () => {
    const text = await fetchPage(location.href);
    if (text && !isBusy()) swap(new DOMParser().parseFromString(text, "text/html"));
    refreshUntilRead(document.getElementById(root.id));
  }, PAUSE);
}

async function fetchPage(address) {
  const { status, text } = await ask(address);
  return status === 200 && text;
}

function isBusy() {
  return document.querySelector("[data-live] :is(.reword[open], [data-form][open], :active)");
}

function swap(page) {
  const entries = (within) => [...within.querySelectorAll("[data-entry]")];
  const settled = entries(document).filter((entry) => !entry.classList.contains("arrived"));
  const shown = new Set(entries(document).map((entry) => entry.dataset.entry));
  const old = new Set(settled.map((entry) => entry.dataset.entry));
  for (const entry of entries(page)) entry.classList.toggle("arrived", !old.has(entry.dataset.entry));
  for (const details of document.querySelectorAll("[data-live] details[open]")) {
    page.getElementById(details.id)?.setAttribute("open", "");
  }
  const arrived = entries(page).filter((entry) => !shown.has(entry.dataset.entry));
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && !fresh.isEqualNode(part)) keepingFocus(part, () => part.replaceWith(fresh));
  }
  if (arrived.length) {
    document.getElementById("announcer").textContent = `New: ${arrived[0].querySelector(".text").textContent}`;
  }
}

function keepingFocus(part, replace) {
  const focused = document.activeElement;
  const anchor = part.contains(focused) && focused.closest("[id]").id;
  replace();
  const twins = document.getElementById(anchor)?.querySelectorAll(focused.tagName) ?? [];
  [...twins].find((twin) => twin.textContent === focused.textContent)?.focus({ preventScroll: true });
}
