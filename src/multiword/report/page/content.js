// What Python worked out, with the columns of facts turned into an object for each term.
import { byId } from "./elements.js";

export const content = JSON.parse(byId("content").textContent);

/** Search ignores case, width, spaces and hyphens, as the grouping of variants does. */
export const folded = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Pd}]/gu, "");

const columns = Object.entries(content.terms);
export const terms = content.terms.term.map((_, row) => {
  const term = { rank: row + 1, longer: [] };
  for (const [name, values] of columns) term[name] = values[row];
  term.forms = [term.term, term.abbreviation ?? "", ...term.variants].map(folded).join("\n");
  return term;
});
for (const term of terms) {
  term.shorter = term.shorter.map((row) => terms[row]);
  for (const inner of term.shorter) inner.longer.push(term);
}
for (const row of content.gold?.rows ?? []) terms[row].gold = true;
