// The editor: checks and a preview as you type, a draft that outlives the page, and Ctrl+Enter.
"use strict";

const editor = document.getElementById("editor");
const draftKey = (key) => `draft ${key}`;
const KEY = draftKey(editor.dataset.key);
// A draft keeps the revision and the source that it was begun from, so that the server can tell if either has moved on.
const keptFields = () => [...editor.elements].filter((field) => field.name && field.name !== "csrf" && !/checkbox|submit/.test(field.type));
let pending;
let waiting;

function keepDraft() {
  localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(keptFields().map((field) => [field.name, field.value]))));
  // Approval is of the saved text.
  document.getElementById("approve")?.remove();
}

function showPreview(html) {
  document.getElementById("preview").innerHTML = html;
  // A screen reader hears the findings when they change, not the whole preview at each pause.
  const findings = [...document.querySelectorAll(".findings li > span")].map((line) => line.textContent).join(". ");
  const status = document.getElementById("findings-status");
  if (status.textContent !== findings) status.textContent = findings;
}

async function check() {
  pending?.abort();
  pending = new AbortController();
  try {
    const body = new URLSearchParams(new FormData(editor));
    const response = await fetch(editor.dataset.preview, { method: "POST", body, signal: pending.signal });
    if (response.ok && !response.redirected) showPreview(await response.text());
  } catch {
    // The same checks run again on saving.
  }
}

function restoreDraft() {
  const draft = JSON.parse(localStorage.getItem(KEY)) ?? {};
  const differing = keptFields().filter((field) => field.name in draft && draft[field.name] !== field.value);
  if (differing.every((field) => field.type === "hidden")) return;
  for (const field of differing) field.value = draft[field.name];
  document.getElementById("restored").hidden = false;
  keepDraft();
  check();
}

// There they stand above the form, and would push it several screens down.
if (matchMedia("(max-width: 48rem)").matches) {
  for (const details of document.querySelectorAll("[data-closed-on-phones]")) details.open = false;
}

const address = new URL(location);
if (address.searchParams.has("saved")) {
  localStorage.removeItem(draftKey(address.searchParams.get("saved")));
  address.searchParams.delete("saved");
  history.replaceState(null, "", address);
}
if ("posted" in editor.dataset) keepDraft();
else restoreDraft();

editor.addEventListener("input", (event) => {
  if (event.target.type === "checkbox") return;
  keepDraft();
  clearTimeout(waiting);
  waiting = setTimeout(check, 250);
});

editor.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing && event.keyCode !== 229) {
    event.preventDefault();
    editor.requestSubmit(editor.querySelector('[value="next"]'));
  }
});

document.getElementById("discard").addEventListener("click", () => {
  localStorage.removeItem(KEY);
  location.replace(location.href);
});
