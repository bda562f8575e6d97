// Remembers the answers that last for tonight's game, on this phone alone. Only a tap is remembered, never an address:
// an example or a shared link is about some other game.
"use strict";

const MINUTE = 60_000;
const GAME_LASTS = 8 * 60 * MINUTE;
// What has not happened yet may happen while nobody asks Judge, so a "no" is asked again before long.
const NO_LASTS = 20 * MINUTE;

// When each answer, written as `game/fact=value`, was given.
function tonight() {
  const isFresh = ([answer, time]) => Date.now() - time < (answer.endsWith("=no") ? NO_LASTS : GAME_LASTS);
  try {
    return Object.fromEntries(Object.entries(JSON.parse(localStorage.getItem("tonight")) ?? {}).filter(isFresh));
  } catch {
    return {}; // The browser allows no storage, so every answer is asked for.
  }
}

function changeTonight(forgotten, added) {
  const kept = Object.entries(tonight()).filter(([answer]) => !forgotten.some((start) => answer.startsWith(start)));
  const answers = Object.fromEntries([...kept, ...added.map((answer) => [answer, Date.now()])]);
  try {
    localStorage.setItem("tonight", JSON.stringify(answers));
  } catch {
    // As above.
  }
}

const listedIn = (attribute) => attribute?.split(" ").filter(Boolean) ?? [];

// Shows what is remembered. An answer that differs by player is only offered first, since the phone may serve several.
function showTonight() {
  const remembered = tonight();
  for (const box of document.querySelectorAll(".tonight")) {
    for (const chip of box.querySelectorAll(".chip")) chip.hidden = !(chip.dataset.forget in remembered);
    box.hidden = !box.querySelector(".chip:not([hidden])");
  }
  for (const button of document.querySelectorAll(".options [data-suggest]")) {
    if (!(button.dataset.suggest in remembered)) continue;
    button.classList.add("on");
    button.parentElement.prepend(button);
  }
}

// Follows the link that gives most of the remembered answers. Not on going back, which would then be impossible.
function answerFromTonight() {
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") return;
  const remembered = tonight();
  const answersOf = (link) => listedIn(link.dataset.remember);
  const links = [...document.querySelectorAll("[data-recalls] [data-remember]")];
  const fitting = links.filter((link) => answersOf(link).every((answer) => answer in remembered));
  const [best] = fitting.sort((one, other) => answersOf(other).length - answersOf(one).length);
  if (best) location.replace(best.href);
}

document.addEventListener(
  "click",
  ({ target }) => {
    const said = target.closest("[data-remember], [data-suggest], [data-forget]")?.dataset;
    // That it was asked at all may hint at a secret.
    if (!said || target.closest(".prompt")?.querySelector(".private")) return;
    const replaced = listedIn(said.remember).map((answer) => answer.replace(/=.*/, "="));
    changeTonight([...replaced, ...listedIn(said.forget)], listedIn(said.remember ?? said.suggest));
    if (said.forget) showTonight();
  },
  { capture: true },
);

showTonight();
answerFromTonight();
