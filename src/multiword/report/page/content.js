// What Python worked out, with the columns of facts turned into an object for each term.
import { byId } from "./elements.js";

export const content = JSON.parse(byId("content").textContent);

/** Search ignores case, width, spaces and hyphens, as the grouping of variants does. */
export const folded = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Pd}]/gu, "");

/** The listed terms by rank, and then any that were reviewed but are not listed. */
export const terms = [];
export const named = new Map();

function addTerm(facts) {
  const term = { rank: terms.length + 1, variants: [], longer: [], earlier: {}, ...facts };
  term.forms = [term.term, term.abbreviation ?? "", ...term.variants].map(folded).join("\n");
  terms.push(term);
  named.set(term.term, term);
  return term;
}

/** The term of that name. One that is not listed is added, without evidence. */
export const termNamed = (name, facts) =>
  named.get(name) ??
  addTerm({ term: name, language: /\p{sc=Han}/u.test(name) ? "zh" : "en", ...facts });

const columns = Object.entries(content.terms);
export const listed = content.terms.term.map((_, row) =>
  addTerm({
    listed: true,
    ...Object.fromEntries(columns.map(([name, cells]) => [name, cells[row]])),
  }),
);
for (const term of listed) {
  term.shorter = term.shorter.map((row) => terms[row]);
  for (const inner of term.shorter) inner.longer.push(term);
}
for (const row of content.gold?.rows ?? []) terms[row].gold = true;
for (const [name, said] of content.review) {
  termNamed(name, { count: 0, documents: 0 }).earlier = said;
}
