// The one-file edition: unpacks its data, and shows the page that the address names. It follows app.js.
"use strict";

const main = document.getElementById("main");
// Standing in for the server, it keeps the app's own addresses. As a file, it has them after a #.
const standsIn = "standsIn" in document.documentElement.dataset;
const chosen = {};
let edition, texts, beside;

function address() {
  const text = standsIn ? location.pathname + location.search : location.hash.slice(1);
  const [, path, query] = text.match(/^([^?]*)\??(.*)$/s);
  return { path: path || "/", parameters: new URLSearchParams(query) };
}

function linkTo(path, parameters = {}) {
  const query = String(new URLSearchParams(parameters));
  return (standsIn ? "" : "#") + path + (query && `?${query}`);
}

// A choice in the address is remembered, as the app does with a cookie.
function choice(name) {
  chosen[name] = address().parameters.get(name) ?? chosen[name];
  try {
    if (chosen[name]) localStorage.setItem(`judge-${name}`, chosen[name]);
    return localStorage.getItem(`judge-${name}`);
  } catch {
    return chosen[name]; // Some browsers give a local file no storage.
  }
}

function chooseLanguages() {
  const codes = Object.keys(edition.languages);
  const find = (tag) => codes.find((code) => [tag, tag.split("-")[0]].includes(code.toLowerCase()));
  const wanted = [choice("lang") ?? "", ...navigator.languages, document.documentElement.lang, ...codes];
  const lang = wanted.map((tag) => find(tag.toLowerCase())).find(Boolean);
  const second = choice("beside");
  beside = codes.includes(second) ? [second, ...codes].find((code) => code !== lang) : undefined;
  texts = edition.languages[lang];
  document.documentElement.lang = lang;
}

// Only for HTML from the edition's data, which was escaped when it was built.
function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

// Strings among the children are text.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}

function complete(root) {
  const all = (selector) => root.querySelectorAll(selector);
  for (const part of all("[data-if-beside]")) if (part.dataset.ifBeside !== beside) part.remove();
  for (const part of all("[data-unless-beside]")) if (part.dataset.unlessBeside === beside) part.remove();
  for (const slot of all("[data-body]")) slot.replaceChildren(parse(texts.entries[slot.dataset.body].body));
  for (const slot of all("[data-translation]")) {
    const { body } = edition.languages[beside].entries[slot.dataset.translation];
    slot.replaceChildren(parse(body).querySelector(".prose"));
  }
  for (const link of all("a[href^='/']")) link.href = linkTo(link.getAttribute("href"));
  return root;
}

function linkChoices() {
  for (const link of document.querySelectorAll("[data-choose]")) {
    const { path, parameters } = address();
    parameters.set(...link.dataset.choose.split("="));
    link.href = linkTo(path, parameters);
  }
}

function showFrame() {
  document.getElementById("header").replaceChildren(complete(parse(texts.header)));
  document.querySelector(".brand img").src = document.querySelector("link[rel=icon]").href;
  document.querySelector("[data-retry]").hidden = !standsIn;
  document.querySelector("footer").textContent = texts.footer;
  sheetBack.textContent = `← ${texts.labels.back}`;
  sheet.querySelector(".close").textContent = texts.labels.close;
}

function show() {
  const { path, parameters } = address();
  chooseLanguages();
  showFrame();
  sheet.close();

  const names = [`${path}?game=${parameters.get("game")}`, path === "/search" ? "/" : path];
  const name = names.find((each) => Object.hasOwn(texts.pages, each));
  main.replaceChildren(parse(name ? texts.pages[name] : texts.missing));
  const check = main.querySelector("[data-check]");
  check?.append(...interview(check.dataset.check, parameters));
  complete(main);
  main.classList.toggle("wide", Boolean(main.querySelector("section[data-if-beside]")));
  document.title = `${main.querySelector("h1").textContent} · Judge`;
  (main.querySelector("h2[tabindex]") ?? main).focus({ preventScroll: true });
  if (name === "/") startSearch(parameters, path === "/search");
  linkChoices();
  showScriptedControls();
  scrollTo(0, history.state?.scroll ?? 0);
}

function keepScroll() {
  history.replaceState({ scroll: scrollY }, "");
}

// Takes the place of app.js's, which asks the server.
window.peek = (link) => {
  const id = link.getAttribute("href").replace(/^#?\/rules\//, "");
  if (!sheet.open) openSheets.length = 0;
  openSheets.push(complete(element("div", {}, parse(texts.entries[id].sheet))).innerHTML);
  showTopSheet();
};

document.addEventListener("click", (event) => {
  if (event.target.matches("[data-retry]")) location.reload();
  const link = event.target.closest("a[href^='/'], a[href^='#']");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.matches(".skip")) return main.focus();
  keepScroll();
  history.pushState(null, "", link.href);
  show();
});

async function unpack() {
  const packed = atob(document.getElementById("data").textContent);
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

unpack().then((data) => {
  edition = data;
  history.scrollRestoration = "manual"; // The browser would try before the page is there.
  addEventListener("popstate", show);
  addEventListener("beforeunload", keepScroll);
  if (standsIn) addEventListener("online", () => navigator.serviceWorker.controller?.postMessage("refresh"));
  show();
});
