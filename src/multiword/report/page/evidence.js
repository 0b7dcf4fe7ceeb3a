// All that is known of one term.
import { fitChart } from "./charts.js";
import { content, listed } from "./content.js";
import {
  counted,
  decimal,
  element,
  figureTable,
  note,
  percent,
  section,
  whole,
} from "./elements.js";

const MOST_NESTED = 24;
const TOPICS = {
  association: "its words attract each other",
  boundaries: "where it starts and stops",
  burstiness: "how it gathers in documents",
  "edge words": "its first and last word",
  frequency: "how often it occurs",
  introduction: "how the text presents it",
  "key term": "how central it is",
  keyness: "against general language",
  length: "words and characters",
  "read in context": "by the language model",
  "related terms": "that share its words",
  repetition: "repeats within a document",
  setting: "in prose or among figures",
  spelling: "capitals, plurals and quotes",
  "few mentions": "for a corpus of this size",
  fragment: "mostly inside one longer phrase",
  label: "always stands alone",
  "odd form": "rarely written as a term",
  "one word": "mostly hyphenated",
  "word classes": "its parts of speech",
  "words' habits": "their use elsewhere",
};
const STRAY_MARK = /^([，。、；：！？）]+|[,.;:!?)]+ )/;

const written = (term, text) => element("bdi", { lang: term.language }, text);

export function termForms(term) {
  const forms = (name, texts) =>
    texts.length > 0 &&
    element(
      "p",
      { class: "forms" },
      element("span", { class: "note" }, name),
      texts.map((text) => written(term, text)),
    );
  const abbreviations = term.abbreviation ? [term.abbreviation] : [];
  return [forms("Abbreviation", abbreviations), forms("Variants", term.variants)].filter(Boolean);
}

/** The text, with a mark on the first of the phrases that it holds. */
function marked(text, phrases) {
  for (const phrase of phrases) {
    const start = text.toLowerCase().indexOf(phrase.toLowerCase());
    if (start < 0) continue;
    const ending = text.slice(start + phrase.length).match(/^e?s\b/)?.[0] ?? "";
    const end = start + phrase.length + ending.length;
    return [text.slice(0, start), element("mark", {}, text.slice(start, end)), text.slice(end)];
  }
  return text;
}

const cited = (source) => element("small", { class: "source" }, source);

const exampleSentence = (term) =>
  term.example &&
  section(
    "example",
    "Example",
    element(
      "p",
      { lang: term.language },
      marked(term.example, [term.term, ...term.variants]),
      cited(term.source),
    ),
  );

function translations(term) {
  if (!term.translations) return false;
  const other = term.language === "en" ? "zh" : "en";
  const example = (number, translation) => {
    const { [term.language]: own, [other]: theirs, source } = content.segments[number];
    return element(
      "div",
      { class: "aligned" },
      element("p", { lang: term.language }, marked(own, [term.term, ...term.variants])),
      element("p", { lang: other }, marked(theirs, [translation]), cited(source)),
    );
  };
  const choice = ([translation, count, confidence, examples]) =>
    element(
      "li",
      {},
      element(
        "button",
        { type: "button", lang: other, "data-translation": translation },
        translation,
      ),
      element("small", {}, counted(count, "time"), confidence && ` · ${percent(confidence)} sure`),
      examples.map((number) => example(number, translation)),
    );
  return section(
    "translations",
    "How it was translated",
    term.translations.length
      ? element("ul", {}, term.translations.map(choice))
      : note("No translation was found in the aligned text."),
  );
}

function concordance(term) {
  const line = ([left, match, right, source]) =>
    element(
      "li",
      { title: left + match + right },
      element("span", { class: "left" }, element("span", {}, left.replace(STRAY_MARK, ""))),
      element("mark", {}, match),
      element("span", { class: "right" }, right),
      element("cite", { title: content.sources[source] }, written(term, content.sources[source])),
    );
  const part = term.lines.length < term.count;
  return section(
    "concordance",
    part ? `In context: ${term.lines.length} of ${whole(term.count)}` : "In context",
    element("ol", { lang: term.language }, term.lines.map(line)),
  );
}

