// The decisions: making, undoing, keeping and downloading them.
import { content, terms } from "./content.js";
import { byId, element } from "./elements.js";

// Browsers may give all local files one storage, so the key names this report's content.
const KEY = `multiword:${document.documentElement.dataset.report}`;
const history = [];

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`${KEY}:${name}`));
  } catch {
    byId("unsaved").hidden = false;
    return null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`${KEY}:${name}`, JSON.stringify(value));
  } catch {
    byId("unsaved").hidden = false;
  }
}

export function loadDecisions() {
  const earlier = content.earlier.accepted.map((row) => [row + 1, "accept"]);
  const decisions = new Map(recall("decisions") ?? earlier);
  for (const term of terms) term.decision = decisions.get(term.rank) ?? "none";
}

/** Follow the same report in other tabs, which would otherwise undo each other's work. */
export function followOtherTabs(changed) {
  addEventListener("storage", (event) => {
    if (event.key !== `${KEY}:decisions`) return;
    loadDecisions();
    changed();
  });
}

const decided = () => terms.filter((term) => term.decision !== "none");

function setDecision(term, decision) {
  term.decision = decision;
  keep(
    "decisions",
    decided().map((each) => [each.rank, each.decision]),
  );
}

export function decide(term, decision) {
  if (term.decision === decision) return;
  history.push([term, term.decision]);
  setDecision(term, decision);
}

export const canUndo = () => history.length > 0;

/** Take back the last decision, and return its term. */
export function undo() {
  const [term, before] = history.pop();
  setDecision(term, before);
  return term;
}

/** The apostrophe stops a spreadsheet from running text as a formula; multiword reads past it. */
const csvCell = (value) =>
  typeof value === "string"
    ? `"${value.replace(/^(?=[=+\-@])/, "'").replaceAll('"', '""')}"`
    : (value ?? "");

function downloadCsv(name, header, rows) {
  const lines = [header, ...rows.map((row) => row.map(csvCell).join(","))];
  // The byte-order mark tells Excel that this is UTF-8.
  const file = new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}

export function downloadDecisions() {
  downloadCsv("decisions.csv", "term,decision,score,count,documents", [
    ...decided().map((term) => [term.term, term.decision, term.score, term.count, term.documents]),
    ...content.earlier.unlisted.map((pair) => [...pair, null, null, null]),
  ]);
}

export function downloadGlossary() {
  const entry = (term) => [
    term.term,
    term.score,
    term.count,
    term.documents,
    term.variants.join("; "),
    term.abbreviation,
    term.example,
    term.source,
  ];
  const header = "term,score,count,documents,variants,abbreviation,example,source";
  const accepted = terms.filter((term) => term.decision === "accept");
  downloadCsv("glossary.csv", header, accepted.map(entry));
}
