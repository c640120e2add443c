// Conveniences only: every page can be read and changed without them.
import { zoomByDragging } from "./zoom.js";
import { previewWhileTyping } from "./follow.js";
import { keepCurrent, refreshOnTimer, refreshUntilRead } from "./live.js";
import { watchPresence } from "./presence.js";

for (const button of document.querySelectorAll("[data-print], [data-dismiss]")) button.hidden = false;

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-dismiss]")) target.parentElement.remove();
  if (target.matches("textarea[readonly]")) target.select();
  if (!target.closest(".menu")) closeMenus();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus();
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("[type=search]").focus();
  }
});

// Arrow keys change a list at each step, so only a choice made with the pointer submits.
for (const list of document.querySelectorAll("[data-auto] select")) {
  let pointed = false;
  list.addEventListener("pointerdown", () => (pointed = true));
  list.addEventListener("keydown", () => (pointed = false));
  list.addEventListener("change", () => pointed && list.form.requestSubmit());
}

// Empty fields would clutter an address that people copy.
for (const form of document.querySelectorAll("[data-auto]")) {
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  });
}

// A browser shows a refusal that comes in the middle of an upload as a broken connection.
for (const form of document.querySelectorAll("[data-most-bytes]")) {
  const chooser = form.querySelector("[type=file]");
  chooser.addEventListener("change", () => {
    const size = [...chooser.files].reduce((sum, file) => sum + file.size, 0);
    chooser.setCustomValidity(size > form.dataset.mostBytes ? "This is too large to upload. Use the command timelines import." : "");
  });
}

document.addEventListener("submit", (event) => {
  if ("download" in event.target.dataset) return; // the page stays, and may send it again
  const isSecondClick = event.target.method === "post" && event.submitter?.hasAttribute("aria-busy");
  if (isSecondClick) event.preventDefault();
  event.submitter?.setAttribute("aria-busy", true);
});
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll("[aria-busy]")) button.removeAttribute("aria-busy");
});

// A form that comes back to the same page leaves the reader where they were.
const here = location.pathname + location.search;
document.addEventListener("submit", ({ target }) => {
  const stays = target.elements.back?.value === here && !target.elements.to;
  const open = [...document.querySelectorAll("details[open][id]:not(.reword)")].map(({ id }) => id);
  if (stays) sessionStorage.setItem("place", JSON.stringify({ here, top: scrollY, open }));
});
addEventListener("load", () => {
  const place = JSON.parse(sessionStorage.getItem("place"));
  sessionStorage.removeItem("place");
  if (place?.here !== here) return;
  for (const id of place.open) document.getElementById(id)?.setAttribute("open", "");
  scrollTo({ top: place.top, behavior: "instant" });
});

function closeMenus() {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
}

watchPresence();
zoomByDragging();
previewWhileTyping();
refreshUntilRead(document.querySelector("[data-until-read]"));
keepCurrent(document.querySelector("[data-events]"));
refreshOnTimer(document.querySelector("[data-refresh]"));
