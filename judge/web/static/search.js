// Results as you type. The address follows, so that Back, reload and sharing keep the search.
"use strict";

const form = document.getElementById("search");
const results = document.getElementById("results");
let pending;
let settling;

async function search() {
  pending?.abort();
  clearTimeout(settling);
  pending = new AbortController();
  const parameters = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const hasQuery = form.q.value.trim() !== "";
  try {
    const url = `/search?${parameters}&partial&lang=${document.documentElement.lang}`;
    results.innerHTML = hasQuery ? await (await fetch(url, { signal: pending.signal })).text() : "";
    // Editors get to see what found nothing, but not every keystroke on the way there.
    if (results.querySelector(".notice")) settling = setTimeout(() => fetch(`${url}&settled`).catch(() => {}), 2000);
  } catch (error) {
    if (error.name === "AbortError") return;
    results.innerHTML = '<p class="notice" data-status></p>';
    results.firstChild.textContent = form.dataset.offline;
    dispatchEvent(new Event("unreachable"));
  }
  document.getElementById("start").hidden = hasQuery;
  document.getElementById("search-status").textContent = results.querySelector("[data-status]")?.textContent ?? "";
  history.replaceState(null, "", parameters.toString() ? `/search?${parameters}` : "/");
  for (const link of document.querySelectorAll("a.language")) {
    parameters.set("lang", link.hreflang);
    link.href = `/search?${parameters}`;
  }
}

form.addEventListener("input", search);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  form.q.blur(); // Puts a phone's keyboard away.
  search();
});
