// Keeps a table's page up to date, and keeps what was entered until the server has it.
"use strict";

const POLL_EVERY = 1000;
const POLL_SPREAD = 0.1;
const PATIENCE = 8000;
const table = () => document.getElementById("table");
const UNSENT = `unsent ${table().dataset.home}`;
let isSending = false;

function request(url, options) {
  return fetch(url, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE), ...options });
}

function showOffline(state) {
  const notice = document.getElementById("offline");
  if (!notice) return;
  notice.hidden = !state;
  notice.textContent = notice.dataset[state] ?? "";
}

function showPage(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  document.querySelector("main").replaceWith(page.querySelector("main"));
  showScriptedControls();
}

// The server stores the same form once, however often it arrives.
async function send() {
  const { url, body } = JSON.parse(sessionStorage.getItem(UNSENT));
  isSending = true;
  for (const button of document.querySelectorAll("[data-record] button")) button.disabled = true;
  try {
    const response = await request(url, { method: "POST", body: new URLSearchParams(body) });
    if (response.status > 500) throw new Error(response.statusText);
    const html = await response.text();
    sessionStorage.removeItem(UNSENT);
    if (response.redirected && response.url !== location.href) return location.assign(response.url);
    showPage(html);
    if (!response.ok) scrollTo(0, 0);
    else document.querySelector(".weighty, .changes")?.scrollIntoView({ block: "nearest" });
  } catch {
    showOffline("sending");
  } finally {
    isSending = false;
  }
}

async function watch() {
  const shown = table();
  try {
    const headers = { "If-None-Match": `"${shown.dataset.pulse}"` };
    const response = await request(`${shown.dataset.home}/pulse`, { headers });
    if (response.status >= 500) throw new Error(response.statusText);
    showOffline(null);
    // A page on which someone is choosing or typing stays as it is; its version is checked when it is sent.
    const isTyping = [...shown.querySelectorAll("textarea")].some((field) => field.value);
    if (response.status === 304 || !("live" in shown.dataset) || isTyping) return;
    const html = await (await request(location.href)).text();
    if (table() === shown && !sessionStorage.getItem(UNSENT)) showPage(html);
  } catch {
    if (!sessionStorage.getItem(UNSENT)) showOffline("watching");
  }
}

async function tick() {
  if (table() && !isSending && !document.hidden) await (sessionStorage.getItem(UNSENT) ? send() : watch());
  // Phones that were answered together, after a slow moment, would otherwise ask together from then on.
  setTimeout(tick, POLL_EVERY * (1 + POLL_SPREAD * (2 * Math.random() - 1)));
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-record]")) return;
  event.preventDefault();
  if (sessionStorage.getItem(UNSENT)) return;
  const body = [...new FormData(event.target)];
  if (event.submitter?.name) body.push([event.submitter.name, event.submitter.value]);
  sessionStorage.setItem(UNSENT, JSON.stringify({ url: event.target.getAttribute("action"), body }));
  send();
});

// Back restores a page with its buttons still disabled and its version out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

tick();
