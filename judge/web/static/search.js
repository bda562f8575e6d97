// Results as you type. The address follows, so that Back, reload and sharing keep the search. It follows app.js.
// What is typed may hold a secret, so it is posted, and the server says what the address may show of it.
"use strict";

const TYPING_PAUSE = 2000;
const form = document.getElementById("search");
const results = document.getElementById("results");
let pending;
let askingAgain;
let waiting;
let isUnanswered = false;
let answeredAddress;

const searchFields = () => new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
const path = form.getAttribute("action");
// The saved copy has no tables, and asks no server.
const addressInCopy = () => path === "/search" && `/search?${searchFields()}`;
const hasQuery = () => form.q.value.trim() !== "";
const isIndexing = () => results.querySelector("progress") !== null;

function followIndexing() {
  if (isIndexing()) askingAgain = setTimeout(search, 700);
}

function showResults(...parts) {
  results.replaceChildren(...parts);
  for (const start of document.querySelectorAll("#start")) start.hidden = hasQuery();
  const status = document.getElementById("search-status");
  const told = results.querySelector("[data-status]")?.textContent ?? "";
  // A screen reader would repeat it at each step of the progress.
  if (!isIndexing() || status.textContent !== told) status.textContent = told;
}

function showNoAnswer() {
  isUnanswered = true;
  showResults(noAnswer(addressInCopy(), search));
}

// Not at each keystroke: the beginning of a secret sentence is not yet known for one, and histories keep addresses.
function followInAddress() {
  if (!answeredAddress) return;
  for (const link of document.querySelectorAll("a.language")) link.href = withQuery(answeredAddress, `lang=${link.hreflang}`);
  try {
    history.replaceState(null, "", answeredAddress);
  } catch {
    // Safari allows only so many changes in half a minute.
  }
}

function settle() {
  followInAddress();
  // Editors get to see what found nothing, but not every keystroke on the way there.
  if (results.querySelector(".notice")) fetchFragment(`${path}?settled`, undefined, searchFields()).catch(() => {});
}

async function search() {
  pending?.abort();
  clearTimeout(askingAgain);
  const { signal } = (pending = new AbortController());
  answeredAddress = undefined;
  if (isUnanswered) showNoAnswer();
  // From the first keystroke that has had no answer, however many follow it.
  waiting ??= setTimeout(showNoAnswer, SLOW_ANSWER);
  try {
    const fragment = await fetchFragment(path, signal, searchFields());
    if (signal.aborted) return;
    isUnanswered = false;
    answeredAddress = fragment.firstElementChild.dataset.address;
    showResults(fragment);
    if (document.activeElement !== form.q || !hasQuery()) followInAddress();
    if (isIndexing()) followIndexing();
    else askingAgain = setTimeout(settle, TYPING_PAUSE);
  } catch {
    if (signal.aborted) return;
    showNoAnswer();
  }
  clearTimeout(waiting);
  waiting = undefined;
}

followIndexing();
form.addEventListener("input", search);
form.q.addEventListener("blur", followInAddress);
// A tap on a link leaves the focus where it is on an iPhone.
addEventListener("click", followInAddress, true);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  form.q.blur(); // Puts a phone's keyboard away.
  // The typing is over, so going to the saved copy loses none of it.
  if (isUnanswered && addressInCopy() && inSavedCopy(addressInCopy())) location.replace(inSavedCopy(addressInCopy()));
  else search();
});
