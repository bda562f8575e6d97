// Reads a query in the one-file edition, as query.py does on the server. It follows filter.js.
// The index knows each word's spellings, so nothing here needs a stemmer or a dictionary.
"use strict";

const LONGEST_WORD = 16;
const SOUNDS = ["", "y", "s", "k", "j", "ch", ""];
let index;

function openIndex() {
  if (index) return;
  const { documents, scores, spellings, names, synonyms, sections, filler, endings } = edition.index;
  index = {
    ...edition.index,
    documents: documents.map(([id, kind, game, rule]) => ({ id, kind, game, rule })),
    scores: new Map(scores),
    spellings: new Map(spellings),
    names: new Map(names),
    synonyms: new Map(synonyms),
    sections: new Map(sections),
    filler: new Set(filler),
    endings: new Set(endings),
    sounds: spellings.map(([spelling]) => [spelling, soundAlike(spelling)]),
  };
}

const fold = (text) => foldKana(foldLetters(text));

// The same for a word and its usual misspellings.
function soundAlike(word) {
  if (/[^ -~]/.test(word)) return word.normalize("NFD").replace(/[\u3099\u309aッ]/g, "");
  const byEar = (...found) => SOUNDS[found.slice(1, 7).findIndex(Boolean) + 1];
  const plain = word.replace(/(ll)|(c(?=[ei]))|(qu(?=[ei])|c(?!h))|(g(?=[ei]))|(ch)|(h|(\w)(?=\7))/g, byEar);
  return plain.replaceAll("v", "b").replaceAll("z", "s").replaceAll("q", "k");
}

