// What a reviewer can do, and the keys for it.
import { downloadDecisions } from "./downloads.js";
import { byId } from "./elements.js";
import { applyFilters, filters, list } from "./list.js";
import { select, showView } from "./place.js";
import { canUndo, change, undo } from "./review.js";
import { announce, showReview } from "./status.js";

export function goTo(term, reveal) {
  if (!term) return;
  list.chosen = term;
  select(term, reveal);
  announce(term);
}

/** From a term that the filters hide, any step leads back into the list. */
export function step(by) {
  const place = list.shown.indexOf(list.current);
  if (place >= 0) goTo(list.shown[place + by]);
  else goTo(list.shown.includes(list.chosen) ? list.chosen : list.shown[0]);
}

export function nextUndecided() {
  const after = list.shown.slice(list.shown.indexOf(list.current) + 1);
  goTo([...after, ...list.shown].find((term) => term.entry.decision === "none"));
}

/** Decide, and go on to the next term. */
export function judge(term, decision, reveal) {
  if (!term) return;
  const place = list.shown.indexOf(term);
  const [previous, next] = [list.shown[place - 1], list.shown[place + 1]];
  change(term, "decision", decision);
  applyFilters();
  if (place >= 0) {
    const stays = list.shown.includes(term);
    list.chosen = stays && decision === "none" ? term : (next ?? (stays ? term : previous));
  }
  select(place < 0 ? term : list.chosen, reveal);
  announce(term, list.current);
}

export function write(field, text) {
  change(list.current, field, text);
  if (list.shown.includes(list.current)) list.chosen = list.current;
  showReview();
}

export function takeBack() {
  if (!canUndo()) return;
  const { term, undone } = undo();
  applyFilters();
  showView("terms");
  goTo(term);
  if (!undone) byId("status").append(". It was changed later in another tab, and that stands.");
}

export function download() {
  downloadDecisions();
  showReview();
}

export const focusList = () => byId("scroller").focus({ preventScroll: true });

const LIST_KEYS = {
  j: () => step(1),
  k: () => step(-1),
  arrowdown: () => step(1),
  arrowup: () => step(-1),
  home: () => goTo(list.shown[0]),
  end: () => goTo(list.shown.at(-1)),
  n: nextUndecided,
  a: () => judge(list.current, "accept"),
  r: () => judge(list.current, "reject"),
  c: () => judge(list.current, "none"),
  t: () => byId("translation").focus(),
};
const PAGE_KEYS = {
  u: takeBack,
  d: download,
  "?": () => byId("help").showModal(),
  "/": () => {
    showView("terms");
    filters.search.select();
  },
};

export function actionFor(event) {
  const [key, { target }] = [event.key.toLowerCase(), event];
  // 229 marks the keys that an input method takes, of which the first and last are not "composing".
  if (byId("help").open || event.isComposing || event.keyCode === 229 || event.altKey) return null;
  if (target.matches("textarea, [type=search]")) {
    const leaving = target === filters.search ? "arrowdown" : "escape";
    return key === "enter" || key === leaving ? focusList : null;
  }
  if (key === "enter" && target.matches("#filters input")) return focusList;
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? takeBack : null;
  // A held key must not decide terms that were never seen.
  if (event.repeat && ["a", "r", "c", "d", "enter"].includes(key)) return () => {};
  // In a filter or the evidence, the arrows keep their usual work.
  if (key.length > 1 && target.closest("#filters, #evidence")) return null;
  if (key.length === 1 && !byId("letters").checked) return null;
  return PAGE_KEYS[key] ?? (byId("terms").hidden ? null : LIST_KEYS[key]);
}
