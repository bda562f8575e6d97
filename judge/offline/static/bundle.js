// The bundle: unpacks its data, and shows the page that the address names. It comes last.
"use strict";

const main = document.getElementById("main");
// Standing in for the server, it keeps the app's own addresses. As a file, it has them after a #.
const standsIn = "standsIn" in document.documentElement.dataset;
const chosen = {};
let bundle, texts, beside, shownPlace;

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

// Of those in the same language and script: the one of the same region, else one of no region, else the first.
function closest(tag, codes) {
  try {
    const wanted = new Intl.Locale(tag).maximize();
    const alike = codes.filter((code) => {
      const { language, script } = new Intl.Locale(code).maximize();
      return language === wanted.language && script === wanted.script;
    });
    const inRegion = (region) => alike.find((code) => new Intl.Locale(code).region === region);
    return inRegion(new Intl.Locale(tag).region) ?? inRegion(undefined) ?? alike[0];
  } catch {
    return undefined; // Not a language tag.
  }
}

function chooseLanguages() {
  const codes = Object.keys(bundle.languages);
  // Each text is in one language here, so a reader gets one that is still being translated only by choosing it.
  const complete = codes.filter((code) => bundle.languages[code].isComplete);
  const preferred = [...navigator.languages, document.documentElement.lang].map((tag) => closest(tag, complete));
  const lang = [closest(choice("lang"), codes), ...preferred, ...codes].find(Boolean);
  const second = choice("beside");
  beside = codes.includes(second) ? [second, ...codes].find((code) => code !== lang) : undefined;
  texts = bundle.languages[lang];
  document.documentElement.lang = lang;
}

// Only for HTML from the bundle's data, which was escaped when it was built.
function parse(html, { pieces } = texts) {
  return Object.assign(document.createElement("template"), { innerHTML: withPieces(html, pieces) }).content;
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
  if (root.querySelector(".compare .on")) for (const prose of all("[data-entry]")) compare(prose, beside);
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

// The steps of a check that follow a secret differ only in what the history keeps of them.
const place = () => JSON.stringify([address().path, String(address().parameters), history.state?.sealed]);

function show() {
  const { path, parameters } = address();
  chooseLanguages();
  showFrame();

  const names = [`${path}?game=${tonightsGame(path, parameters)}`, path === "/search" ? "/" : path];
  const name = names.find((each) => each.startsWith("/") && each in texts.pages);
  main.replaceChildren(parse(name ? texts.pages[name] : texts.missing));
  const check = main.querySelector("[data-check]");
  check?.append(...questionOrRuling(check.dataset.check, parameters));
  showLatest();
  complete(main);
  main.className = main.querySelector(".pair") ? "wide compared" : "";
  document.title = `${main.querySelector("h1").textContent} · Judge`;
  (main.querySelector("h2[tabindex]") ?? main).focus({ preventScroll: true });
  if (name === "/") startSearch(parameters, path === "/search");
  linkChoices();
  showScriptedControls();
  showTonight();
  scrollTo(0, history.state?.scroll ?? 0);
  shownPlace = place();
  if (sheet.showModal) showSheet();
}

function keepScroll() {
  history.replaceState({ ...history.state, scroll: scrollY }, "");
}

// These take the place of those that ask the server.
window.loadQuestionWords = async () => bundle.questionWords;
window.loadSheet = async (path) => complete(element("div", {}, parse(texts.entries[path.replace("/rules/", "")].sheet)));

// Before a sheet opens too, since a reload brings its page back from that step of the history.
document.addEventListener("click", (event) => event.target.closest("a[href]") && keepScroll(), true);

document.addEventListener("click", (event) => {
  if (event.target.matches("[data-retry]")) location.reload();
  const link = event.target.closest("a[href^='/'], a[href^='#']");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.matches(".skip")) return main.focus();
  if (link.matches("[data-jump]")) {
    history.pushState(null, "");
    document.getElementById(link.getAttribute("href").slice(1)).scrollIntoView();
    return keepScroll();
  }
  const sealed = link.matches("[data-choose]") ? history.state?.sealed : link.dataset.sealed;
  history.pushState({ sealed }, "", link.href);
  show();
});

async function unpack() {
  const packed = atob(document.getElementById("data").textContent);
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  if (!window.DecompressionStream) return new Response(gunzip(bytes)).json();
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

unpack().then((data) => {
  bundle = data;
  history.scrollRestoration = "manual"; // The browser would try before the page is there.
  // A sheet, or a jump within the page, leaves the page as it is.
  addEventListener("popstate", () => (place() === shownPlace ? scrollTo(0, history.state?.scroll ?? 0) : show()));
  addEventListener("beforeunload", keepScroll);
  if (standsIn) {
    addEventListener("online", () => navigator.serviceWorker.controller?.postMessage("refresh"));
    // So that a reload asks the server again.
    history.replaceState(history.state, "", location.href.replace(/[?&]saved$/, ""));
  }
  show();
});
