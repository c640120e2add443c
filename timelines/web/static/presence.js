// An open page says so when the service stops answering, and goes when its session ends.
const EVERY = 4000;
const PATIENCE = 60_000;
const OUTAGE = "The service does not answer";
const ROLES = ["stranger", "reader", "owner"];
// A refresh is no visit: what it brings stays new until the reader comes back.
const UNATTENDED = { Accept: "text/html", "X-Timelines-Refresh": "1" };

const unanswered = new Set();

// Gives the status and the text of the reply. With no reply, the status is 0.
export async function ask(address) {
  let status = 0;
  let text = "";
  try {
    const reply = await fetch(address, { headers: UNATTENDED, signal: AbortSignal.timeout(PATIENCE) });
    [status, text] = [reply.status, await reply.text()];
  } catch {}
  if (status === 0 || status >= 500) unanswered.add(address);
  else unanswered.delete(address);
  showOutage(unanswered.size > 0);
  if (status === 401) leave();
  return { status, text };
}

export function watchPresence() {
  async function check() {
    if (document.hidden) return;
    const { status, text } = await ask("/role");
    if (status === 200 && ROLES.indexOf(text) < ROLES.indexOf(document.body.dataset.role)) leave();
  }
  document.addEventListener("visibilitychange", check);
  setInterval(check, EVERY);
}

// The next refresh that succeeds brings the true heading back.
function showOutage(isOut) {
  const [banner, heading] = ["#outage", "[data-health]"].map((part) => document.querySelector(part));
  const warning = isOut ? `${OUTAGE}, so this page may be out of date.` : "";
  if (banner.textContent !== warning) banner.textContent = warning;
  if (heading && isOut) heading.textContent = OUTAGE;
}

// A reload would send a form again, if this page is the answer to one.
function leave() {
  document.body.hidden = true;
  location.replace(location.pathname + location.search);
}
