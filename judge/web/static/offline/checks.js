// Walks an interview that the Python checker recorded. It decides nothing, and knows no game.
"use strict";

// Follows the answers from one start, until one is missing or is not possible there.
function walkFrom(graph, start, answers) {
  let node = graph.nodes[start.node];
  let hidden = node.secret;
  const used = new Map(Object.keys(start.facts).map((name) => [name, { hidden: !start.public.includes(name) }]));
  while (node.ask && Object.hasOwn(node.next, answers[node.ask])) {
    const asked = node;
    node = graph.nodes[asked.next[answers[asked.ask]]];
    hidden ||= node.secret; // What is asked after a secret hints at it.
    used.set(asked.ask, { hidden, options: asked.next });
  }
  return { node, used };
}

// Of the starts that agree with the answers, the one that makes use of most of them.
function walk(graph, given) {
  const answers = Object.fromEntries(graph.facts.map((fact) => [fact.name, given[fact.name] ?? fact.default]));
  return graph.starts
    .filter(({ facts }) => Object.entries(facts).every(([name, value]) => answers[name] === value))
    .map((start) => walkFrom(graph, start, answers))
    .reduce((best, other) => (other.used.size > best.used.size ? other : best));
}

function interview(id, parameters) {
  const graph = edition.checks[id];
  const words = texts.checks[id];
  const { labels } = texts;
  const stated = graph.facts.filter((fact) => fact.values.includes(parameters.get(fact.name)));
  const given = Object.fromEntries(stated.map((fact) => [fact.name, parameters.get(fact.name)]));
  const { node, used } = walk(graph, given);

  const adding = (changes) => linkTo(`/checks/${id}`, { ...given, ...changes });
  const group = (title) => element("h2", { class: "group" }, title);
  const covered = (part) =>
    node.secret ? element("details", { class: "secret" }, element("summary", {}, labels.showSecret), part) : part;

  function prompt(fact, options, isPrivate) {
    const said = words.facts[fact.name];
    const button = (value) =>
      element(
        "a",
        { class: "button", href: adding({ [fact.name]: value }), ...(fact.dice && { "data-total": value }) },
        element("span", {}, parse(said.values[value])),
      );
    const values = fact.values.filter((value) => !options || value in options);
    return element(
      "section",
      { class: "prompt" },
      isPrivate && element("p", { class: "private" }, labels.answerPrivately),
      element("h2", { tabindex: -1 }, parse(said.prompt)),
      said.help && element("p", { class: "muted" }, parse(said.help)),
      element("div", { class: `options ${fact.layout}` }, values.map(button)),
      fact.dice && element("button", { type: "button", class: "button quiet", "data-roll": fact.dice }, said.roll),
      !fact.default && !fact.dice && element("p", { class: "muted" }, labels.definiteOnly),
    );
  }

  function verdict() {
    const { tone, text, then, followUp } = words.verdicts[node.verdict];
    const others = node.alternatives.flatMap((number) => alternative(words.alternatives[number]));
    const headline = element("h2", { tabindex: -1 }, parse(text));
    return [
      element("section", { class: `verdict ${tone}` }, headline, then && element("p", {}, parse(then))),
      others.length &&
        covered(element("section", { class: "alternatives" }, element("h2", {}, labels.alternatives), others)),
      followUp &&
        element(
          "a",
          { class: "card call", href: followUp.address },
          element("span", {}, labels.followUp),
          element("strong", {}, parse(followUp.title)),
        ),
    ];
  }

  function alternative({ fact, value, text, cites }) {
    const use = element("a", { class: "button small", href: adding({ [fact]: value }) }, labels.useReading);
    return [element("p", {}, parse(text)), element("p", { class: "actions" }, use, parse(cites))];
  }

  function reasons(title) {
    const steps = node.reasons.map((number) => words.reasons[number]);
    const items = steps.map((step, index) =>
      element(
        "li",
        {},
        step.reading && [element("span", { class: "tag reading" }, labels.ourReading), " "],
        parse(step.text),
        step.cites !== steps[index + 1]?.cites && parse(step.cites), // A run of steps cites its rule once.
      ),
    );
    return items.length ? [group(title), covered(element("ol", { class: "steps" }, items))] : [];
  }

  function chips() {
    const facts = stated.filter((fact) => used.has(fact.name));
    const isHidden = (fact) => node.secret && used.get(fact.name).hidden;
    const chip = ({ name }) =>
      element(
        "a",
        { class: "chip", href: adding({ change: name }) },
        element("span", {}, parse(words.facts[name].label)),
        element("b", {}, parse(words.facts[name].values[given[name]])),
      );
    const row = (some) => element("div", { class: "chips" }, some.map(chip));
    const restart = element("a", { class: "button small", href: `/checks/${id}` }, labels.restart);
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
    const fact = graph.facts.find(({ name }) => name === node.ask);
    return [prompt(fact, node.next, node.private), ...reasons(labels.soFar)];
  }

  return [...question(), ...chips()].filter(Boolean);
}
