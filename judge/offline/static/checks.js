// Walks the graph of a question that the Python checker recorded. It decides nothing, and knows no game.
"use strict";

const lastValue = (fact) => fact.values[fact.values.length - 1];

// A number above a fact's last value is ruled on as that value is, and "one of its usual values" as the first of them.
function capped(fact, value) {
  if (value === fact.usualAnswer) return fact.usual[0];
  return fact.orMore && Number(value) > Number(lastValue(fact)) ? lastValue(fact) : value;
}

const factOf = (graph, name) => graph.facts.find((fact) => fact.name === name);

// The answer that a text spells, if any.
function answerIn(fact, text) {
  if (!fact.common) return fact.values.includes(text) || (text && text === fact.usualAnswer) ? text : undefined;
  return numberIn(text ?? "", { first: fact.values[0], last: fact.orMore ? undefined : lastValue(fact) })?.toString();
}

// A deck is asked for only to shorten the list of cards, so a card that is given already skips it.
function pastNarrowing(graph, node, answers) {
  const narrows = factOf(graph, node.ask)?.narrows;
  if (!narrows || answers[node.ask] || !answers[narrows]) return node;
  const lists = Object.values(node.next).map((number) => graph.nodes[number]);
  return lists.find((list) => list.ask === narrows && answers[narrows] in list.next) ?? node;
}

// The ways on from a node that agree with the answers: where each leads, and how many answers it takes.
function stepsFrom(graph, { ask, next, screen }, answers) {
  const names = Object.keys(screen?.lines ?? {});
  const isNone = screen && names.every((name) => factOf(graph, name).usual.includes(answers[name]));
  if (isNone) return [{ to: screen.none, takes: names.length }];
  const singles = [...names.map((name) => screen.lines[name][answers[name]]), ask && next[answers[ask]]];
  return [...new Set(singles.filter(Number.isInteger))].map((to) => ({ to, takes: 1 }));
}

// Follows the answers until one is missing or is not possible. A screen's lines may have been tapped in any order, so
// the way that counts is one that reaches a verdict, and that takes most answers.
function follow(graph, walked, answers) {
  const { ask, next, screen } = walked.node;
  const answered = (screen ? Object.keys(screen.lines) : [ask]).filter((name) => answers[name]);
  const ways = stepsFrom(graph, walked.node, answers).map(({ to, takes }) => {
    const node = graph.nodes[to];
    const hidden = walked.hidden || node.secret; // What is asked after a secret hints at it.
    const used = new Map([...walked.used, ...answered.map((name) => [name, { hidden, options: name === ask ? next : undefined }])]);
    return follow(graph, { node, hidden, used, taken: walked.taken + takes }, answers);
  });
  const isOpen = (way) => Boolean(way.node.ask);
  return ways.sort((one, other) => isOpen(one) - isOpen(other) || other.taken - one.taken)[0] ?? walked;
}

function walkFrom(graph, start, answers) {
  const node = pastNarrowing(graph, graph.nodes[start.node], answers);
  const used = new Map(Object.keys(start.facts).map((name) => [name, { hidden: !start.public.includes(name) }]));
  return follow(graph, { node, hidden: node.secret, used, taken: 0 }, answers);
}

// Of the starts that agree with the answers, the one that makes use of most of them.
function walk(graph, given) {
  const answers = Object.fromEntries(graph.facts.map((fact) => [fact.name, capped(fact, given[fact.name]) ?? fact.default]));
  return graph.starts
    .filter(({ facts }) => Object.entries(facts).every(([name, value]) => answers[name] === value))
    .map((start) => walkFrom(graph, start, answers))
    .reduce((best, other) => (other.used.size > best.used.size ? other : best));
}

function answersIn(graph, parameters) {
  const answers = graph.facts.map((fact) => [fact.name, answerIn(fact, parameters.get(fact.name))]);
  return Object.fromEntries(answers.filter(([, value]) => value !== undefined));
}

// The app's keypad may send its number just as the server goes away.
function takeTyped(graph, parameters) {
  const fact = factOf(graph, parameters.get("change"));
  const typed = fact && answerIn(fact, parameters.get("typed"));
  parameters.delete("typed");
  if (!typed) return;
  parameters.set(fact.name, typed);
  parameters.delete("change");
}

const only = (answers, isKept) => Object.fromEntries(Object.entries(answers).filter(([name]) => isKept(name)));

const holdsSecret = (graph, given) =>
  graph.facts.some((fact) => fact.isSecret && fact.name in given && given[fact.revealedBy] !== "yes");

