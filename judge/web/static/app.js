// Improvements for every page. Everything works without them.
"use strict";

// Enter confirms an IME's conversion too. Safari has ended the composition by then, and tells only by the key code.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});

// Rules and terms open over the page, so that the reader keeps their place.
const sheet = document.getElementById("sheet");
const sheetBody = document.getElementById("sheet-body");
const sheetBack = document.getElementById("sheet-back");
const openSheets = [];

function showTopSheet() {
  sheetBody.innerHTML = openSheets.at(-1);
  sheetBack.hidden = openSheets.length < 2;
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
  sheet.querySelector(".close").focus();
}

async function peek(link) {
  try {
    const response = await fetch(`${link.pathname}?partial&lang=${document.documentElement.lang}`);
    if (!response.ok) throw new Error(response.statusText);
    if (!sheet.open) openSheets.length = 0;
    openSheets.push(await response.text());
    showTopSheet();
  } catch {
    location.href = link.href;
  }
}

sheetBack.addEventListener("click", () => {
  openSheets.pop();
  showTopSheet();
});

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

// Narrows the list of questions. Accents, case and width make no difference.
function filterQuestions(text) {
  const fold = (words) => words.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  for (const group of document.querySelectorAll(".moment")) {
    const cards = [...group.querySelectorAll(".card")];
    for (const card of cards) {
      const haystack = fold(group.querySelector("h2").textContent + card.textContent);
      card.hidden = !fold(text).split(/\s+/).every((word) => haystack.includes(word));
    }
    group.hidden = cards.every((card) => card.hidden);
  }
  document.getElementById("no-questions").hidden = Boolean(document.querySelector(".moment:not([hidden])"));
}

document.addEventListener("input", (event) => {
  if (event.target.matches("[data-filter]")) filterQuestions(event.target.value);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.peek");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    peek(link);
  } else if (event.target === sheet) {
    sheet.close(); // Its backdrop.
  } else if (event.target.matches("[data-copy]")) {
    copy(event.target);
  } else if (event.target.matches("[data-print]")) {
    print();
  } else if (event.target.matches("[data-roll]")) {
    roll(event.target);
  }
});

function showScriptedControls() {
  for (const control of document.querySelectorAll("[data-copy], [data-print], [data-roll], [data-filter]")) {
    control.hidden = false;
  }
}

showScriptedControls();
