// Keeps a table's page up to date, and hands what is entered on it to the outbox.
"use strict";

const POLL_EVERY = 1000;
const POLL_SPREAD = 0.1;
const table = () => document.getElementById("table");
const HOME = table().dataset.home;
const ENTRY_STEP = /^\/(new|checks|subjects)\/./;
let entered; // The form that this page is sending, or shows the refusal of.
let step; // The link that this page follows as soon as the server answers.
let pressed; // Safari before 15.4 does not say which button sent a form.

const isSending = () => outbox.waiting().some((entry) => entry.home === HOME);

function showOffline(state) {
  const notice = document.getElementById("offline");
  if (!notice) return;
  notice.hidden = !state;
  notice.textContent = notice.dataset[state] ?? "";
}

function askPulse() {
  return askServer(`${HOME}/pulse`, { headers: { "If-None-Match": `"${table().dataset.pulse}"` } });
}

// A phone's keyboard would close, and an IME lose its word. The form's version is checked when it is sent.
function isTyping() {
  const fields = [...table().querySelectorAll("textarea, input[type=text], input:not([type])")];
  return fields.some((field) => field === document.activeElement || field.value !== field.defaultValue);
}

// An entry keeps the version that it was begun at, so that whatever came since is shown before it is recorded.
function freshAddress() {
  const address = new URL(location.href);
  const { since } = table().dataset;
  if (since && !address.searchParams.has("since")) address.searchParams.set("since", since);
  return address;
}

async function watch() {
  const shown = table();
  const mayRefresh = () => table() === shown && "live" in shown.dataset && !isTyping() && !isSending() && !entered && !step;
  try {
    const { response } = await askPulse();
    showOffline(null);
    if (response.status === 304 || !mayRefresh()) return;
    const { html } = await askServer(freshAddress());
    if (mayRefresh()) refreshPage(html);
  } catch {
    if (!isSending() && !step) showOffline("watching");
  }
}

// The browser's own error page would take the place of the steps so far.
async function takeStep() {
  const taken = step;
  try {
    await askPulse();
  } catch {
    if (step === taken) showOffline("stepping");
    return;
  }
  if (step !== taken) return;
  forgetStep();
  location.assign(taken.url);
}

function forgetStep() {
  if (step) outbox.drop(step);
  step = undefined;
}

async function tick() {
  if (table() && !document.hidden && !isSending()) await (step ? takeStep() : watch());
  // Phones that were answered together, after a slow moment, would otherwise ask together from then on.
  setTimeout(tick, POLL_EVERY * (1 + POLL_SPREAD * (2 * Math.random() - 1)));
}

outbox.isOnPage = (entry) =>
  entry.key === step?.key ||
  (table() && entry.home === HOME && (entry.key === entered?.key || outbox.waiting().some(({ key }) => key === entry.key)));

outbox.onSilence = (entry) => entry.home === HOME && showOffline("sending");

outbox.onChange = () => {
  const isBusy = isSending();
  for (const button of document.querySelectorAll("[data-record] button")) button.disabled = isBusy;
};

outbox.onReply = (entry, { response, html }) => {
  const isOwn = entry.key === entered?.key;
  // What an earlier page left behind is settled on the table's main screen, where it interrupts no other entry.
  if (!isOwn && (entry.home !== HOME || location.pathname !== HOME || entered)) return;
  if (response.redirected) {
    if (!isOwn) return;
    if (response.url !== location.href) return location.assign(response.url);
    entered = undefined;
    showPage(html);
    document.querySelector(".weighty, .todo.changes")?.scrollIntoView({ block: "nearest" });
  } else {
    entered = entry;
    // One whose link was replaced needs no decision, only the new link.
    outbox.setSeen(entry, response.status !== 401);
    showPage(html);
    scrollTo(0, 0);
  }
};

// Another tab has settled what this one was sending or showing, or shows why it was refused.
addEventListener("storage", (event) => event.key === entered?.key && location.assign(HOME));

document.addEventListener("click", (event) => {
  pressed = event.target.closest("button");
  const link = event.target.closest("#table a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  forgetStep();
  // A refusal's Cancel.
  if (entered && !isSending() && link.closest("[data-record]")) outbox.drop(entered);
  if (!link.pathname.startsWith(HOME) || !ENTRY_STEP.test(link.pathname.slice(HOME.length))) return;
  step = outbox.add({ home: HOME, url: link.href });
  event.preventDefault();
  takeStep();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  // Nothing of a seat's stays on a phone that leaves it.
  if (form.matches("[data-leaves]")) outbox.all().filter((entry) => entry.home === HOME).forEach(outbox.drop);
  if (form.matches(".keypad[method=get]")) {
    forgetStep();
    step = outbox.add({ home: HOME, url: `${location.origin}${new URL(form.action).pathname}?${new URLSearchParams(new FormData(form))}` });
    event.preventDefault();
    takeStep();
  }
  if (!form.matches("[data-record]")) return;
  const body = [...new FormData(form)];
  const button = event.submitter ?? pressed;
  if (button?.name && button.form === form) body.push([button.name, button.value]);
  const replaced = entered;
  // If storage is full, this throws and the browser sends the form itself.
  entered = outbox.add({ home: HOME, url: form.getAttribute("action"), body });
  event.preventDefault();
  forgetStep();
  if (replaced) outbox.drop(replaced);
  outbox.flush();
});

// Back restores a page with its buttons still disabled and its version out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

tick();
