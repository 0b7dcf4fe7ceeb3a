// Joining the parts: what each event does, and the start.
import {
  actionFor,
  download,
  focusList,
  goTo,
  judge,
  nextUndecided,
  step,
  takeBack,
  write,
} from "./actions.js";
import { content, terms } from "./content.js";
import { downloadGlossary, fileName } from "./downloads.js";
import { byId } from "./elements.js";
import { applyFilters, drawRows, filters, list, sortBy } from "./list.js";
import { methodCards, overviewCards } from "./overview.js";
import { follow, keepPlace, refilter, returnTo, select, showView, tabs, travel } from "./place.js";
import { loadReview, settleOffer } from "./review.js";
import { showOffer } from "./status.js";
import { keep, recall } from "./storage.js";

const ASCENDING = ["rank", "term", "decision"];

function answerOffer(wanted) {
  settleOffer(wanted);
  showOffer();
  refilter();
  if (list.current?.entry.decision !== "none") nextUndecided();
}

const BUTTONS = {
  undo: takeBack,
  download,
  glossary: downloadGlossary,
  previous: () => step(-1),
  next: () => step(1),
  back: () => history.back(),
  "bring-back": () => answerOffer(true),
  "start-afresh": () => answerOffer(false),
  "show-help": () => byId("help").showModal(),
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
for (const tab of tabs) {
  tab.addEventListener("click", () => travel(() => showView(tab.dataset.view)));
}

byId("terms").addEventListener("click", ({ target, detail }) => {
  const { sort, decision, translation } =
    target.closest("[data-sort], [data-decision], [data-translation]")?.dataset ?? {};
  const row = target.closest("[data-rank]");
  const term = row ? terms[row.dataset.rank - 1] : list.current;
  if (row) focusList();
  if (sort) {
    sortBy(sort, sort === list.order[0] ? !list.order[1] : ASCENDING.includes(sort));
    refilter();
  } else if (translation) write("translation", translation);
  // By the second click of a double click, another term may have moved under the pointer.
  else if (detail > 1) return;
  else if (decision) judge(term, decision === term.entry.decision ? "none" : decision, !row);
  else if (row) goTo(term, false);
});
byId("fields").addEventListener("input", ({ target }) => write(target.id, target.value));

let pointing = false;
filters.addEventListener("pointerdown", () => {
  pointing = true;
});
filters.addEventListener("input", ({ target, isComposing }) => {
  if (!isComposing) refilter();
  if (pointing && target.matches("select")) focusList();
});
filters.addEventListener("compositionend", refilter);
filters.addEventListener("reset", () => setTimeout(refilter)); // the fields change after the event
addEventListener("keydown", (event) => {
  pointing = false;
  const action = event.key && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

byId("scroller").tabIndex = 0;
byId("scroller").addEventListener("scroll", drawRows);
new ResizeObserver(drawRows).observe(byId("scroller"));
addEventListener("popstate", ({ state }) => returnTo(state?.place));
addEventListener("pagehide", keepPlace);
// Follow the same report in other tabs, which would otherwise undo each other's work.
addEventListener("storage", ({ key }) => {
  if (!/:(review|downloaded|settled)$/.test(key) || !byId("unsaved").hidden) return;
  loadReview();
  applyFilters();
  select(list.current ?? list.shown[0], false);
  showOffer();
});

byId("letters").checked = recall("letters") ?? true;
byId("letters").addEventListener("change", ({ target }) => keep("letters", target.checked));
for (const name of byId("help").querySelectorAll("var")) {
  name.textContent = fileName("decisions").replace(/.* .*/, '"$&"');
}
for (const words of [...new Set(content.terms.words)].sort((a, b) => a - b)) {
  filters.words.add(new Option(words));
}
byId("overview").append(...overviewCards(follow));
if (content.gold) {
  byId("methods").append(...methodCards(content.gold));
  document.querySelector("[data-view=methods]").hidden = false;
}
loadReview();
returnTo(recall("place"));
showOffer();
