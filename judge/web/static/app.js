// Improvements for every page. Everything works without them.
"use strict";

// Enter confirms an IME's conversion too. Safari has ended the composition by then, and tells only by the key code.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});

// After this long without an answer, the reader is told. The request goes on, in case the signal is only weak.
const SLOW_ANSWER = 2500;

const withQuery = (address, query) => address + (address.includes("?") ? "&" : "?") + query;

// A fragment of a page. What a proxy or a hotel's network sends in its place is a failure.
async function fetchFragment(address, signal, body) {
  const options = { signal, body, method: body ? "POST" : "GET" };
  const response = await fetch(withQuery(address, `partial&lang=${document.documentElement.lang}`), options);
  const fragment = Object.assign(document.createElement("template"), { innerHTML: await response.text() }).content;
  if (fragment.firstElementChild?.matches("[data-fragment]")) return fragment;
  throw Object.assign(new Error(response.statusText), { status: response.status });
}

// The service worker shows its saved copy for such an address, without waiting for the server.
function inSavedCopy(address) {
  return "hasCopy" in document.documentElement.dataset && withQuery(address, "saved");
}

// Says that the server is not answering, and offers the ways on. Nothing leaves the page by itself.
function noAnswer(address, tryAgain) {
  const message = document.getElementById("no-answer").content.cloneNode(true);
  const link = message.querySelector("[data-saved-copy]");
  if (address && inSavedCopy(address)) link.href = inSavedCopy(address);
  else link.remove();
  message.querySelector("button").addEventListener("click", tryAgain);
  return message;
}

// navigator.clipboard does not exist on http://192.168.x.x, which is how phones reach a laptop.
function copy(button) {
  const field = Object.assign(document.createElement("input"), { value: button.dataset.copy, readOnly: true });
  button.after(field);
  field.select();
  if (!document.execCommand("copy")) return; // The selected link stays, to be copied by hand.
  field.remove();
  button.focus();
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

function roll(button) {
  const die = () => 1 + Math.floor(Math.random() * 6);
  const total = Array.from({ length: Number(button.dataset.roll) }, die).reduce((sum, face) => sum + face);
  const key = document.querySelector(`[data-total="${total}"]`);
  key.classList.add("primary");
  button.disabled = true;
  setTimeout(() => key.click(), 700); // Long enough to see which number came up.
}

document.addEventListener("click", (event) => {
  if (event.target.matches("[data-copy]")) {
    copy(event.target);
  } else if (event.target.matches("[data-print]")) {
    print();
  } else if (event.target.closest("[data-roll]")) {
    roll(event.target.closest("[data-roll]"));
  }
});

function showScriptedControls() {
  for (const control of document.querySelectorAll("[data-copy], [data-print], [data-roll], [data-filter], [data-key], [data-scripted]")) {
    control.hidden = false;
  }
}

showScriptedControls();
