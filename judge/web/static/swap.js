// Puts a newer copy of a page in place of the one that someone is looking at.
"use strict";

const mainOf = (html) => new DOMParser().parseFromString(html, "text/html").querySelector("main");

function showPage(html) {
  document.querySelector("main").replaceWith(mainOf(html));
  showScriptedControls();
}

// Nobody asked for this change, so what they had opened, ticked or focused stays, and a finger on its way hits nothing new.
function refreshPage(html) {
  const SETTLING = 500;
  const controls = () => [...document.querySelectorAll("main :is(a, button, summary, input[type=checkbox])")];
  const words = (element) => element?.textContent.replace(/\s+/g, " ").trim();
  // By what it holds, so that no other secret is uncovered in its place.
  const coverOf = (details) => words(details.matches(".secret") ? details : details.querySelector("summary"));
  const fold = (details) => `${words(details.closest("li")?.querySelector(".line"))} ${coverOf(details)}`;
  // Not a link's query, which may differ from one rendering to the next.
  const meaning = (control) =>
    JSON.stringify([words(control), control.pathname, control.name, control.value, words(control.closest("section")?.querySelector("h2"))]);
  const offer = (control) => {
    const { x, y } = control.getBoundingClientRect();
    return [meaning(control), control.form?.elements.version?.value, Math.round(x), Math.round(y)].join();
  };

  const open = new Set([...document.querySelectorAll("main details[open]")].map(fold));
  const ticks = new Map(controls().filter((control) => control.type === "checkbox").map((box) => [meaning(box), box.checked]));
  const settled = new Set(controls().filter((control) => !control.style.pointerEvents).map(offer));
  const focused = controls().includes(document.activeElement) && meaning(document.activeElement);
  const twins = () => controls().filter((control) => meaning(control) === focused);
  const rank = twins().indexOf(document.activeElement);

  showPage(html);
  outbox.draw();
  for (const details of document.querySelectorAll("main details")) details.open ||= open.has(fold(details));
  twins()[rank]?.focus({ preventScroll: true });
  for (const control of controls()) if (ticks.has(meaning(control))) control.checked = ticks.get(meaning(control));
  for (const control of controls().filter((each) => !settled.has(offer(each)))) {
    control.style.pointerEvents = "none";
    setTimeout(() => (control.style.pointerEvents = ""), SETTLING);
  }
}
