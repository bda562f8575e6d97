// Search in the one-file edition. The index knows each word's spellings and scores, so a query only looks them up.
"use strict";

// What a match is worth, against 1 for the very word that was typed.
const COMPLETION = 0.7;
const CORRECTION = 0.6;
const WHOLE_NAME = 5;
const SECTION_NUMBER = 50;
const KIND_WEIGHTS = { passage: 1, faq: 0.85, term: 0.8 };
const SECOND_MATCH = 0.15;
const RULE_PREFERRED = 0.75;
const WEAKEST_SHOWN = 0.12;
const CONFIDENT_COVERAGE = 0.5;
const LONGEST_WORD = 16;
const SNIPPET_LENGTH = 150;

let index;

function openIndex() {
  const { documents, scores, spellings, names, filler, japanese, kana } = edition.index;
  index ??= {
    documents: documents.map(([id, kind, game, rule]) => ({ id, kind, game, rule })),
    scores: new Map(scores),
    spellings: new Map(spellings),
    names: new Map(names),
    filler: new Set(filler),
    kana,
    kanaPattern: new RegExp(Object.keys(kana).sort((a, b) => b.length - a.length).join("|"), "g"),
    runs: new RegExp(`([${japanese}]+)|\\d+(?:\\.\\d+)+|(?:(?![${japanese}])[\\p{L}\\p{N}])+`, "gu"),
    japanese: new RegExp(`[${japanese}]`),
  };
}

function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").normalize("NFC");
  return bare.replace(index.kanaPattern, (kana) => index.kana[kana]);
}

// Japanese has no spaces. This is the split that covers most of it with the longest known words.
function splitJapanese(run) {
  const best = [{ worth: 0, words: [] }];
  for (let end = 1; end <= run.length; end++) {
    best[end] = best[end - 1];
    for (let start = Math.max(0, end - LONGEST_WORD); start < end; start++) {
      const word = run.slice(start, end);
      const worth = best[start].worth + word.length ** 1.5;
      if (!index.spellings.has(word) || worth <= best[end].worth) continue;
      best[end] = { worth, words: [...best[start].words, word] };
    }
  }
  return best.at(-1).words;
}

function isOneSlipFrom(word, other) {
  let same = 0;
  while (same < word.length && word[same] === other[same]) same++;
  const [a, b] = [word.slice(same), other.slice(same)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || a[1] + a[0] + a.slice(2) === b;
}

const spellingsThat = (test) => [...index.spellings.keys()].filter(test).slice(0, 30);
const termsOf = (spellings, weight) =>
  spellings.flatMap((spelling) => index.spellings.get(spelling) ?? []).map((term) => [term, weight]);

// The terms that a word may stand for, each with its weight.
function meanings(word, unfinished) {
  const exact = termsOf([word], 1);
  const longer = unfinished && !/^\d/.test(word) ? spellingsThat((other) => other.startsWith(word)) : [];
  const found = [...exact, ...termsOf(longer, exact.length ? COMPLETION / 2 : COMPLETION)];
  if (found.length || word.length < 4 || /\d/.test(word)) return found;
  const shorter = [1, 2, 3, 4, 5].map((cut) => word.slice(0, -cut)).filter((stem) => stem.length > 3);
  const stems = shorter.filter((stem) => index.spellings.has(stem)).slice(0, 1);
  return termsOf([...stems, ...spellingsThat((other) => isOneSlipFrom(word, other))], CORRECTION);
}

function japaneseMeanings(run, unfinished) {
  const whole = meanings(run, unfinished);
  if (index.spellings.has(run)) return [whole];
  // A lone kana is an ending or a particle.
  const words = splitJapanese(run).filter((word) => !/^[ァ-ヺ]$/.test(word) && index.spellings.get(word).length);
  const isTelling = (clause) => !clause.some(([term]) => index.filler.has(term));
  const terms = words.map((word) => meanings(word, false)).filter(isTelling);
  return whole.length && words.join("") !== run ? [whole] : terms;
}

// One clause for each word of the query.
function readQuery(text) {
  const folded = fold(text).replace(/\b[a-z](?:\.[a-z]\b)+/g, (initials) => initials.replaceAll(".", ""));
  const runs = [...folded.matchAll(index.runs)];
  const telling = runs.filter(([word]) => !index.filler.has(word));
  const clauses = (telling.length ? telling : runs).flatMap((run) => {
    const unfinished = run === runs.at(-1) && !/\s$/.test(text);
    return run[1] ? japaneseMeanings(run[0], unfinished) : [meanings(run[0], unfinished)];
  });
  return { clauses, words: runs.map(([word]) => word) };
}

function match({ clauses, words }) {
  const hits = new Map();
  const hit = (number) => hits.get(number) ?? hits.set(number, { score: 0, covered: 0 }).get(number);
  let total = 0;
  for (const clause of clauses) {
    const best = new Map();
    for (const [term, weight] of clause) {
      for (const [number, score] of index.scores.get(term)) {
        best.set(number, Math.max(best.get(number) ?? 0, weight * score));
      }
    }
    const importance = Math.log(1 + index.documents.length / (best.size + 3));
    total += importance;
    for (const [number, score] of best) {
      hit(number).score += score;
      hit(number).covered += importance;
    }
  }
  const numbers = words.filter((word) => /^\d+\.\d/.test(word)).map((word) => [word, SECTION_NUMBER]);
  for (const [name, worth] of [[words.join(""), WHOLE_NAME], ...numbers]) {
    for (const [number, weight] of index.names.get(name) ?? []) {
      hit(number).score += worth * weight;
      hit(number).covered = Infinity;
    }
  }
  return [...hits].map(([number, { score, covered }]) => {
    const entry = index.documents[number];
    const coverage = Math.min(1, covered / total);
    return { ...entry, coverage, score: score * KIND_WEIGHTS[entry.kind] * (0.25 + coverage ** 2) };
  });
}

// A rule appears once, and as itself unless one of its FAQ entries matches clearly better.
function rank(hits) {
  const byRule = new Map();
  hits.sort((a, b) => b.score - a.score);
  for (const hit of hits) byRule.set(hit.rule, [...(byRule.get(hit.rule) ?? []), hit]);
  const rules = [...byRule.values()].map(([best, ...others]) => {
    const least = best.kind === "term" ? 0 : RULE_PREFERRED * best.score;
    const rule = others.find((hit) => hit.id === best.rule && hit.score > least);
    const support = others.find((hit) => hit.id !== best.id)?.score ?? 0;
    const shown = best.kind === "passage" ? best : (rule ?? best);
    return { ...best, id: shown.id, score: best.score + SECOND_MATCH * support };
  });
  rules.sort((a, b) => b.score - a.score);
  return rules.filter((hit) => hit.score >= WEAKEST_SHOWN * rules[0].score).slice(0, texts.counts.length - 1);
}

// Matches the ways in which the query's terms are written, in folded text.
function highlighter(clauses) {
  const terms = new Set(clauses.flat().map(([term]) => term));
  const written = [...index.spellings].filter(([, each]) => each.some((term) => terms.has(term))).map(([word]) => word);
  const patterns = written
    .filter((word) => !/^[ァ-ヺ]$/.test(word))
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[^\p{L}\p{N}]/gu, "."))
    .map((word) => (index.japanese.test(word) ? word : `\\b${word}\\b`));
  return new RegExp(patterns.join("|") || "(?!)", "g");
}

