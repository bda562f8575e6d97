// What is typed into a desk form outlives the page, for its author alone, until the server has it.
"use strict";

const SENT = "draft sent";
const RECEIVED = ["saved", "noted", "unchanged"];
const draftKey = (form) => `draft ${JSON.stringify([form.dataset.author, form.dataset.draft])}`;
// Hidden fields say what the draft was begun from, so that the server can tell if the text has moved on since.
// A tick is a statement about what the page shows, so it is not kept.
const keptFields = (form) =>
  [...form.elements].filter((field) => field.name && field.name !== "csrf" && !/checkbox|submit/.test(field.type));
const valuesOf = (form) =>
  Object.fromEntries(keptFields(form).map((field) => [field.name, form.elements[field.name].value]));
const differ = (form, some, others) =>
  keptFields(form).some(({ name, type }) => type !== "hidden" && name in some && some[name] !== others[name]);

function keepDrafts(form) {
  const key = draftKey(form);
  const served = valuesOf(form);
  const isRefused = "refused" in form.dataset;
  const draft = JSON.parse(localStorage.getItem(key)) ?? {};

  // The editor adds a translators' note even when it hands the rest back.
  if (isRefused && draft.remark) localStorage.setItem(key, JSON.stringify({ ...draft, remark: "" }));
  if (!isRefused && differ(form, draft, served)) {
    for (const name of Object.keys(served)) form.elements[name].value = draft[name] ?? served[name];
    form.querySelector(".restored").hidden = false;
    form.dispatchEvent(new Event("input"));
  }
  form.addEventListener("input", () => {
    const values = valuesOf(form);
    if (isRefused || differ(form, values, served)) localStorage.setItem(key, JSON.stringify(values));
    else localStorage.removeItem(key);
  });
  form.querySelector(".restored button").addEventListener("click", () => {
    localStorage.removeItem(key);
    location.replace(location.href);
  });
}

document.addEventListener("submit", ({ target: form }) => {
  const key = "draft" in form.dataset ? draftKey(form) : "";
  sessionStorage.setItem(SENT, JSON.stringify({ key, draft: localStorage.getItem(key) }));
});

const address = new URL(location);
if (RECEIVED.some((name) => address.searchParams.has(name))) {
  // Only the draft that this tab sent: another tab may have typed on.
  const sent = JSON.parse(sessionStorage.getItem(SENT));
  if (sent && localStorage.getItem(sent.key) === sent.draft) localStorage.removeItem(sent.key);
  sessionStorage.removeItem(SENT);
}
for (const name of [...RECEIVED, "restored"]) address.searchParams.delete(name);
if (address.href !== location.href) history.replaceState(null, "", address);

document.querySelectorAll("form[data-draft]").forEach(keepDrafts);
