// Narrows the list of questions, reading words as search does. It sends nothing of what is typed.
"use strict";

const JAPANESE = "ぁ-ゖァ-ヺー々一-鿿";
const WORDS = new RegExp(`([${JAPANESE}]+)|\\d+(?:\\.\\d+)+|(?:(?![${JAPANESE}])[\\p{L}\\p{N}])+`, "gu");
const PLAIN_KANA = {
  ヴァ: "バ", ヴィ: "ビ", ヴェ: "ベ", ヴォ: "ボ", ヴ: "ブ",
  ァ: "ア", ィ: "イ", ゥ: "ウ", ェ: "エ", ォ: "オ", ヅ: "ズ", ヂ: "ジ", ー: "",
};
const SHORTEST_STEM = 4;
const LONGEST_ENDING = 5;

// Without accents, case, width and the dots of initials.
function foldLetters(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").normalize("NFC");
  return bare.replace(/\b[a-z](?:\.[a-z]\b)+/g, (initials) => initials.replaceAll(".", ""));
}

// As fold_kana does on the server.
function foldKana(text) {
  const katakana = text.replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
  return katakana.replace(/ヴ[ァィェォ]?|[ァィゥェォヅヂー]/g, (kana) => PLAIN_KANA[kana]);
}

// Until these have come, or if they cannot, each question goes by the words on its card.
let questionWords = { filler: [], questions: {} };
let fetchingWords;

// The offline bundle replaces this.
function loadQuestionWords() {
  return fetch("/checks/words.json").then((response) => response.json());
}

// `words` has a space before and after each.
function hasWord(words, [word, isJapanese]) {
  if (isJapanese) {
    // The hiragana between its other words are particles and endings.
    const telling = word.split(/[ぁ-ゖ]+/).filter(Boolean);
    return words.includes(foldKana(word)) || (telling.length > 0 && telling.every((part) => words.includes(foldKana(part))));
  }
  const stems = Array.from({ length: LONGEST_ENDING }, (_, cut) => word.slice(0, -cut - 1));
  return words.includes(` ${word}`) || stems.some((stem) => stem.length >= SHORTEST_STEM && words.includes(` ${stem} `));
}

function filterQuestions(text) {
  const typed = [...foldLetters(text).matchAll(WORDS)];
  const telling = typed.filter(([word]) => !questionWords.filler.includes(foldKana(word)));
  for (const group of document.querySelectorAll(".moment")) {
    const cards = [...group.querySelectorAll("[data-question]")];
    for (const card of cards) {
      const shown = foldLetters(`${group.querySelector("h2").textContent} ${card.textContent}`).match(WORDS) ?? [];
      const words = ` ${foldKana(shown.join(" "))} ${questionWords.questions[card.dataset.question] ?? ""} `;
      card.hidden = !(telling.length ? telling : typed).every((word) => hasWord(words, word));
    }
    group.hidden = cards.every((card) => card.hidden);
  }
  document.getElementById("no-questions").hidden = Boolean(document.querySelector(".moment:not([hidden])"));
}

for (const type of ["focusin", "input"]) {
  document.addEventListener(type, ({ target }) => {
    if (!target.matches("[data-filter]")) return;
    filterQuestions(target.value);
    fetchingWords ??= loadQuestionWords().then(
      (words) => {
        questionWords = words;
        if (target.isConnected) filterQuestions(target.value);
      },
      () => (fetchingWords = undefined),
    );
  });
}
