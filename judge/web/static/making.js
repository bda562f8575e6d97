// A question's or a chart's form: tried as it is typed, rearranged without leaving the page, and kept until it is saved.
"use strict";

{
  const PAUSE = 300;
  const SAVING = "making: saving";
  const form = document.getElementById("making");
  const chart = new URLSearchParams(location.search).get("chart");
  const ownKey = form && `draft ${JSON.stringify([form.dataset.author, location.pathname, chart])}`;
  // A save that was refused comes back without the address's query.
  const key = (form && "sent" in form.dataset && sessionStorage.getItem(SAVING)) || ownKey;
  let pending;
  let waiting;
  let keystrokes = 0;

  const typed = () => new URLSearchParams([...new FormData(form)].filter(([name]) => name !== "csrf"));
  const keep = () => localStorage.setItem(key, typed());

  // The form as the server gives it back, or nothing if its answer is another page.
  async function send(fields, action) {
    clearTimeout(waiting);
    pending?.abort();
    pending = new AbortController();
    const body = new URLSearchParams([...fields, ["csrf", form.elements.csrf.value], ["do", action]]);
    const response = await fetch(`${location.pathname}?partial`, { method: "POST", body, signal: pending.signal });
    return new DOMParser().parseFromString(await response.text(), "text/html").getElementById("making");
  }

  async function tryOut() {
    const sentAt = keystrokes;
    const fresh = await send(typed(), "try").catch(() => null);
    if (!fresh || sentAt !== keystrokes) return;
    const focused = document.activeElement.id;
    for (const part of fresh.querySelectorAll("[data-live]")) {
      const shown = document.getElementById(part.id);
      if (!shown || shown.innerHTML === part.innerHTML) continue;
      if (!shown.matches("select")) shown.replaceChildren(...part.childNodes);
      else if (choicesOf(shown) !== choicesOf(part)) refill(shown, part);
    }
    if (focused && document.activeElement.id !== focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  const choicesOf = (select) => JSON.stringify([...select.options].map(({ value, text }) => [value, text]));

  // The server leaves out an empty condition, so its lists are not always in the places of those on the page.
  function refill(select, fresh) {
    const chosen = select.selectedOptions[0];
    select.replaceChildren(...fresh.childNodes);
    if (![...select.options].some(({ value }) => value === chosen.value)) select.append(chosen);
    select.value = chosen.value;
  }

  function show(fresh) {
    form.replaceChildren(...fresh.childNodes);
    form.querySelector("[autofocus]")?.focus();
  }

  async function rearrange(button) {
    const sentAt = keystrokes;
    const fresh = await send(typed(), button.value).catch((error) => error.name === "AbortError" && "superseded");
    if (fresh === "superseded") return;
    if (sentAt !== keystrokes) return rearrange(button);
    if (fresh) {
      show(fresh);
      keep();
    } else {
      // The server's own page says what is wrong, and hands back what was typed.
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "do", value: button.value }));
      form.submit();
    }
  }

  async function restore(draft) {
    const fresh = await send(new URLSearchParams(draft), "try").catch(() => null);
    if (!fresh || keystrokes) return;
    show(fresh);
    form.querySelector(".restored").hidden = false;
  }

  function enliven() {
    form.addEventListener("input", ({ target }) => {
      keystrokes += 1;
      if (!target.name.startsWith("try-")) keep();
      clearTimeout(waiting);
      waiting = setTimeout(tryOut, target.matches("select") ? 0 : PAUSE);
    });
    form.addEventListener("submit", (event) => {
      if (["save", "remove"].includes(event.submitter.value)) return sessionStorage.setItem(SAVING, key);
      event.preventDefault();
      if (event.submitter.value === "try") tryOut();
      else rearrange(event.submitter);
    });
    form.addEventListener("click", ({ target }) => {
      if (!target.matches(".restored button")) return;
      localStorage.removeItem(key);
      location.replace(location.href.split("#")[0]);
    });
    if (!("sent" in form.dataset) && localStorage.getItem(key)) restore(localStorage.getItem(key));
  }

  if (form) {
    enliven();
  } else if (location.search === "?saved") {
    localStorage.removeItem(sessionStorage.getItem(SAVING));
    sessionStorage.removeItem(SAVING);
    history.replaceState(null, "", location.pathname);
  }
}
