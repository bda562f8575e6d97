// Reads a query in the bundle, as search/query.py does on the server. It follows filter.js.
// A term is its kind and its text, as in "word capsul". What needs a stemmer or Sudachi is looked up, or else guessed.
"use strict";

const LONGEST_WORD = 16;
const SHORTEST_GUESSED_STEM = 3;
const USUAL_ENDING = 3;
const SOUNDS = ["", "y", "s", "k", "j", "ch", ""];
const JAPANESE_TEXT = new RegExp(`[${JAPANESE}]`);
const KANA_ONLY = /^[ぁ-ゖァ-ヺー]+$/;
// `server` has the constants of the server's search.
let index, server;

function openIndex() {
  if (index) return;
  const { documents, postings, functionWords, synonyms, sections, filler, constants } = bundle.index;
  const [distances, counts] = [postings.distances.split("\n"), postings.counts.split("\n")];
  const [spellings, stems] = [withStems(bundle.index.spellings), withStems(bundle.index.stems)];
  server = constants;
  index = {
    ...bundle.index,
    documents: documents.map(([id, kind, game, rule, weight]) => ({ id, kind, game, rule, weight })),
    terms: new Map(unpackWords(postings.terms).map((term, row) => [term, [distances[row], counts[row]]])),
    spellings: new Map(spellings),
    stems: new Map(stems),
    synonyms: new Map(synonyms),
    sections: new Map(sections),
    functionWords: new Set(functionWords),
    filler: new Set(filler),
    endings: usualEndings(stems),
    sounds: spellings.map(([spelling]) => [spelling, soundAlike(spelling)]),
  };
}

function withStems({ words, stems }) {
  const stem = (word, cut) => (typeof cut === "number" ? [...word].slice(0, -cut || undefined).join("") : cut);
  return unpackWords(words).map((word, row) => [word, stems[row].map((cut) => stem(word, cut))]);
}

// What the stemmers took off several words each.
function usualEndings(stems) {
  const counts = new Map();
  for (const [word, each] of stems) {
    const endings = each.filter((stem) => word.startsWith(stem)).map((stem) => word.slice(stem.length));
    for (const ending of new Set(endings)) counts.set(ending, (counts.get(ending) ?? 0) + 1);
  }
  return new Set([...counts.keys()].filter((ending) => counts.get(ending) >= USUAL_ENDING));
}

const fold = (text) => foldKana(foldLetters(text));

// The same for a word and its usual misspellings.
function soundAlike(word) {
  const large = (kana) => String.fromCharCode(kana.charCodeAt(0) + 1);
  if (/[^ -~]/.test(word)) return word.normalize("NFD").replace(/[\u3099\u309aッ]/g, "").replace(/[ャュョ]/g, large);
  const byEar = (...found) => SOUNDS[found.slice(1, 7).findIndex(Boolean) + 1];
  const plain = word.replace(/(ll)|(c(?=[ei]))|(qu(?=[ei])|c(?!h))|(g(?=[ei]))|(ch)|(h|(\w)(?=\7))/g, byEar);
  return plain.replaceAll("v", "b").replaceAll("z", "s").replaceAll("q", "k");
}

// A slip is a letter too many, too few or wrong, or two letters swapped.
function isWithin(slips, word, other) {
  if (word === other) return true;
  if (slips < Math.max(1, Math.abs(word.length - other.length))) return false;
  let same = 0;
  while (word[same] === other[same]) same++;
  const [a, b] = [word.slice(same), other.slice(same)];
  const mended = [[a.slice(1), b.slice(1)], [a.slice(1), b], [a, b.slice(1)]];
  if (a[0] === b[1] && a[1] === b[0]) mended.push([a.slice(2), b.slice(2)]);
  return mended.some((rest) => isWithin(slips - 1, ...rest));
}

const termsOf = (spellings) => spellings.flatMap((spelling) => index.spellings.get(spelling) ?? []);
const spellingsThat = (test) => index.sounds.filter(test).map(([spelling]) => spelling);
const wordOptions = (texts, weight) => [...new Set(texts)].map((text) => ({ terms: [`word ${text}`], weight }));
const isIndexed = (options) => options.some(({ terms }) => terms.every((term) => index.terms.has(term)));
const grams = (kind, text, size) =>
  Array.from({ length: Math.max(text.length - size + 1, 1) }, (_, start) => `${kind} ${text.slice(start, start + size)}`);

