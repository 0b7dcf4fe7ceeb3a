// The table of terms. Only the rows in sight exist, so its speed does not depend on its length.
import { folded, terms } from "./content.js";
import { byId, counted, decimal, element, whole } from "./elements.js";

const SPARE_ROWS = 5;
const DECISION_ORDER = ["accept", "reject", "none"];
// Chinese collation orders by pinyin, and leaves English in its usual order.
const alphabet = new Intl.Collator("zh", { numeric: true });
const decisionOrder = (term) => DECISION_ORDER.indexOf(term.entry.decision);
const COMPARE = {
  term: (a, b) => alphabet.compare(a.term, b.term),
  decision: (a, b) => decisionOrder(a) - decisionOrder(b),
};

/**
 * `current` is the term whose evidence is open. `chosen` is the last that the user went to in the
 * list: while filters hide it another is current, and it is current again when they are lifted.
 */
export const list = { shown: [], current: undefined, chosen: undefined, order: ["rank", true] };
export const filters = byId("filters");
export const asked = () => Object.fromEntries(new FormData(filters));
let sorted = [];

export function sortBy(name, ascending) {
  list.order = [name, ascending];
  for (const header of byId("table").querySelectorAll("[data-sort]")) {
    const direction = ascending ? "ascending" : "descending";
    header.setAttribute("aria-sort", header.dataset.sort === name ? direction : "none");
  }
  const compare = COMPARE[name] ?? ((a, b) => (a[name] ?? 0) - (b[name] ?? 0));
  sorted = [...terms].sort(ascending ? compare : (a, b) => compare(b, a));
}

export function passing({ search, words, language, kind, count, score, decision }) {
  const sought = search.split(/\s+/).map(folded);
  const holds = (term, word) =>
    term.forms.includes(word) || folded(term.entry.translation).includes(word);
  return sorted.filter(
    (term) =>
      (!words || term.words === Number(words)) &&
      (!language || term.language === language) &&
      (!kind || term.kind === kind) &&
      (!count || term.count >= Number(count)) &&
      (!score || term.score >= Number(score)) &&
      (!decision || term.entry.decision === decision) &&
      sought.every((word) => holds(term, word)),
  );
}

export function applyFilters() {
  if (sorted.length < terms.length) sortBy(...list.order);
  list.shown = passing(asked());
  const part = list.shown.length < terms.length ? `${whole(list.shown.length)} of ` : "";
  byId("shown").textContent = part + counted(terms.length, "term");
  byId("reset").hidden = !Object.values(asked()).some(Boolean);
  byId("table").setAttribute("aria-rowcount", list.shown.length + 1);
}

function termRow(term, place) {
  const { decision, translation } = term.entry;
  const mark = (verdict, sign) =>
    element(
      "button",
      {
        type: "button",
        tabindex: -1,
        "data-decision": verdict,
        "aria-label": `${verdict} ${term.term}`,
        "aria-pressed": decision === verdict,
      },
      sign,
    );
  const figures = term.listed
    ? [decimal(term.score), whole(term.count), whole(term.documents), term.burstiness.toFixed(1)]
    : ["–", "–", "–", "–"];
  return element(
    "tr",
    {
      class: decision,
      "data-rank": term.rank,
      "aria-rowindex": place + 2,
      "aria-current": term === list.current,
    },
    element("td", {}, term.listed ? whole(term.rank) : "–"),
    element(
      "th",
      { scope: "row", title: term.term },
      element("bdi", { lang: term.language }, term.term),
      term.listed && term.kind !== "term" && element("small", { class: "tag" }, term.kind),
      translation && element("span", { class: "translation" }, translation),
    ),
    figures.map((figure) => element("td", {}, figure)),
    element("td", {}, mark("accept", "✓"), mark("reject", "✕")),
  );
}

const rowHeight = () => parseFloat(getComputedStyle(byId("table")).getPropertyValue("--row"));

export function drawRows() {
  const [{ scrollTop, clientHeight }, height] = [byId("scroller"), rowHeight()];
  const gap = (rows) => element("tr", { "aria-hidden": true, style: `height:${rows * height}px` });
  const fitting = Math.ceil(clientHeight / height);
  const last = Math.min(list.shown.length, Math.ceil(scrollTop / height) + fitting + SPARE_ROWS);
  const first = Math.max(0, last - fitting - 2 * SPARE_ROWS);
  const rows = list.shown.slice(first, last).map((term, at) => termRow(term, first + at));
  byId("table").tBodies[0].replaceChildren(gap(first), ...rows, gap(list.shown.length - last));
}

export function scrollList(top) {
  if (top === byId("scroller").scrollTop) return;
  byId("scroller").scrollTop = top;
  drawRows();
}

/** Scroll just enough to show the current term, and the two that follow. */
export function revealCurrent() {
  const [{ scrollTop, clientHeight }, height] = [byId("scroller"), rowHeight()];
  const top = list.shown.indexOf(list.current) * height;
  if (top >= 0) scrollList(Math.min(top, Math.max(scrollTop, top + 4 * height - clientHeight)));
}
