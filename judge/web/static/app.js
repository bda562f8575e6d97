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
  }
});

for (const button of document.querySelectorAll("[data-copy], [data-print]")) button.hidden = false;
