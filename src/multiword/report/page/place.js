// Where the user is: the view, filters, order and term. Back and a reload return to it.
import { named } from "./content.js";
import { byId } from "./elements.js";
import { termEvidence, termForms } from "./evidence.js";
import { applyFilters, asked, filters, list, revealCurrent, scrollList, sortBy } from "./list.js";
import { showReview } from "./status.js";
import { keep } from "./storage.js";

export const tabs = [...document.querySelectorAll("nav button")];
const openTab = () => tabs.find((tab) => !byId(tab.dataset.view).hidden);

export function showView(name) {
  for (const tab of tabs) {
    tab.setAttribute("aria-current", tab.dataset.view === name);
    byId(tab.dataset.view).hidden = tab.dataset.view !== name;
  }
}

const here = () => ({
  view: openTab().dataset.view,
  asked: asked(),
  order: list.order,
  current: list.current?.term,
  chosen: list.chosen?.term,
  scroll: byId("scroller").scrollTop,
});

export const keepPlace = () => keep("place", here());

export function select(term, reveal = true) {
  const isNew = term && term !== list.current;
  list.current = term;
  if (isNew) {
    if (byId("details").contains(document.activeElement)) byId("evidence").focus();
    byId("forms").replaceChildren(...termForms(term));
    byId("details").replaceChildren(...termEvidence(term, follow));
  }
  showReview();
  if (isNew) {
    byId("evidence").scrollTop = 0;
    // On a narrow screen it is the whole page that scrolls.
    if (byId("evidence").getBoundingClientRect().top < 0) byId("evidence").scrollIntoView();
  }
  if (reveal) revealCurrent();
  keepPlace();
}

/** After the filters or the order have changed. */
export function refilter() {
  applyFilters();
  select(list.shown.includes(list.chosen) ? list.chosen : list.shown[0]);
}

function showBack() {
  byId("back").hidden = !history.state?.from;
  byId("back").textContent = `← Back to ${history.state?.from}`;
}

/** Make a move that the browser's Back takes back. With `from`, the page offers that too. */
export function travel(move, from) {
  history.replaceState({ ...history.state, place: here() }, "");
  move();
  history.pushState({ from, place: here() }, "");
  showBack();
}

/** Open a term from a link. The filters stay as they are, even if they hide it. */
export function follow(term) {
  const from = byId("terms").hidden ? openTab().textContent : list.current.term;
  travel(() => {
    showView("terms");
    if (list.shown.includes(term)) list.chosen = term;
    select(term);
  }, from);
}

export function returnTo(place) {
  showView(place?.view ?? "terms");
  for (const [name, value] of Object.entries(place?.asked ?? {})) filters[name].value = value;
  sortBy(...(place?.order ?? list.order));
  applyFilters();
  list.chosen = named.get(place?.chosen);
  select(named.get(place?.current) ?? list.shown[0]);
  if (place?.view === "terms") scrollList(place.scroll);
  showBack();
}
