// What the browser keeps. It may give all local files one storage, so keys name a report's content.
import { content } from "./content.js";
import { byId } from "./elements.js";

const REPORT = document.documentElement.dataset.report;
const REVIEW_VERSION = 1;

export function recall(name, report = REPORT) {
  try {
    return JSON.parse(localStorage.getItem(`multiword:${report}:${name}`));
  } catch {
    byId("unsaved").hidden = false;
    return null;
  }
}

export function keep(name, value, report = REPORT) {
  try {
    localStorage.setItem(`multiword:${report}:${name}`, JSON.stringify(value));
  } catch {
    byId("unsaved").hidden = false;
  }
}

/** `changes` pairs a term's name with the fields that the reviewer changed. */
export function keepReview(changes) {
  const about = { file: location.pathname, title: content.title, time: Date.now() };
  keep("review", { version: REVIEW_VERSION, ...about, changes });
  keep("settled", false);
}

/** The reviews of pages that this file held before, the latest first, until they are settled. */
export function formerReviews() {
  if (!byId("unsaved").hidden) return [];
  const reviews = Object.keys(localStorage)
    .map((key) => key.match(/^multiword:(.+):review$/)?.[1])
    .filter((report) => report && report !== REPORT)
    .map((report) => ({ report, ...recall("review", report) }))
    .filter(({ version, file }) => version === REVIEW_VERSION && file === location.pathname)
    .sort((a, b) => b.time - a.time);
  if (content.replaced) {
    // That page kept decisions by rank, so Python has passed on its list.
    const { report, names } = content.replaced;
    const decisions = recall("decisions", report) ?? [];
    const changes = decisions
      .map(([rank, decision]) => [names[rank - 1], { decision }])
      .filter(([name]) => name);
    reviews.push({ report, changes, lacking: decisions.length - changes.length });
  }
  return reviews.filter(({ report }) => !recall("settled", report));
}
