// The views of the whole corpus.
import { burstinessChart, curvesChart, modelsChart, zipfChart } from "./charts.js";
import { content, listed } from "./content.js";
import { counted, element, facts, figureTable, note, percent, whole } from "./elements.js";

const card = (id, title, ...children) =>
  element("section", { id }, element("h2", {}, title), ...children);

function corpusCard({ documents, words, languages, candidates }) {
  const shares = languages.filter(([, share]) => share >= 0.005);
  return card(
    "corpus",
    "Corpus",
    facts([
      ["Documents", whole(documents)],
      ["Words", whole(words)],
      ["Languages", shares.map(([name, share]) => `${name} ${percent(share)}`).join(", ") || "–"],
      ["Candidates", whole(candidates)],
      ["Terms listed", whole(listed.length)],
    ]),
  );
}

function skippedCard({ skipped, skippedCount, losses }) {
  const item = ([name, reason]) => element("li", {}, element("bdi", {}, name), note(reason));
  return card(
    "skipped",
    "Not read",
    note(losses.join(", ") || "Nothing was left out."),
    skippedCount > 0 && element("ul", { tabindex: 0 }, skipped.map(item)),
    skippedCount > skipped.length && note(`The first ${whole(skipped.length)} are named.`),
  );
}

const zipfCard = (zipf) =>
  card(
    "zipf",
    "Zipf's law",
    zipf
      ? [
          note(`All ${counted(zipf.candidates, "candidate")}. Exponent ${zipf.exponent}.`),
          zipfChart(zipf),
        ]
      : note("This needs candidates with two different counts."),
  );

const modelsCard = (models) =>
  card(
    "models",
    "Count model that fits best",
    models
      ? [note("The listed terms, by the model with the lowest AIC."), modelsChart(models)]
      : note("This needs terms, and two documents or more."),
  );

export const overviewCards = (open) => [
  corpusCard(content.corpus),
  card("settings", "Settings", facts(Object.entries(content.settings))),
  skippedCard(content.corpus),
  card(
    "burstiness",
    "Frequency and burstiness",
    note(
      "Burstiness is a term's mean count in the documents that hold it. ",
      "Topical terms lie high and stock phrases low. ",
      "Click a point to open its term, or the best of several.",
    ),
    listed.length > 0 && burstinessChart(listed, open),
  ),
  zipfCard(content.corpus.zipf),
  modelsCard(content.models),
];

export function methodCards(gold) {
  const rows = gold.curves.map((curve) => [
    curve.method,
    ...[curve.averagePrecision, curve.bestF, curve.recall].map((value) => value.toFixed(3)),
    whole(curve.listed),
  ]);
  const headings = ["Method", "Average precision", "Best F", "Recall", "Candidates"];
  return [
    card(
      "curves",
      "Precision and recall",
      note(`Each method's full ranking against ${counted(gold.terms, "gold term")}.`),
      curvesChart(gold),
    ),
    card(
      "scores",
      "Scores",
      note("Any variant of a gold term matches. Single-word gold terms count like the others."),
      figureTable(headings, rows),
    ),
  ];
}
