// Search in the bundle: ranks texts for what query.js has read, as search/engine.py does, and shows them.
"use strict";

const SNIPPET_LENGTH = 150;

// The term's BM25F score in each text that has it, as in search/term_scores.py.
function postings(term) {
  const { combinations, zones, lengths, totalLengths } = index.postings;
  const [distances, counted] = (index.terms.get(term) ?? ["", ""]).map(unpackNumbers);
  const counts = counted.map((number) => combinations[number]);
  const size = index.documents.length;
  const inZones = zones.map((zone, place) => {
    const field = `${zone}_${term.split(" ")[0]}`;
    const rarity = Math.log(size / (counts.filter((each) => each[place]).length + 1)) + 1;
    const [b, k] = [server.LENGTH_NORMALISATION[zone], server.SATURATION];
    const damping = (text) => k * (1 - b + (b * lengths[field][text] * size) / totalLengths[field]);
    return (text, count) => count && (server.ZONE_WEIGHTS[zone] * rarity * count * (k + 1)) / (count + damping(text));
  });
  let text = 0;
  const score = (row) => inZones.reduce((sum, inZone, place) => sum + inZone(text, counts[row][place]), 0);
  return new Map(distances.map((distance, row) => [(text += distance), score(row)]));
}

// Each text's score by its best option.
function match({ options, share }) {
  const best = new Map();
  for (const { terms, weight } of options) {
    const each = terms.map(postings);
    const numbers = [...each[0].keys()].filter((number) => each.every((scores) => scores.has(number)));
    if (!share && numbers.length > server.TOO_COMMON) continue;
    for (const number of numbers) {
      const sum = each.reduce((total, scores) => total + scores.get(number), 0);
      best.set(number, Math.max(best.get(number) ?? 0, (weight * sum) / terms.length));
    }
  }
  return best;
}

// Every text that matches, with its score and how much of the query it covers.
function scoreTexts(clauses) {
  const found = new Map();
  let total = 0;
  for (const clause of clauses) {
    const scores = match(clause);
    const importance = clause.share * Math.log(1 + index.documents.length / (scores.size + 3));
    total += importance;
    for (const [number, score] of scores) {
      const { sum = 0, covered = 0 } = found.get(number) ?? {};
      found.set(number, { sum: sum + score, covered: covered + importance * clause.certainty });
    }
  }
  return [...found].map(([number, { sum, covered }]) => {
    const text = index.documents[number];
    const coverage = covered / (total || 1);
    return { ...text, coverage, score: sum * text.weight * (server.LEAST_COVERAGE_WEIGHT + coverage ** 2) };
  });
}

// A rule is shown as itself, unless one of its FAQ entries or an imported passage matches clearly better.
function bestForRule([best, ...others]) {
  const support = others.find((hit) => hit.id !== best.id)?.score ?? 0;
  const rule = others.find((hit) => hit.id === best.rule);
  const prefersRule = rule && (best.kind === "term" || (["faq", "club-ruling"].includes(best.kind) && rule.score >= server.RULE_PREFERRED * best.score));
  const shown = prefersRule ? rule : best;
  return { id: shown.id, score: best.score + server.SECOND_MATCH * support, coverage: Math.max(best.coverage, shown.coverage) };
}

// One text for each of the best rules, the best first.
function bestRules(hits) {
  const limit = texts.counts.length - 1;
  hits.sort((a, b) => b.score - a.score);
  const strong = hits.filter((hit) => hit.score >= (hits[0].score * server.WEAKEST_SHOWN) / 2);
  const byRule = new Map();
  for (const hit of strong.slice(0, limit * server.TEXTS_PER_RESULT)) byRule.set(hit.rule, [...(byRule.get(hit.rule) ?? []), hit]);
  const rules = [...byRule.values()].map(bestForRule).sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1));
  return rules.filter((hit) => hit.score >= server.WEAKEST_SHOWN * rules[0].score).slice(0, limit);
}

// Matches the ways in which the query's terms are written, in folded text.
function highlighter(clauses) {
  const terms = new Set(clauses.flatMap(({ options, share }) => (share ? options.flatMap((option) => option.terms) : [])));
  const japanese = clauses.flatMap((clause) => clause.forms).filter((form) => JAPANESE_TEXT.test(form));
  // Kana match by their sound, which may be that of several words.
  const isHeard = (sound) => japanese.some((form) => form === sound || (sound.length > 2 && form.includes(sound)));
  const written = [...index.spellings].filter(([word, each]) => isHeard(word) || each.some((term) => terms.has(`word ${term}`)));
  const read = index.readings.filter(([sound]) => isHeard(sound));
  const patterns = [...written.map(([word]) => word), ...read.map(([, word]) => word), ...japanese]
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
  if (!offersChecks) item.replaceChildren(...item.querySelectorAll(".club, .result"));
  return complete(item);
}

// The passage that says that we do not have what the query names, as in search/outside.py.
function pageOutside(text, game) {
  const folded = foldKana(foldLetters(text));
  return index.outside.find(([page, names]) => (!game || page.startsWith(`${game}/`)) && new RegExp(names).test(folded))?.[0];
}

function showResults(form) {
  const hasQuery = form.q.value.trim() !== "";
  const parts = [];
  let status = "";
  if (hasQuery) {
    openIndex();
    const query = readQuery(form.q.value.slice(0, form.q.maxLength));
    const isWanted = (hit) => ["", hit.game].includes(form.game.value) && (hit.kind === "faq" || !form.faq.checked);
    let hits = bestRules(scoreTexts(query.clauses).filter(isWanted));
    const isCovered = hits[0]?.coverage >= server.CONFIDENT_COVERAGE;
    const outside = !(isCovered && /\/book-\d+\//.test(hits[0].id)) && pageOutside(form.q.value, form.game.value);
    if (outside && !form.faq.checked) hits = [{ id: outside }, ...hits.filter(({ id }) => id !== outside)].slice(0, texts.counts.length - 1);
    const isConfident = isCovered && !outside && !query.isDoubtful;
    const pattern = highlighter(query.clauses);
    const absent = query.sections.filter((number) => !index.sections.has(number));
    const notices = absent.map((number) => texts.labels.absentSection.replaceAll("$number", number));
    if (outside) notices.push(texts.labels.outside);
    else if (hits.length ? !isConfident : !notices.length) notices.push(hits.length ? texts.labels.guesses : texts.counts[0]);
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