// One thing that the query asks for. A text scores by the best of its options, and needs all the terms of that one.
const clauseOf = (options, more) => ({ options, share: 1, forms: [], certainty: 1, ...more });

function completions(prefix, weight = server.COMPLETION) {
  return wordOptions(termsOf(spellingsThat(([other]) => other.startsWith(prefix)).slice(0, server.MOST_COMPLETIONS)), weight);
}

// For a form that no text has: the longest stem that leaves a usual ending.
function guessedStems(word) {
  for (let cut = word.length - 1; cut >= SHORTEST_GUESSED_STEM; cut--) {
    if (index.terms.has(`word ${word.slice(0, cut)}`) && index.endings.has(word.slice(cut))) return [word.slice(0, cut)];
  }
  return [];
}

function infinitiveStems(word) {
  const [, start, vowel, end] = word.match(/^(\w+)(ue|ie)([^aeiou]+)(?:o|[ae][sn]?)$/) ?? [];
  return start ? termsOf(["ar", "er", "ir"].map((kind) => start + server.PLAIN_VOWELS[vowel] + end + kind)) : [];
}

// The words that sound the same, or else the nearest: one slip away, or two in a long word that begins alike.
function corrections(word) {
  if (word.length < 3 || /\d/.test(word)) return [];
  const sound = soundAlike(word);
  const mostSlips = sound.length < 4 ? 0 : sound.length < 8 ? 1 : 2;
  for (let slips = 0; slips <= mostSlips; slips++) {
    const near = index.sounds.filter(([, other]) => (slips < 2 || other[0] === sound[0]) && isWithin(slips, sound, other));
    if (near.length) return near.slice(0, server.MOST_CORRECTIONS).map(([spelling]) => spelling);
  }
  return [];
}

function correct(clause, word) {
  const spellings = corrections(word);
  const typed = soundAlike(word);
  if (spellings.every((spelling) => index.filler.has(spelling))) {
    const isFiller = spellings.some((spelling) => [...typed].every((letter) => soundAlike(spelling).includes(letter)));
    clause.share = isFiller ? 0 : server.UNKNOWN_SHARE;
    return;
  }
  const sorted = (letters) => [...letters].sort().join("");
  const guessed = soundAlike(spellings[0]);
  clause.options.push(...wordOptions(termsOf(spellings), server.CORRECTION));
  clause.forms = [spellings[0], ...(index.stems.get(spellings[0]) ?? [])];
  clause.certainty = typed === guessed ? 1 : server.GUESSED;
  const isChanged = typed.length === guessed.length || typed[0] !== guessed[0];
  clause.isDoubtful = typed.length <= server.SHORT_WORD && isChanged && sorted(typed) !== sorted(guessed);
}

function alphabeticClause(word, unfinished, onlyFiller) {
  const guessed = index.stems.has(word) ? [] : guessedStems(word);
  // The guess stands for the stem in each language.
  const forms = [word, ...(index.stems.get(word) ?? Object.keys(bundle.languages).flatMap(() => guessed))];
  if (index.filler.has(word) && !onlyFiller) return clauseOf(wordOptions(forms, server.FILLER), { share: 0 });
  const options = [...wordOptions(forms, 1), ...wordOptions(infinitiveStems(word), server.OTHER_STEM)];
  if (unfinished && !/^\d/.test(word)) options.push(...completions(word, server.COMPLETION / (isIndexed(options) ? 2 : 1)));
  const clause = clauseOf(options, { forms });
  if (!isIndexed(options)) correct(clause, word);
  // A word with a guessed stem may as well be a slip.
  else if (guessed.length) options.push(...wordOptions(termsOf(corrections(word)), server.CORRECTION));
  return clause;
}

