// Shows, while a name is typed, what it is taken for and which headlines it would bring.
const TYPING = 400;

export function previewWhileTyping() {
  const timers = new WeakMap();
  const asked = (form) => new URLSearchParams(["name", "kind", "aliases"].map((name) => [name, form.elements[name].value])).toString();

  async function show(form) {
    const query = asked(form);
    const reply = await fetch(`/follow?${query}`, { headers: { Accept: "text/html" } }).catch(() => null);
    const page = new DOMParser().parseFromString(reply?.ok ? await reply.text() : "", "text/html");
    if (query === asked(form)) form.querySelector(".preview").replaceChildren(...(page.querySelector(".preview")?.childNodes ?? []));
  }

  document.addEventListener("input", ({ target: { form } }) => {
    if (!form?.matches(".follow")) return;
    form.querySelector("details").open = true;
    clearTimeout(timers.get(form));
    timers.set(form, setTimeout(show, TYPING, form));
  });
  document.addEventListener("click", (event) => {
    if (!event.target.matches("[data-phrase]")) return;
    event.preventDefault();
    const form = event.target.closest("form");
    form.elements.aliases.value = new URL(event.target.href).searchParams.get("aliases");
    show(form);
  });
}
