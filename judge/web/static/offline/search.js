// Search in the one-file edition: ranks texts for what query.js has read, as engine.py does, and shows them.
"use strict";

const SNIPPET_LENGTH = 150;
const JAPANESE_TEXT = new RegExp(`[${JAPANESE}]`);

// Each text's score by its best option. It needs all the terms of that option.
function scoresFor(clause) {
  const best = new Map();
  for (const { terms, weight } of clause.options) {
    const [first, ...others] = terms.map((term) => new Map(index.scores.get(term)));
    for (const [number, score] of first) {
      if (!others.every((other) => other.has(number))) continue;
      const sum = others.reduce((total, other) => total + other.get(number), score);
      best.set(number, Math.max(best.get(number) ?? 0, (weight * sum) / terms.length));
    }
  }
  return best;
}

function match({ clauses, name, sections }) {
  const { weights } = index;
  const hits = new Map();
  const hit = (number) => hits.get(number) ?? hits.set(number, { score: 0, covered: 0 }).get(number);
  let total = 0;
  function count(scores, { share = 1, certainty = 1 }) {
    const importance = share * Math.log(1 + index.documents.length / ([...scores].length + 3));
    total += importance;
    for (const [number, score] of scores) {
      hit(number).score += score;
      hit(number).covered += importance * certainty;
    }
  }

  const named = (text, weight) => (index.names.get(text) ?? []).map(([number, score]) => [number, weight * score]);
  for (const clause of clauses) count(scoresFor(clause), clause);
  for (const [number, score] of named(name, weights.wholeName)) {
    hit(number).score += score;
    hit(number).covered = total;
  }
  for (const number of sections) {
    count(named(index.sections.get(number), weights.sectionNumber), { share: weights.sectionShare });
  }
  return [...hits].map(([number, { score, covered }]) => {
    const entry = index.documents[number];
    const coverage = total ? covered / total : 1;
    return { ...entry, coverage, score: score * weights.kinds[entry.kind] * (weights.leastCoverage + coverage ** 2) };
  });
}

// A rule appears once, and as itself unless one of its FAQ entries matches clearly better.
function rank(hits) {
  const { rulePreferred, secondMatch, weakestShown } = index.weights;
  const byRule = new Map();
  hits.sort((a, b) => b.score - a.score);
  for (const hit of hits) byRule.set(hit.rule, [...(byRule.get(hit.rule) ?? []), hit]);
  const rules = [...byRule.values()].map(([best, ...others]) => {
    const least = best.kind === "term" ? 0 : rulePreferred * best.score;
    const rule = others.find((hit) => hit.id === best.rule && hit.score > least);
    const support = others.find((hit) => hit.id !== best.id)?.score ?? 0;
    const shown = best.kind === "passage" ? best : (rule ?? best);
    return { ...best, id: shown.id, score: best.score + secondMatch * support };
  });
  rules.sort((a, b) => b.score - a.score);
  return rules.filter((hit) => hit.score >= weakestShown * rules[0].score).slice(0, texts.counts.length - 1);
}

// Matches the ways in which the query's terms are written, in folded text.
function highlighter(clauses) {
  const terms = new Set(clauses.flatMap((clause) => clause.options.flatMap((option) => option.terms)));
  const written = [...index.spellings].filter(([, each]) => each.some((term) => terms.has(term))).map(([word]) => word);
  const patterns = written
    .filter((word) => !/^[ァ-ヺ]$/.test(word))
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[^\p{L}\p{N}]/gu, "."))
    .map((word) => (JAPANESE_TEXT.test(word) ? word : `\\b${word}\\b`));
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

// With each cell of a table after the name of its column, as markup.py has it.
function runningText(prose) {
  for (const table of prose.querySelectorAll("table")) {
    const [names, ...rows] = [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent));
    const labelled = (cell, column) => cell && (names[column] ? `${names[column]}: ${cell}` : cell);
    table.replaceWith(`${rows.map((row) => row.map(labelled).filter(Boolean).join(" · ")).join("; ")}.`);
  }
  return prose.textContent.replace(/\s+/g, " ").trim();
}

function snippet(id, pattern) {
  const text = runningText(parse(texts.entries[id].body).querySelector(".prose"));
  const length = JAPANESE_TEXT.test(text.slice(0, 3)) ? SNIPPET_LENGTH / 2 : SNIPPET_LENGTH;
  const first = spans(text, pattern)[0]?.[0] ?? 0;
  const start = first < length / 2 ? 0 : Math.max(text.lastIndexOf(" ", first - length / 5) + 1, first - length / 3);
  const end = start + length;
  return [start ? "…" : "", ...marked(text.slice(start, end), pattern), end < text.length ? "…" : ""];
}

function resultItem({ id }, pattern, offersChecks) {
  const item = element("li", {}, parse(texts.entries[id].result));
  const title = item.querySelector("[data-title]");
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
    const isConfident = hits[0]?.coverage >= index.weights.confidentCoverage && !query.isDoubtful;
    const pattern = highlighter(query.clauses);
    const absent = query.sections.filter((number) => !index.sections.has(number));
    const notices = absent.map((number) => texts.labels.absentSection.replaceAll("$number", number));
    if (hits.length ? !isConfident : !notices.length) notices.push(hits.length ? texts.labels.guesses : texts.counts[0]);
    status = notices[0] ?? texts.counts[hits.length];
    parts.push(...notices.map((notice) => element("p", { class: "notice" }, notice)));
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
    shownPlace = place();
    linkChoices();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    form.q.blur(); // Puts a phone's keyboard away.
  });
  showResults(form);
  if (wantsFocus && !form.q.value) form.q.focus();
}
