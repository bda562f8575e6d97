// The club's rulings on a question in the bundle, laid out as in macros/club.html.
"use strict";

const clubRulingsOn = (id) => texts.club.checks[id] ?? [];

function clubOnQuestion(id) {
  const general = clubRulingsOn(id).filter((ruling) => ruling.isGeneral);
  return general.length ? [element("h2", { class: "group" }, texts.club.labels.title), ...general.map(({ card }) => parse(card))] : [];
}

// Under a secret, all that shows is the same for every secret.
function clubAboveVerdict(id, node, given, isSilent) {
  const { labels } = texts.club;
  const rulings = clubRulingsOn(id);
  if (!rulings.length) return [];
  // An address may hold a secret that the verdict did not need.
  const isSecret = node.secret || holdsSecret(bundle.checks[id], given);
  const answerTo = (name) => given[name] ?? bundle.checks[id].facts.find((fact) => fact.name === name).default;
  const bears = ({ reasons, alternatives, about }) =>
    reasons.some((number) => node.reasons.includes(number)) ||
    alternatives.some((number) => node.alternatives.includes(number)) ||
    about.some(([name, value]) => given[name] === value);
  const bearsOpenly = (ruling) => !isSecret && bears(ruling);
  const shown = rulings.filter((ruling) => ruling.isGeneral || bearsOpenly(ruling));
  const possible = shown.filter((ruling) => isSilent && !ruling.reading && (ruling.isOnQuestion || bearsOpenly(ruling)));
  const isSure = possible.some((ruling) => ruling.isSure);
  const answers = possible.filter((ruling) => ruling.isSure === isSure);
  const heading = element("h2", { tabindex: -1 }, isSure ? labels.answer : labels.mayAnswer);
  const rest = rulings.filter((ruling) => !shown.includes(ruling));

  function withNote({ card, reading }) {
    const made = parse(card);
    const note = reading && (answerTo(reading[0]) === reading[1] ? labels.follows : labels.differs);
    if (note) made.firstElementChild.append(element("p", { class: "club-note" }, note));
    return made;
  }

  const folded = (some) =>
    some.length && element("details", { class: "club-more" }, element("summary", {}, labels.otherCases), some.map(({ card }) => parse(card)));

  function covered() {
    const cards = rest.some(bears) ? rest.filter(bears).map(withNote) : element("p", { class: "muted" }, labels.noneOnThisCase);
    return element("details", { class: "secret" }, element("summary", {}, labels.covered), cards, folded(rest.filter((ruling) => !bears(ruling))));
  }

  return [
    answers.length && element("section", { class: isSure ? "club-answer sure" : "club-answer" }, heading, answers.map(withNote)),
    ...shown.filter((ruling) => !answers.includes(ruling)).map(withNote),
    rest.length && (isSecret ? covered() : folded(rest)),
    element("p", { class: "kicker", ...(shown.some(({ reading }) => !reading) && { "data-club-note": labels.hasOne }) }, labels.byTheRules),
  ];
}
