// The decisions and the glossary, as CSV files that are named after the report.
import { content, terms } from "./content.js";
import { element } from "./elements.js";
import { markDownloaded, TEXTS, withDecision } from "./review.js";

const FIGURES = ["score", "count", "documents"];
const CONTROLS = /[\p{Cc}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;

export function fileName(kind) {
  try {
    return `${decodeURIComponent(location.pathname).match(/([^/]+)\.html?$/i)[1]}-${kind}.csv`;
  } catch {
    return `${content.title}-${kind}.csv`; // in a notebook, or under a name that is not UTF-8
  }
}

/** The apostrophe stops a spreadsheet from running text as a formula; multiword reads past it. */
function csvCell(value) {
  const text = Array.isArray(value) ? value.join("; ") : value;
  if (typeof text !== "string") return text ?? "";
  const safe = text.replace(CONTROLS, " ").replace(/^(?=[=+\-@])/, "'");
  return safe && `"${safe.replaceAll('"', '""')}"`;
}

function downloadCsv(kind, names, rows) {
  const lines = [names, ...rows.map((row) => names.map((name) => csvCell(row[name])))];
  // The byte-order mark tells Excel that this is UTF-8.
  const file = new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: fileName(kind) }).click();
}

/** Spaced as multiword spaces a review's text when it reads it. */
const tidy = (text) =>
  text
    .replace(/[\ufeff\u200b]/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** A term's facts, with the reviewer's texts. To accept a term is to adopt the extracted ones. */
function reviewedRow(term) {
  const { decision } = term.entry;
  const row = { ...term, decision: decision === "none" ? "" : decision, deleted: [] };
  for (const field of TEXTS) {
    const text = tidy(term.entry[field]);
    const theirs = decision === "accept" || term.entry[field] !== term[field];
    row[field] = theirs || field in term.earlier ? text : "";
    if (!text && (term[field] || term.earlier[field] === "")) row.deleted.push(field);
  }
  // A checksum that no text has is how a decisions file says that extracted text was deleted.
  row.extracted_crc32 = row.deleted.map((field) => `${field}:-`).join(" ");
  return row;
}

export function downloadDecisions() {
  const said = ["decision", ...TEXTS, "extracted_crc32"];
  const rows = terms.map(reviewedRow).filter((row) => said.some((name) => row[name]));
  const deletions = rows.some((row) => row.deleted.length) ? ["extracted_crc32"] : [];
  downloadCsv("decisions", ["term", "decision", ...TEXTS, ...FIGURES, ...deletions], rows);
  markDownloaded();
}

/** The table that `extract --accepted-only` makes of those decisions. */
export function downloadGlossary() {
  const rows = withDecision("accept").map(reviewedRow);
  const used = TEXTS.filter((field) =>
    rows.some((row) => row[field] || row.deleted.includes(field)),
  );
  downloadCsv("glossary", [...new Set([...content.columns, ...used])], rows);
}
