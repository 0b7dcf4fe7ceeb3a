// Joining the parts: views, clicks and keys.
import { content, terms } from "./content.js";
import { byId, element, note, whole } from "./elements.js";
import { termEvidence } from "./evidence.js";
import { applyFilters, drawRows, list, revealCurrent, sortBy } from "./list.js";
import { methodCards, overviewCards } from "./overview.js";
import {
  canUndo,
  decide,
  downloadDecisions,
  downloadGlossary,
  followOtherTabs,
  keep,
  loadDecisions,
  recall,
  undo,
} from "./review.js";

const SAID = { accept: "accepted", reject: "rejected", none: "undecided" };
const NO_TERMS = "No terms were found. Give more text, or list every candidate with --all.";
const filters = byId("filters");
const tabs = document.querySelectorAll("nav button");

function showView(name) {
  for (const tab of tabs) {
    tab.setAttribute("aria-current", tab.dataset.view === name);
    byId(tab.dataset.view).hidden = tab.dataset.view !== name;
  }
}

function showDecisions() {
  const tally = (decision) => terms.filter((term) => term.decision === decision).length;
  const part = (decision) =>
    element("span", { class: decision }, `${whole(tally(decision))} ${SAID[decision]}`);
  byId("progress").replaceChildren(...Object.keys(SAID).map(part));
  byId("undo").disabled = !canUndo();
  byId("glossary").disabled = !tally("accept");
  for (const button of byId("evidence").querySelectorAll("[data-decision]")) {
    button.setAttribute("aria-pressed", button.dataset.decision === list.current.decision);
  }
  drawRows();
}

function select(term) {
  const pane = byId("evidence");
  if (!term) pane.replaceChildren(note(terms.length ? "No term passes the filters." : NO_TERMS));
  else if (term !== list.current) {
    const focused = pane.contains(document.activeElement);
    pane.replaceChildren(...termEvidence(term, toggle, openTerm));
    pane.scrollTop = 0;
    if (focused) pane.focus({ preventScroll: true });
    keep("rank", term.rank);
  }
  list.current = term;
  revealCurrent();
  showDecisions();
}

/** Go to a term from anywhere, lifting any filter that hides it. */
function openTerm(term) {
  showView("terms");
  if (!list.shown.includes(term)) {
    for (const field of filters.querySelectorAll("[name]")) field.value = "";
    applyFilters();
  }
  select(term);
}

function announce(...told) {
  const said = told.filter(Boolean).map((term) => `${term.term}: ${SAID[term.decision]}`);
  byId("status").textContent = [...new Set(said)].join(" · ");
}

function judge(term, decision, advance) {
  if (!term) return;
  const [place, current] = [list.shown.indexOf(list.current), list.current];
  const next = list.shown[place + 1] ?? list.shown[place - 1];
  decide(term, decision);
  applyFilters();
  if (!list.shown.includes(current)) select(list.shown.includes(next) ? next : list.shown[0]);
  else if (advance) select(list.shown[place + 1] ?? current);
  else showDecisions();
  announce(term, list.current);
}

const toggle = (term, decision) => judge(term, term.decision === decision ? "none" : decision);

function takeBack() {
  if (!canUndo()) return;
  const term = undo();
  applyFilters();
  openTerm(term);
  announce(term);
}

function goTo(term) {
  if (!term) return;
  select(term);
  announce(term);
}

const step = (by) => goTo(list.shown[list.shown.indexOf(list.current) + by]);

function nextUndecided() {
  const after = list.shown.slice(list.shown.indexOf(list.current) + 1);
  goTo([...after, ...list.shown].find((term) => term.decision === "none"));
}

function refilter() {
  applyFilters();
  select(list.shown[0]);
}

const LIST_KEYS = {
  j: () => step(1),
  k: () => step(-1),
  arrowdown: () => step(1),
  arrowup: () => step(-1),
  home: () => goTo(list.shown[0]),
  end: () => goTo(list.shown.at(-1)),
  n: nextUndecided,
  a: () => judge(list.current, "accept", true),
  r: () => judge(list.current, "reject", true),
  c: () => judge(list.current, "none"),
};
const PAGE_KEYS = {
  u: takeBack,
  d: downloadDecisions,
  "?": () => byId("help").showModal(),
  "/": () => {
    showView("terms");
    filters.search.select();
  },
};

function actionFor(event) {
  const key = event.key.toLowerCase();
  if (byId("help").open || event.isComposing || event.altKey) return null;
  if (filters.contains(event.target)) {
    const leaves = key === "enter" || (key === "arrowdown" && event.target === filters.search);
    return leaves ? () => byId("scroller").focus() : null;
  }
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? takeBack : null;
  if (key.length === 1 && !byId("letters").checked) return null;
  // In the evidence, the arrows scroll. A held key must not decide terms that were never seen.
  if (key.length > 1 && byId("evidence").contains(event.target)) return null;
  if (event.repeat && "ard".includes(key)) return null;
  return PAGE_KEYS[key] ?? (byId("terms").hidden ? null : LIST_KEYS[key]);
}

addEventListener("keydown", (event) => {
  const action = event.key && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

byId("table").addEventListener("click", ({ target }) => {
  const [header, row] = [target.closest("[data-sort]"), target.closest("[data-rank]")];
  if (header) {
    sortBy(header);
    refilter();
  } else if (row) {
    const term = terms[row.dataset.rank - 1];
    byId("scroller").focus({ preventScroll: true });
    if (target.dataset.decision) toggle(term, target.dataset.decision);
    else goTo(term);
  }
});
filters.addEventListener("input", refilter);
filters.addEventListener("reset", () => setTimeout(refilter)); // the fields change after the event
byId("scroller").tabIndex = 0;
byId("scroller").addEventListener("scroll", drawRows);
new ResizeObserver(drawRows).observe(byId("scroller"));
byId("undo").addEventListener("click", takeBack);
byId("download").addEventListener("click", downloadDecisions);
byId("glossary").addEventListener("click", downloadGlossary);
byId("show-help").addEventListener("click", PAGE_KEYS["?"]);
byId("letters").checked = recall("letters") ?? true;
byId("letters").addEventListener("change", ({ target }) => keep("letters", target.checked));
for (const tab of tabs) tab.addEventListener("click", () => showView(tab.dataset.view));

for (const words of [...new Set(content.terms.words)].sort((a, b) => a - b)) {
  filters.words.add(new Option(words));
}
byId("overview").append(...overviewCards(openTerm));
if (content.gold) {
  byId("methods").append(...methodCards(content.gold));
  document.querySelector("[data-view=methods]").hidden = false;
}
loadDecisions();
followOtherTabs(() => {
  applyFilters();
  showDecisions();
});
sortBy(document.querySelector("[data-sort=rank]"));
showView("terms");
applyFilters();
select(terms[recall("rank") - 1] ?? terms[0]);