function isOneSlipFrom(word, other) {
  let same = 0;
  while (same < word.length && word[same] === other[same]) same++;
  const [a, b] = [word.slice(same), other.slice(same)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || a[1] + a[0] + a.slice(2) === b;
}

const termsOf = (spellings) => [...new Set(spellings.flatMap((spelling) => index.spellings.get(spelling) ?? []))];
const options = (terms, weight) => terms.map((term) => ({ terms: [term], weight }));
const spellingsThat = (test) => index.sounds.filter(test).map(([spelling]) => spelling);

// For a form that no text has: the longest stem that leaves an ending which some other word has.
function stemsOf(word) {
  const plainVowel = word.replace(/(ue|ie)(?=[^aeiou]+(o|[ae][sn]?)$)/, (vowel) => (vowel === "ue" ? "o" : "e"));
  for (const form of [word, plainVowel]) {
    for (let cut = form.length - 1; cut >= 3; cut--) {
      if (index.scores.has(form.slice(0, cut)) && index.endings.has(form.slice(cut))) return [form.slice(0, cut)];
    }
  }
  return [];
}

function corrected(word) {
  const { weights } = index;
  const sound = soundAlike(word);
  const canSlip = word.length > 2 && !/\d/.test(word);
  const same = canSlip ? spellingsThat(([, other]) => other === sound) : [];
  const near = canSlip && sound.length > 3 ? spellingsThat(([, other]) => isOneSlipFrom(sound, other)) : [];
  const spellings = (same.length ? same : near).filter((spelling) => !index.filler.has(spelling)).slice(0, 3);
  const terms = termsOf(spellings);
  if (!terms.length) return { options: [], forms: [word], share: same.length ? 0 : weights.unknownShare };

  const sorted = (letters) => [...letters].sort().join("");
  const guess = soundAlike(spellings[0]);
  const isDoubtful = guess.length === sound.length && sorted(guess) !== sorted(sound) && sound.length <= weights.shortWord;
  const certainty = same.length ? 1 : weights.guessed;
  return { options: options(terms, weights.correction), forms: [spellings[0], ...terms], certainty, isDoubtful };
}

// One thing that the query asks for. A text scores by the best of its options.
function clauseFor(word, unfinished) {
  const { completion, otherStem } = index.weights;
  const exact = termsOf([word]);
  const stems = exact.length ? [] : stemsOf(word);
  const longer = unfinished && !/^\d/.test(word) ? spellingsThat(([other]) => other.startsWith(word)).slice(0, 30) : [];
  const found = [
    ...options(exact, 1),
    ...options(stems, otherStem),
    ...options(termsOf(longer), exact.length ? completion / 2 : completion),
  ];
  if (!found.length) return corrected(word);
  if (!stems.length) return { options: found, forms: [word, ...exact] };
  // It may as well be a slip.
  const slip = corrected(word);
  return { options: [...found, ...slip.options], forms: [word, ...stems] };
}

// Japanese has no spaces. This is the split that covers most of it with the longest known words.
function splitJapanese(run) {
  const folded = (start, end) => foldKana(run.slice(start, end));
  const best = [{ worth: 0, words: [] }];
  for (let end = 1; end <= run.length; end++) {
    best[end] = { worth: best[end - 1].worth, words: [...best[end - 1].words, { written: run[end - 1] }] };
    for (let start = Math.max(0, end - LONGEST_WORD); start < end; start++) {
      const word = folded(start, end);
      const worth = best[start].worth + word.length ** 1.5;
      if (!index.spellings.has(word) || worth < best[end].worth) continue;
      if (worth === best[end].worth && best[end].words.slice(-1)[0].word) continue;
      best[end] = { worth, words: [...best[start].words, { written: run.slice(start, end), word }] };
    }
  }
  return best[run.length].words;
}

function japaneseClauses(run, unfinished) {
  const whole = clauseFor(foldKana(run), unfinished);
  const parts = splitJapanese(run);
  const isCovered = parts.every(({ word }) => word && !/^[ァ-ヺ]$/.test(word));
  if (index.spellings.has(foldKana(run)) || (whole.options.length && !isCovered)) return [whole];

  const clauses = [];
  let wasUnknown = false;
  for (const { written, word } of parts) {
    const isUnknown = /^[ァ-ヺー]$/.test(written) || (!word && !/^[ぁ-ゖ]$/.test(written));
    const terms = termsOf([word]);
    // Short stretches of hiragana are endings and particles, whatever word they may sound like.
    const isFiller = /^[ぁ-ゖ]{1,2}$/.test(written) || !terms.length || terms.some((term) => index.filler.has(term));
    if (isUnknown && !wasUnknown) clauses.push({ options: [], forms: [] });
    if (!isUnknown && !isFiller) clauses.push(clauseFor(word, false));
    wasUnknown = isUnknown;
  }
  return clauses;
}

// The words of each glossary term that players also call so.
function addSynonyms(clauses) {
  for (let start = 0; start < clauses.length; start++) {
    let keys = [""];
    for (let end = start + 1; end <= Math.min(start + index.weights.longestSynonym, clauses.length); end++) {
      keys = [...new Set(keys.flatMap((key) => clauses[end - 1].forms.slice(0, 3).map((form) => key + form)))];
      const weight = index.weights.synonym / (end - start);
      const meanings = keys.flatMap((key) => index.synonyms.get(key) ?? []).map((terms) => ({ terms, weight }));
      for (const clause of clauses.slice(start, end)) clause.options.push(...meanings);
    }
  }
}

// As sections.py does.
function sectionsNamedIn(query) {
  const inDigits = (kanji) => (index.kanjiNumbers.includes(kanji) ? index.kanjiNumbers.indexOf(kanji) : kanji);
  const text = query.normalize("NFKC").toLowerCase().trim().replace(new RegExp(index.kanjiChapter, "g"), inDigits);
  const numbers = [...text.matchAll(new RegExp(index.sectionPattern, "g"))].flatMap(([written, isUncertain]) => {
    const parts = written.match(/\d+/g);
    const isRange = parts.length === 2 && Number(parts[0]) < Number(parts[1]) && written !== text;
    return !isUncertain || (index.sections.has(parts.join(".")) && !isRange) ? [parts.join(".")] : [];
  });
  return [...new Set(numbers)];
}

function readQuery(text) {
  const runs = [...foldLetters(text).matchAll(WORDS)];
  const telling = runs.filter(([word]) => !index.filler.has(foldKana(word)));
  const clauses = (telling.length ? telling : runs).flatMap((run) => {
    const unfinished = run === runs[runs.length - 1] && !/\s$/.test(text);
    return run[1] ? japaneseClauses(run[0], unfinished) : [clauseFor(run[0], unfinished)];
  });
  addSynonyms(clauses);
  const isDoubtful = clauses.length > 0 && clauses.every((clause) => clause.isDoubtful || clause.share === 0);
  return { clauses, isDoubtful, name: foldKana(runs.map(([word]) => word).join("")), sections: sectionsNamedIn(text) };
}
