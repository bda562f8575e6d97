// The latest rulings of this phone, for the home page. A ruling that touches a secret has no data-reopen, and is not kept.
"use strict";

const MOST_RULINGS = 5;

function latestRulings() {
  try {
    return JSON.parse(localStorage.getItem("latest rulings")).filter(({ address }) => address.startsWith("/checks/"));
  } catch {
    return []; // There are none, or the browser allows no storage.
  }
}

function keepRulings(rulings) {
  try {
    localStorage.setItem("latest rulings", JSON.stringify(rulings.slice(0, MOST_RULINGS)));
  } catch {
    // As above.
  }
}

const rulingsOtherThan = (verdict) => latestRulings().filter(({ address }) => address !== verdict.dataset.reopen);

function listRulings() {
  const box = document.querySelector(".latest");
  if (!box) return;
  const { lang } = document.documentElement;
  const cards = latestRulings().map((ruling) => {
    const card = box.querySelector("template").content.firstElementChild.cloneNode(true);
    const [title, verdict, time] = card.children;
    card.setAttribute("href", ruling.address);
    card.dataset.tone = ruling.tone;
    Object.assign(title, { textContent: ruling.title, lang: ruling.lang });
    Object.assign(verdict, { textContent: ruling.verdict, lang: ruling.lang });
    time.textContent = new Date(ruling.time).toLocaleString(lang, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
    return card;
  });
  box.querySelector("div").replaceChildren(...cards);
  box.hidden = !cards.length;
}

// Keeps the ruling that the page shows, or lists them if it is the home page.
function showLatest() {
  const verdict = document.querySelector("[data-reopen]");
  if (verdict) {
    const { reopen: address, title, tone } = verdict.dataset;
    // Looking at it again does not make it a new ruling.
    const time = latestRulings().find((ruling) => ruling.address === address)?.time ?? Date.now();
    const club = document.querySelector("[data-club-note]")?.dataset.clubNote;
    const said = verdict.querySelector("h2").textContent + (club ? ` (${club})` : "");
    const ruling = { address, title, tone, time, verdict: said, lang: document.documentElement.lang };
    keepRulings([ruling, ...rulingsOtherThan(verdict)].sort((one, other) => other.time - one.time));
  }
  listRulings();
}

document.addEventListener(
  "click",
  ({ target }) => {
    const verdict = document.querySelector("[data-reopen]");
    // A ruling that is being corrected would stay on the list beside the right one.
    if (verdict && target.closest("a.chip")) keepRulings(rulingsOtherThan(verdict));
    if (!target.closest(".latest button")) return;
    keepRulings([]);
    listRulings();
  },
  { capture: true },
);

addEventListener("pageshow", (event) => event.persisted && showLatest());
showLatest();