function nesting(term, open) {
  const link = (other) =>
    element(
      "button",
      { type: "button", click: () => open(other) },
      written(other, other.term),
      element("small", {}, whole(other.count)),
    );
  const group = (name, others) =>
    others.length > 0 &&
    element(
      "div",
      { class: `forms ${name.toLowerCase()}` },
      element("span", { class: "note" }, name),
      others.slice(0, MOST_NESTED).map(link),
      others.length > MOST_NESTED &&
        element(
          "details",
          {},
          element("summary", {}, `${whole(others.length - MOST_NESTED)} more`),
          element("div", { class: "forms" }, others.slice(MOST_NESTED).map(link)),
        ),
    );
  const groups = [group("Shorter", term.shorter), group("Longer", term.longer)].filter(Boolean);
  const none = note("It neither holds nor stands inside another listed term.");
  return section("nesting", "Nested terms", groups.length ? groups : none);
}

function bar(attributes, size) {
  const node = element("span", attributes);
  node.style.setProperty("--size", size);
  return node;
}

function places(term) {
  const most = Math.max(...term.dispersion);
  const bars = term.dispersion.map((count) =>
    bar({ title: counted(count, "time"), class: count ? "some" : "" }, count / most),
  );
  const filled = term.dispersion.filter(Boolean).length;
  const label = `In ${filled} of ${bars.length} equal stretches of the corpus, from start to end.`;
  const rows = term.most.map(([source, count]) => [content.sources[source], whole(count)]);
  return section(
    "places",
    "Where it occurs",
    element("div", { class: "strip", "aria-hidden": true }, bars),
    note(label),
    figureTable(["Most often in", "Count"], rows),
  );
}

function reasons(term) {
  const standing = `Rank ${whole(term.rank)} of ${whole(listed.length)} by the method “${content.method}”`;
  const most = Math.max(2, ...(term.reasons ?? []).map(([, effect]) => Math.abs(effect)));
  const line = ([topic, effect]) =>
    element(
      "li",
      { class: effect > 0 ? "for" : "against" },
      element("span", {}, topic, " ", element("small", {}, TOPICS[topic])),
      bar({ class: "effect" }, Math.abs(effect) / most),
      element("span", {}, `${effect > 0 ? "+" : "−"}${Math.abs(effect).toFixed(1)}`),
    );
  return section(
    "reasons",
    "Why it ranks here",
    term.reasons && element("ul", {}, term.reasons.map(line)),
    note(
      `${standing}, with a score of ${decimal(term.score)}. `,
      term.reasons
        ? "Bars show what each kind of evidence adds to a typical candidate's log-odds."
        : "This method ranks by that one figure; among equals, the more frequent comes first.",
    ),
  );
}

function distribution(term) {
  const title = "Counts in a document: actual and modelled";
  if (!content.models) return section("fit", title, note("This needs two documents or more."));
  const { names, paper } = content.models;
  const series = ["Actual", ...paper.map((name) => names[name])];
  const share = (value) => value.toFixed(3);
  const rows = term.shares.map(([count, documents, ...shares]) => [
    whole(count),
    whole(documents),
    ...shares.map(share),
  ]);
  const feet = ["Gross error", "Local error"].map((name, at) => [
    name,
    "",
    "",
    ...term.errors.map((errors) => share(errors[at])),
  ]);
  return section(
    "fit",
    title,
    note(
      "Per cent of documents. Local error covers counts of 2 and more. ",
      `Best of all models by AIC: ${names[term.model]}.`,
    ),
    element(
      "div",
      { class: "pair" },
      fitChart(term, series),
      figureTable(["Count", "Docs", ...series], rows, feet),
    ),
  );
}

export function termEvidence(term, open) {
  if (!term.listed) return [];
  return [
    translations(term),
    exampleSentence(term),
    concordance(term),
    nesting(term, open),
    element("div", { class: "pair" }, reasons(term), places(term)),
    distribution(term),
  ].filter(Boolean);
}