// The answers that came before the first secret. A reading may be of use to one character alone.
function publicPart(graph, given) {
  if (!holdsSecret(graph, given)) return given;
  const isReading = (name) => graph.facts.some((fact) => fact.name === name && fact.default);
  const { used } = walk(graph, only(given, (name) => !isReading(name)));
  return only(given, (name) => used.get(name)?.hidden === false && !isReading(name));
}

// The roll for one card is no answer about another.
function correcting(graph, given, fact, value) {
  const replacesSubject = fact.isSubject && fact.name in given && given[fact.name] !== value;
  const later = replacesSubject ? graph.facts.slice(graph.facts.indexOf(fact) + 1) : [];
  return { ...only(given, (name) => !later.some((other) => other.name === name && !other.default)), [fact.name]: value };
}

// From the first secret on, the address shows nothing new: whatever is asked next, or follows up, hints at the secret.
// The whole of it, with the question, is `sealed`, and lives in the state of the history's entry.
function placeOf(shownId, parameters) {
  const graph = bundle.checks[shownId];
  takeTyped(graph, parameters);
  const typed = answersIn(graph, parameters);
  const shown = publicPart(graph, typed);
  if (!history.state?.sealed && holdsSecret(graph, typed)) {
    const state = { ...history.state, sealed: `/checks/${shownId}?${parameters}` };
    history.replaceState(state, "", linkTo(`/checks/${shownId}`, shown));
  }
  const { sealed } = history.state ?? {};
  const [path, query] = sealed?.split("?") ?? [];
  const id = path?.replace("/checks/", "");
  // An earlier bundle may have had a question that this one lacks.
  if (!(id in bundle.checks)) return { id: shownId, parameters, shown };
  return { id, parameters: new URLSearchParams(query), shown, isPrivate: true };
}

const memoryKey = (id, name, value) => `${id.split("/")[0]}/${name}=${value}`;

// With what the phone remembers of tonight's game, for as long as that is what would be asked next.
function withTonight(id, given) {
  const graph = bundle.checks[id];
  const { node } = walk(graph, given);
  const remembered = tonight();
  for (const fact of graph.facts.filter(({ name }) => (name === node.ask || node.screen?.lines[name]) && !(name in given))) {
    const value = fact.lasts === "game" && fact.values.find((each) => memoryKey(id, fact.name, each) in remembered);
    if (value) return withTonight(id, { ...given, [fact.name]: value });
  }
  return given;
}