// Japanese has no spaces. This is the split that covers most of it with the longest known words.
function longestSplit(run) {
  const isKnown = (word) => index.spellings.has(word) || index.functionWords.has(word) || index.terms.has(`word ${word}`);
  const best = [{ worth: 0, words: [] }];
  for (let end = 1; end <= run.length; end++) {
    best[end] = { worth: best[end - 1].worth, words: [...best[end - 1].words, { written: run[end - 1] }] };
    for (let start = Math.max(0, end - LONGEST_WORD); start < end; start++) {
      const written = run.slice(start, end);
      const worth = best[start].worth + foldKana(written).length ** 1.5;
      if (!isKnown(foldKana(written)) || worth < best[end].worth) continue;
      if (worth === best[end].worth && best[end].words.slice(-1)[0].isKnown) continue;
      best[end] = { worth, words: [...best[start].words, { written, isKnown: true }] };
    }
  }
  return best[run.length].words;
}

// In place of Sudachi. What is left between the known words makes up unknown ones.
function japaneseWords(run) {
  const words = [];
  for (const { written, isKnown } of longestSplit(run)) {
    const isUnknown = /^[ァ-ヺー]$/.test(written) || (!isKnown && !/^[ぁ-ゖ]$/.test(written));
    const surface = foldKana(written);
    const lemmas = termsOf([surface]);
    // Short stretches of hiragana are endings and particles, whatever word they may sound like.
    const isParticle = /^[ぁ-ゖ]{1,2}$/.test(written) || index.functionWords.has(surface);
    const isFiller = isParticle || [surface, ...lemmas].some((word) => index.filler.has(word));
    if (isUnknown && words.slice(-1)[0]?.isUnknown) words.slice(-1)[0].surface += surface;
    else words.push(isUnknown ? { surface, lemmas: [], isUnknown } : { surface, lemmas, isFiller });
  }
  return words.filter((word) => word.surface);
}

function kanaClauses(run, words, unfinished, onlyFiller) {
  const kana = foldKana(run);
  if (!kana) return [];
  const clause = clauseOf(wordOptions([kana], 1), { forms: [kana] });
  if (unfinished && !isIndexed(clause.options)) clause.options.push(...completions(kana));
  const sounds = grams("sound", kana, 3);
  const isKnown = isIndexed([...clause.options, { terms: sounds }]);
  const telling = words.filter((word) => !word.isFiller);
  if (!isKnown && !telling.length && !onlyFiller) return [];
  if (!isKnown) correct(clause, kana);
  const isWord = isIndexed(clause.options) || index.synonyms.has(kana);
  const isSplit = !isKnown && !isWord && telling.some((word) => word.surface.length > 1 && !word.isUnknown);
  const share = isWord || isSplit ? 0 : 1 / 3;
  return [
    ...(isSplit ? japaneseClauses(words, unfinished, onlyFiller) : [{ ...clause, share: Number(isWord) }]),
    ...sounds.map((sound) => clauseOf([{ terms: [sound], weight: server.KANA_FRAGMENT }], { share })),
  ];
}

function japaneseClauses(words, unfinished, onlyFiller) {
  const clauses = words.filter((word) => !word.isFiller || onlyFiller).map((word) => {
    const { surface, lemmas } = word;
    const options = wordOptions([...lemmas, surface], 1);
    if (!isIndexed(options)) {
      if (surface.length > 2 && KANA_ONLY.test(surface)) options.push({ terms: grams("sound", surface, 3), weight: server.SAME_SOUND });
      if (surface.length > 1) options.push({ terms: grams("pair", surface, 2), weight: server.COMPLETION });
      if (unfinished && word === words[words.length - 1]) options.push(...completions(surface));
    }
    const clause = clauseOf(options, { forms: [surface, lemmas[0] ?? surface] });
    if (!isIndexed(options)) correct(clause, surface);
    return clause;
  });
  const characters = words.flatMap(({ surface, isFiller }) => [...surface].map((text) => ({ text, isFiller })));
  characters.slice(1).forEach((second, place) => {
    const first = characters[place];
    if (first.isFiller && second.isFiller) return;
    const weight = first.isFiller || second.isFiller ? server.FILLER : server.ADJACENT_CHARACTERS;
    clauses.push(clauseOf([{ terms: [`pair ${first.text}${second.text}`], weight }], { share: 0 }));
  });
  return clauses;
}

