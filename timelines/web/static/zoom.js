// Dragging across the chart opens that period, at an address of its own.
const DAY = 86_400_000;
const LEAST_PIXELS = 6;

export function zoomByDragging() {
  document.documentElement.classList.add("draggable");
  document.addEventListener("dragstart", (event) => {
    if (event.target.closest?.(".chart")) event.preventDefault();
  });
  document.addEventListener("pointerdown", (down) => {
    const svg = down.target.closest(".chart svg");
    if (svg && down.button === 0) follow(svg, down);
  });
}

function follow(svg, down) {
  const { first, days } = svg.parentElement.dataset;
  const box = svg.getBoundingClientRect();
  const selection = svg.querySelector(".selection");
  const dragging = new AbortController();
  const share = (x) => Math.min(Math.max((x - box.left) / box.width, 0), 1);
  const range = (event) => [share(down.clientX), share(event.clientX)].sort((a, b) => a - b);
  const moved = (event) => Math.abs(event.clientX - down.clientX) >= LEAST_PIXELS;
  const dayAt = (part) => {
    const offset = Math.min(Math.floor(part * days), days - 1);
    return new Date(Date.parse(first) + offset * DAY).toISOString().slice(0, 10);
  };
  const on = (type, handle) => document.addEventListener(type, handle, { signal: dragging.signal });

  on("pointermove", (event) => {
    if (!moved(event)) return;
    svg.setPointerCapture(event.pointerId); // the release is then no click on a bar
    const [from, to] = range(event);
    selection.setAttribute("x", `${from * 100}%`);
    selection.setAttribute("width", `${(to - from) * 100}%`);
  });
  on("pointercancel", () => {
    dragging.abort();
    selection.setAttribute("width", 0);
  });
  on("pointerup", (event) => {
    dragging.abort();
    if (!moved(event)) return selection.setAttribute("width", 0);
    const address = new URL(location.pathname + location.search, location.origin);
    const [since, until] = range(event).map(dayAt);
    address.searchParams.set("since", since);
    address.searchParams.set("until", until);
    address.searchParams.delete("offset");
    location.assign(address);
  });
}
