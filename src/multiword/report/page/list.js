// The table of terms. Only the rows in sight exist, so its speed does not depend on its length.
import { folded, terms } from "./content.js";
import { byId, counted, decimal, element, whole } from "./elements.js";

const ROW_HEIGHT = 30;
const SPARE_ROWS = 10;
const ASCENDING = ["rank", "term", "decision"];
const DECISION_ORDER = ["accept", "reject", "none"];
// Chinese collation orders by pinyin, and leaves English in its usual order.
const alphabet = new Intl.Collator("zh", { numeric: true });
const COMPARE = {
  term: (a, b) => alphabet.compare(a.term, b.term),
  decision: (a, b) => DECISION_ORDER.indexOf(a.decision) - DECISION_ORDER.indexOf(b.decision),
};

export const list = { shown: [], current: undefined };
let sorted = terms;

export function sortBy(header) {
  const name = header.dataset.sort;
  const before = header.getAttribute("aria-sort");
  const ascending = before ? before === "descending" : ASCENDING.includes(name);
  for (const other of header.parentNode.children) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const compare = COMPARE[name] ?? ((a, b) => a[name] - b[name]);
  sorted = [...terms].sort(ascending ? compare : (a, b) => compare(b, a));
}

export function applyFilters() {
  const asked = Object.fromEntries(new FormData(byId("filters")));
  const words = asked.search.split(/\s+/).map(folded);
  list.shown = sorted.filter(
    (term) =>
      (!asked.words || term.words === Number(asked.words)) &&
      (!asked.language || term.language === asked.language) &&
      (!asked.count || term.count >= Number(asked.count)) &&
      (!asked.score || term.score >= Number(asked.score)) &&
      (!asked.decision || term.decision === asked.decision) &&
      words.every((word) => term.forms.includes(word)),
  );
  const part = list.shown.length < terms.length ? `${whole(list.shown.length)} of ` : "";
  byId("shown").textContent = part + counted(terms.length, "term");
  byId("reset").hidden = !Object.values(asked).some(Boolean);
  byId("table").setAttribute("aria-rowcount", list.shown.length + 1);
}

function termRow(term, place) {
  const mark = (decision, sign) =>
    element(
      "button",
      {
        type: "button",
        tabindex: -1,
        "data-decision": decision,
        "aria-label": `${decision} ${term.term}`,
        "aria-pressed": term.decision === decision,
      },
      sign,
    );
  const figures = [
    decimal(term.score),
    whole(term.count),
    whole(term.documents),
    term.burstiness.toFixed(1),
  ];
  return element(
    "tr",
    {
      class: term.decision,
      "data-rank": term.rank,
      "aria-rowindex": place + 2,
      "aria-current": term === list.current,
    },
    element("td", {}, whole(term.rank)),
    element("th", { scope: "row", lang: term.language, title: term.term }, term.term),
    figures.map((figure) => element("td", {}, figure)),
    element("td", {}, mark("accept", "✓"), mark("reject", "✕")),
  );
}

function gap(rows) {
  const row = element("tr", { "aria-hidden": true });
  row.style.height = `${rows * ROW_HEIGHT}px`;
  return row;
}

export function drawRows() {
  const { scrollTop, clientHeight } = byId("scroller");
  const fitting = Math.ceil(clientHeight / ROW_HEIGHT);
  const last = Math.min(
    list.shown.length,
    Math.ceil(scrollTop / ROW_HEIGHT) + fitting + SPARE_ROWS,
  );
  const first = Math.max(0, last - fitting - 2 * SPARE_ROWS);
  const rows = list.shown.slice(first, last).map((term, at) => termRow(term, first + at));
  byId("table").tBodies[0].replaceChildren(gap(first), ...rows, gap(list.shown.length - last));
}

/** Scroll just enough to show the current term, and the two that follow. */
export function revealCurrent() {
  drawRows();
  const scroller = byId("scroller");
  const top = list.shown.indexOf(list.current) * ROW_HEIGHT;
  const least = top + 4 * ROW_HEIGHT - scroller.clientHeight;
  scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, least));
  drawRows();
}