// The game whose list of questions opens. Opening a question or a game's list chooses it, as the app does with a cookie.
function tonightsGame(path, parameters) {
  const chosen = path === "/checks" ? parameters.get("game") : path.match(/^\/checks\/([^/]+)\//)?.[1];
  if (typeof chosen === "string") changeTonight(["game="], [`game=${chosen}`]);
  return chosen ?? Object.keys(tonight()).find((answer) => answer.startsWith("game="))?.slice("game=".length);
}

function questionOrRuling(shownId, shownParameters) {
  const { id, parameters, shown, isPrivate } = placeOf(shownId, shownParameters);
  const isFollowUp = parameters.has("follow-up");
  const graph = bundle.checks[id];
  const words = texts.checks[id];
  const { labels } = texts;
  const given = withTonight(id, answersIn(graph, parameters));
  const stated = graph.facts.filter((fact) => fact.name in given);
  const { node, used } = walk(graph, given);
  // A secret from the address may not have been reached yet.
  const asksPrivately = node.private || holdsSecret(graph, given);

  const sealedLink = (path, answers, showing) => ({
    href: linkTo(`/checks/${shownId}`, showing),
    "data-sealed": `${path}?${new URLSearchParams(answers)}`,
  });

  // A link's attributes.
  function leadingTo(answers, more = {}) {
    const path = `/checks/${id}`;
    if (isFollowUp) return sealedLink(path, { ...answers, ...more, "follow-up": "" }, shown);
    if (!isPrivate && !holdsSecret(graph, answers)) return { href: linkTo(path, { ...answers, ...more }) };
    const current = only(answers, (name) => name in shown);
    const wasCorrected = Object.keys(current).some((name) => current[name] !== shown[name]);
    return sealedLink(path, { ...answers, ...more }, wasCorrected ? publicPart(graph, current) : shown);
  }

  function followingUp(address) {
    const [path, query] = address.split("?");
    return isPrivate ? sealedLink(path, [...new URLSearchParams(query), ["follow-up", ""]], shown) : { href: address };
  }

  function remembering(said) {
    const lasts = [...new Set(Object.keys(said).map((name) => factOf(graph, name).lasts))];
    const attribute = lasts.length === 1 && { game: "data-remember", player: "data-suggest" }[lasts[0]];
    return attribute && { [attribute]: Object.entries(said).map((answer) => memoryKey(id, ...answer)).join(" ") };
  }

  const answering = (fact, value) => ({ ...leadingTo(correcting(graph, given, fact, value)), ...remembering({ [fact.name]: value }) });
  const factNamed = (name) => factOf(graph, name);
  const group = (title) => element("h2", { class: "group" }, title);
  const covered = (part) =>
    node.secret ? element("details", { class: "secret" }, element("summary", {}, labels.showSecret), part) : part;

  const valueName = (name, value) => parse(words.facts[name].values[value] ?? value);

  function keypad(fact, options) {
    const form = parse(words.facts[fact.name].keypad).firstElementChild;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const value = answerIn(fact, form.elements.typed.value);
      if (options && !(capped(fact, value) in options)) return refuseTyped(form, labels.contradicts);
      form.appendChild(element("a", { hidden: "", ...answering(fact, value) })).click();
    });
    return form;
  }

  function prompt(fact, options, isSecret) {
    const said = words.facts[fact.name];
    const button = (value) =>
      element(
        "a",
        { class: "button", ...answering(fact, value), ...(fact.dice && { "data-total": value }) },
        value in said.buttons ? parse(said.buttons[value]) : element("span", {}, valueName(fact.name, value)),
      );
    const values = (fact.common ?? fact.values).filter((value) => !options || value in options);
    return element(
      "section",
      { class: "prompt" },
      isSecret && element("p", { class: "private" }, labels.answerPrivately),
      element("h2", { tabindex: -1 }, parse(said.prompt)),
      said.help && element("p", { class: "muted" }, parse(said.help)),
      element("div", { class: `options ${fact.layout}` }, values.map(button)),
      fact.common && keypad(fact, options),
      fact.dice && element("button", { type: "button", class: "button quiet", "data-roll": fact.dice }, parse(said.roll)),
      !fact.default && !fact.dice && element("p", { class: "muted" }, labels.definiteOnly),
    );
  }

  function sharedPrompt(facts) {
    const button = (link, name) => element("a", { class: "button", ...link }, element("span", {}, name));
    const none = Object.fromEntries(facts.map(({ name, usualAnswer }) => [name, usualAnswer]));
    const said = (fact) => words.facts[fact.name].screen;
    const line = (fact, value) => button(answering(fact, value), parse(said(fact).lines[value]));
    const lines = (fact) => fact.values.filter((value) => value in node.screen.lines[fact.name]).map((value) => line(fact, value));
    const help = facts.map((fact) => said(fact).help).join("");
    return element(
      "section",
      { class: "prompt" },
      asksPrivately && element("p", { class: "private" }, labels.answerPrivately),
      element("h2", { tabindex: -1 }, parse(said(facts[0]).heading)),
      element("p", { class: "muted" }, labels.several),
      element(
        "div",
        { class: "options exceptions" },
        facts.flatMap(lines),
        button({ ...leadingTo({ ...given, ...none }), ...remembering(none) }, labels.noneOfThese),
      ),
      help && element("details", {}, element("summary", {}, labels.whatCounts), parse(help)),
      element("p", { class: "muted" }, labels.definiteOnly),
    );
  }

  function remembered() {
    const box = parse(words.tonight);
    for (const link of box.querySelectorAll("a")) {
      const kept = only(given, (name) => !listedIn(link.dataset.without).includes(name));
      for (const attribute of Object.entries(leadingTo(kept))) link.setAttribute(...attribute);
    }
    return box;
  }

  // The same sentence in the language that is shown beside the reader's, if any.
  function inSecond(sentenceOf, kind = "") {
    const other = bundle.languages[beside];
    return other && element("p", { class: `second ${kind}`, lang: beside }, parse(sentenceOf(other.checks[id]), other));
  }

  const tagged = (step) => [step.reading && element("span", { class: "tag reading" }, labels.ourReading), step.reading && " ", parse(step.text)];
  const decidingStep = (number) => [element("p", {}, tagged(words.reasons[number])), inSecond((other) => other.reasons[number].text)];

  function verdict() {
    const { tone, text, then, followUp } = words.verdicts[node.verdict];
    const others = node.alternatives.map((number) => words.alternatives[number]).filter(Boolean).flatMap(alternative);
    const headline = element("h2", { tabindex: -1 }, parse(text));
    const reopening = !isPrivate && !node.secret && {
      "data-reopen": `/checks/${id}?${new URLSearchParams(given)}`,
      "data-title": parse(words.title).textContent,
      "data-tone": tone,
    };
    const said = [
      headline,
      inSecond((other) => other.verdicts[node.verdict].text, "headline"),
      then && element("p", {}, parse(then)),
      then && inSecond((other) => other.verdicts[node.verdict].then),
      covered(element("div", { class: "deciding" }, node.deciding.flatMap(decidingStep), parse(words.sources[node.sources]))),
    ];
    return [
      ...clubAboveVerdict(id, node, given, tone === "open"),
      element("section", { class: `verdict ${tone}`, ...reopening }, said),
      parse(texts.secondLanguage[beside ?? ""]),
      remembered(),
      others.length &&
        covered(element("section", { class: "alternatives" }, element("h2", {}, labels.alternatives), others)),
      followUp &&
        element(
          "a",
          { class: "card call", ...followingUp(followUp.address) },
          element("span", {}, labels.followUp),
          element("strong", {}, parse(followUp.title)),
        ),
    ];
  }

  function alternative({ fact, value, text, cites }) {
    const use = element("a", { class: "button small", ...answering(factNamed(fact), value) }, labels.useReading);
    return [parse(text), element("p", { class: "actions" }, use, parse(cites))];
  }

  function reasons(title) {
    const steps = node.reasons.map((number) => words.reasons[number]);
    const items = steps.map((step, index) =>
      element(
        "li",
        {},
        tagged(step),
        step.cites !== steps[index + 1]?.cites && parse(step.cites), // A run of steps cites its rule once.
      ),
    );
    return items.length ? [group(title), covered(element("ol", { class: "steps" }, items))] : [];
  }

  function chips() {
    const facts = stated.filter((fact) => used.has(fact.name));
    const open = publicPart(graph, given);
    const isHidden = (fact) => node.secret && !(fact.name in open);
    const chip = ({ name }) =>
      element(
        "a",
        { class: "chip", ...leadingTo(given, { change: name }) },
        element("span", {}, parse(words.facts[name].label)),
        element("b", {}, valueName(name, given[name])),
      );
    const row = (some) => element("div", { class: "chips" }, some.map(chip));
    const restart = element("a", { class: "button small", href: `/checks/${shownId}` }, labels.restart);
    if (!facts.length) return [];
    return [
      group(labels.answers),
      row(facts.filter((fact) => !isHidden(fact))),
      node.secret && covered(row(facts.filter(isHidden))),
      element("p", { class: "actions" }, restart),
    ];
  }

  function question() {
    const changing = stated.find((fact) => fact.name === parameters.get("change") && used.has(fact.name));
    if (changing) return [prompt(changing, used.get(changing.name).options, node.secret)];
    if (!node.ask) return [...verdict(), ...reasons(labels.reasons)];
    const together = Object.keys(node.screen?.lines ?? {}).filter((name) => !(name in given)).map(factNamed);
    const asking = together.length > 1 ? sharedPrompt(together) : prompt(factNamed(node.ask), node.next, asksPrivately);
    return [asking, remembered(), ...reasons(labels.soFar), ...clubOnQuestion(id)];
  }

  // Apps add parameters of their own to a shared link. One that holds what could be an answer may be a misspelt fact.
  function notices() {
    const couldAnswer = (text) => graph.facts.some((fact) => answerIn(fact, text));
    const isUnused = ([name, text]) => !(name in given) && (factNamed(name) ? text !== "unknown" : couldAnswer(text));
    const unused = [...parameters].filter((pair) => !["change", "lang", "beside"].includes(pair[0]) && isUnused(pair)).map(([name]) => name);
    const said = [
      parameters.has("sealed") && labels.sealed,
      unused.length && labels.unused.replace("$names", () => unused.join(", ")),
    ];
    return said.filter(Boolean).map((text) => element("p", { class: "notice" }, text));
  }

  // The first heading names the page in the history, so it stays that of the address.
  const subject = main.querySelector("h1");
  subject.hidden = id !== shownId;
  const title = subject.hidden && element("h1", { class: "subject" }, parse(words.title));
  return [title, ...notices(), ...question(), ...chips()].filter(Boolean);
}
