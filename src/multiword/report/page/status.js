// Showing how the review stands: the current term's entry, the progress, and the notices.
import { content, listed, terms } from "./content.js";
import { byId, counted, element, whole } from "./elements.js";
import { asked, drawRows, list, passing } from "./list.js";
import { canUndo, notDownloaded, reviewToOffer, SAID, TEXTS, withDecision } from "./review.js";

const LANGUAGES = { en: "English", zh: "Chinese" };
const NO_TERMS = "No terms were found. Give more text, or list every candidate with --all.";
const NO_SINGLE_WORDS = "Single words are listed only with --min-words 1.";
const FINISHED = "The review is finished: every term is decided. Download your decisions.";

function aboutTerm(term) {
  const facts = term.listed
    ? [
        `Rank ${whole(term.rank)}`,
        `${LANGUAGES[term.language]} ${term.kind}`,
        `${counted(term.count, "time")} in ${counted(term.documents, "document")}`,
      ]
    : ["From an earlier review", "not in this report's list"];
  if (term.gold) facts.push("in the gold list");
  if (!list.shown.includes(term)) facts.push("hidden by the filters");
  return facts.join(" · ");
}

function showEntry(term) {
  byId("term").hidden = !term;
  if (!term) return;
  Object.assign(byId("headword"), { textContent: term.term, lang: term.language });
  byId("about").textContent = aboutTerm(term);
  for (const button of byId("term").querySelectorAll("[data-decision], [data-translation]")) {
    const [[field, value]] = Object.entries(button.dataset);
    button.setAttribute("aria-pressed", term.entry[field] === value);
  }
  for (const field of TEXTS) {
    // Setting the same text again would end what an input method is composing.
    if (byId(field).value !== term.entry[field]) byId(field).value = term.entry[field];
  }
}

function cutNotice() {
  if (!content.cut || !asked().search) return "";
  const more = content.cut === "top" ? "a larger --top" : "--all";
  const part = `${whole(listed.length)} of ${counted(content.corpus.candidates, "candidate")}`;
  return `This list is cut: it holds the best ${part}. For more, write the report with ${more}.`;
}

function message() {
  if (!terms.length) return NO_TERMS;
  const searchesInVain = !list.current && asked().decision !== "none";
  if (!withDecision("none").length && !searchesInVain) return FINISHED;
  if (list.current) return "";
  if (asked().decision === "none" && passing({ ...asked(), decision: "" }).length) {
    return "Every term that passes the filters is decided. Clear them to go on.";
  }
  const single = asked().search && !content.terms.words.includes(1) ? NO_SINGLE_WORDS : "";
  return `No listed term passes the filters. ${cutNotice()} ${single}`;
}

export function showReview() {
  const part = (decision) => {
    const { length } = withDecision(decision);
    byId("meter").style.setProperty(`--${SAID[decision]}`, length / (terms.length || 1));
    return element("span", { class: decision }, `${whole(length)} ${SAID[decision]}`);
  };
  byId("progress").replaceChildren(...Object.keys(SAID).map(part));
  const waiting = notDownloaded();
  byId("waiting").textContent = waiting ? `${whole(waiting)} not downloaded` : "";
  byId("undo").disabled = !canUndo();
  byId("glossary").disabled = !withDecision("accept").length;
  byId("message").textContent = message();
  byId("cut").textContent = list.shown.length ? cutNotice() : "";
  showEntry(list.current);
  drawRows();
}

export function showOffer() {
  const review = reviewToOffer();
  byId("offer").hidden = !review;
  if (!review) return;
  const when = review.time && new Date(review.time).toLocaleDateString();
  byId("offered").textContent =
    `This browser has your review of ${counted(review.changes.length, "term")} from the report ` +
    `that this file held before${when ? ` (${review.title}, ${when})` : ""}.`;
  if (review.lacking) {
    byId("offered").append(
      ` It leaves out ${counted(review.lacking, "term")} that the texts lack.`,
    );
  }
}

export function announce(...told) {
  const said = told.filter(Boolean).map((term) => `${term.term}: ${SAID[term.entry.decision]}`);
  byId("status").textContent = [...new Set(said)].join(" · ");
}