function spans(text, pattern) {
  const folded = text.split("").map(fold);
  const origins = [...folded.flatMap((part, offset) => Array(part.length).fill(offset)), text.length];
  const matches = [...folded.join("").matchAll(pattern)];
  return matches.map((found) => [origins[found.index], origins[found.index + found[0].length]]);
}

function marked(text, pattern) {
  const parts = [];
  let done = 0;
  for (const [start, end] of spans(text, pattern)) {
    parts.push(text.slice(done, start), element("mark", {}, text.slice(start, end)));
    done = end;
  }
  return [...parts, text.slice(done)];
}

function snippet(id, pattern) {
  const text = parse(texts.entries[id].body).querySelector(".prose").textContent.replace(/\s+/g, " ").trim();
  const length = index.japanese.test(text.slice(0, 3)) ? SNIPPET_LENGTH / 2 : SNIPPET_LENGTH;
  const first = spans(text, pattern)[0]?.[0] ?? 0;
  const start = first < length / 2 ? 0 : Math.max(text.lastIndexOf(" ", first - length / 5) + 1, first - length / 3);
  const end = start + length;
  return [start ? "…" : "", ...marked(text.slice(start, end), pattern), end < text.length ? "…" : ""];
}

function resultItem({ id }, pattern, offersChecks) {
  const item = element("li", {}, parse(texts.entries[id].result));
  const title = item.querySelector("strong");
  for (const text of [title, ...title.querySelectorAll("*")].flatMap((part) => [...part.childNodes])) {
    if (text instanceof Text) text.replaceWith(...marked(text.data, pattern));
  }
  item.querySelector("[data-snippet]").append(...snippet(id, pattern));
  if (!offersChecks) item.replaceChildren(item.firstElementChild);
  return complete(item);
}

function showResults(form) {
  const hasQuery = form.q.value.trim() !== "";
  const parts = [];
  let status = "";
  if (hasQuery) {
    openIndex();
    const query = readQuery(form.q.value.slice(0, form.q.maxLength));
    const isWanted = (hit) => ["", hit.game].includes(form.game.value) && (hit.kind === "faq" || !form.faq.checked);
    const hits = rank(match(query).filter(isWanted));
    const isConfident = hits[0]?.coverage >= CONFIDENT_COVERAGE;
    const pattern = highlighter(query.clauses);
    status = hits.length && !isConfident ? texts.labels.guesses : texts.counts[hits.length];
    if (!isConfident) parts.push(element("p", { class: "notice" }, status));
    const items = hits.map((hit, place) => resultItem(hit, pattern, isConfident && place === 0));
    if (items.length) parts.push(element("ol", { class: "results" }, items));
  }
  document.getElementById("results").replaceChildren(...parts);
  document.getElementById("start").hidden = hasQuery;
  document.getElementById("search-status").textContent = status;
}

function startSearch(parameters, wantsFocus) {
  const form = document.getElementById("search");
  form.q.value = parameters.get("q") ?? "";
  form.game.value = parameters.get("game") ?? "";
  form.faq.checked = parameters.get("faq") === "1";
  form.addEventListener("input", () => {
    showResults(form);
    history.replaceState(null, "", linkTo("/search", [...new FormData(form)].filter(([, value]) => value)));
    linkChoices();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    form.q.blur(); // Puts a phone's keyboard away.
  });
  showResults(form);
  if (wantsFocus && !form.q.value) form.q.focus();
}
