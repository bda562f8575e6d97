// The editor: checks and a preview as you type, and Ctrl+Enter.
"use strict";

const editor = document.getElementById("editor");
let pending;
let waiting;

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

// There they stand above the form, and would push it several screens down.
if (matchMedia("(max-width: 48rem)").matches) {
  for (const details of document.querySelectorAll("[data-closed-on-phones]")) details.open = false;
}

editor.addEventListener("input", (event) => {
  if (event.target.type === "checkbox" || event.target.name === "remark") return;
  clearTimeout(waiting);
  waiting = setTimeout(check, 250);
});

editor.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing && event.keyCode !== 229) {
    event.preventDefault();
    editor.querySelector(event.target.name === "remark" ? '[formaction^="/desk/note/"]' : '[value="next"]').click();
  }
});
