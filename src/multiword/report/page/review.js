// Each term's `entry`: its decision and texts. Changing, undoing and keeping them.
import { folded, listed, named, termNamed, terms } from "./content.js";
import { formerReviews, keep, keepReview, recall } from "./storage.js";

export const TEXTS = ["translation", "definition", "note"];
export const SAID = { accept: "accepted", reject: "rejected", none: "undecided" };

/** By a term's name, the fields that differ from how the report was written. */
let changes;
let downloaded;
const steps = [];

const asWritten = (term) => ({
  decision: "none",
  translation: term.translation ?? "",
  definition: term.definition ?? "",
  note: "",
  ...term.earlier,
});

export function loadReview() {
  changes = new Map(recall("review")?.changes);
  downloaded = new Map(recall("downloaded"));
  for (const name of changes.keys()) termNamed(name);
  for (const term of terms) term.entry = { ...asWritten(term), ...changes.get(term.term) };
}

function setFields(term, fields) {
  const written = asWritten(term);
  term.entry = { ...written, ...term.entry, ...fields };
  const differing = Object.entries(term.entry).filter(([name, value]) => value !== written[name]);
  if (differing.length) changes.set(term.term, Object.fromEntries(differing));
  else changes.delete(term.term);
}

export function change(term, field, value) {
  if (term.entry[field] === value) return;
  const last = steps.at(-1);
  const stillTyping = field !== "decision" && last?.term === term && last.field === field;
  if (stillTyping) last.after = value;
  else steps.push({ term, field, before: term.entry[field], after: value });
  setFields(term, { [field]: value });
  keepReview([...changes]);
}

export const canUndo = () => steps.length > 0;

/** Take back the last change, unless another tab has made a later one to the same field. */
export function undo() {
  const { term, field, before, after } = steps.pop();
  const undone = term.entry[field] === after;
  if (undone) {
    setFields(term, { [field]: before });
    keepReview([...changes]);
  }
  return { term, undone };
}

export const withDecision = (decision) => terms.filter((term) => term.entry.decision === decision);

export function markDownloaded() {
  downloaded = new Map(changes);
  keep("downloaded", [...changes]);
}

/** How many terms have changed since the decisions were last downloaded. */
export const notDownloaded = () =>
  [...new Set([...changes.keys(), ...downloaded.keys()])].filter(
    (name) => JSON.stringify(changes.get(name)) !== JSON.stringify(downloaded.get(name)),
  ).length;

/** The latest former review that would add something. What was changed here comes first. */
export function reviewToOffer() {
  const reviews = formerReviews();
  if (!reviews.length) return undefined;
  // With other texts, another of a term's variants may have become its headword.
  const forms = (term) => [term.term, ...term.variants].map((form) => [folded(form), term]);
  const byForm = new Map(listed.flatMap(forms));
  const whatIsNew = ([name, fields]) => {
    const term = named.get(name) ?? byForm.get(folded(name));
    const isNew = ([field, value]) =>
      value !== term?.entry[field] && changes.get(term?.term)?.[field] === undefined;
    const added = Object.entries(fields).filter(isNew);
    return added.length ? [[term?.term ?? name, Object.fromEntries(added)]] : [];
  };
  return reviews
    .map((review) => ({ ...review, changes: review.changes.flatMap(whatIsNew) }))
    .find((review) => review.changes.length);
}

export function settleOffer(wanted) {
  const review = reviewToOffer();
  if (!review) return;
  if (wanted) {
    for (const [name, fields] of review.changes) setFields(termNamed(name), fields);
    keepReview([...changes]);
  }
  keep("settled", true, review.report);
}