// The words of each glossary term that players also call so.
function addSynonyms(clauses) {
  for (let start = 0; start < clauses.length; start++) {
    for (let end = start + 1; end <= Math.min(start + server.LONGEST_SYNONYM, clauses.length); end++) {
      const phrase = clauses.slice(start, end);
      const length = Math.min(...phrase.map(({ forms }) => forms.length));
      const keys = Array.from({ length }, (_, form) => phrase.map(({ forms }) => forms[form]).join(""));
      const meanings = [...new Set(keys)].flatMap((key) => index.synonyms.get(key) ?? []);
      const options = meanings.map((terms) => ({ terms: terms.map((term) => term.join(" ")), weight: server.SYNONYM / phrase.length }));
      for (const clause of phrase) clause.options.push(...options);
    }
  }
}

// As search/sections.py does.
function sectionsNamedIn(query) {
  const inDigits = (kanji) => (server.KANJI_NUMBERS.includes(kanji) ? server.KANJI_NUMBERS.indexOf(kanji) : kanji);
  const lettered = [];
  const takeIfKnown = (written, word = "") => {
    const number = written.slice(word.length).replaceAll("-", ".");
    if (!index.sections.has(number)) return written;
    lettered.push(number);
    return " ";
  };
  const typed = query.normalize("NFKC").toLowerCase().trim().replace(new RegExp(server.KANJI_CHAPTER, "g"), inDigits);
  const text = typed.replace(new RegExp(server.LETTERED, "g"), takeIfKnown);
  const numbers = [...text.matchAll(new RegExp(server.NAMED, "g"))].flatMap(([written, isUncertain]) => {
    const parts = written.match(/\d+/g);
    const isRange = parts.length === 2 && Number(parts[0]) < Number(parts[1]) && written !== text;
    return !isUncertain || (index.sections.has(parts.join(".")) && !isRange) ? [parts.join(".")] : [];
  });
  return [...new Set([...lettered, ...numbers])];
}

function namesWithin(words) {
  const telling = words.flatMap((word, place) => (word.isFiller ? [] : [place]));
  const parts = telling.flatMap((first, rank) => telling.slice(rank, rank + server.LONGEST_SYNONYM).map((last) => words.slice(first, last + 1)));
  const names = parts.filter((part) => part.length < words.length).map((part) => part.map(({ surface }) => surface).join(""));
  return clauseOf(names.map((name) => ({ terms: [`name ${name}`], weight: server.NAME_WITHIN })), { share: 0 });
}

function readQuery(text) {
  const folded = foldLetters(text);
  const runs = [...folded.matchAll(WORDS)].map(([run, isJapanese]) => ({ run, words: isJapanese && japaneseWords(run) }));
  const onlyFiller = runs.every(({ run, words }) => (words ? words.every((word) => word.isFiller) : index.filler.has(run)));
  const clauses = runs.flatMap(({ run, words }, place) => {
    const unfinished = place === runs.length - 1 && !/\s$/.test(text);
    if (!words) return [alphabeticClause(run, unfinished, onlyFiller)];
    return KANA_ONLY.test(run) ? kanaClauses(run, words, unfinished, onlyFiller) : japaneseClauses(words, unfinished, onlyFiller);
  });
  addSynonyms(clauses.filter(({ forms }) => forms.length));

  const named = (name, weight, share) => clauseOf([{ terms: [`name ${name}`], weight }], { share });
  const name = foldKana(runs.map(({ run }) => run).join(""));
  const sections = sectionsNamedIn(text);
  const wholeName = named(name, server.WHOLE_NAME, 0);
  if (name.endsWith("s")) wholeName.options.push({ terms: [`name ${name.slice(0, -1)}`], weight: server.WHOLE_NAME * server.OTHER_STEM });
  clauses.push(wholeName, namesWithin(runs.flatMap(({ run, words }) => words || [{ surface: run, isFiller: index.filler.has(run) }])));
  clauses.push(...sections.map((number) => named(index.sections.get(number) ?? number, server.SECTION_NUMBER, server.SECTION_SHARE)));
  for (const [division, sign] of Object.entries(server.DIVISION_SIGNS)) {
    if (new RegExp(sign).test(folded)) clauses.push(...sections.map((number) => named(division + number, server.DIVISION, 0)));
  }
  return { clauses, name, sections, isDoubtful: clauses.every((clause) => clause.isDoubtful || !clause.share) };
}
