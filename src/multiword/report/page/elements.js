// Building elements. Strings become text nodes, so nothing from the corpus is ever parsed as HTML.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const note = (...text) => element("p", { class: "note" }, ...text);

export const section = (id, title, ...children) =>
  element("section", { id }, element("h3", {}, title), ...children);

export const facts = (pairs) =>
  element(
    "dl",
    {},
    pairs.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]),
  );

/** A table of figures, each row headed by its first cell. */
export function figureTable(headings, rows, feet = []) {
  const line = ([first, ...rest]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, first),
      rest.map((cell) => element("td", {}, cell)),
    );
  const head = headings.map((text) => element("th", { scope: "col" }, text));
  return element(
    "table",
    { class: "figures" },
    element("thead", {}, element("tr", {}, head)),
    element("tbody", {}, rows.map(line)),
    element("tfoot", {}, feet.map(line)),
  );
}

export const whole = new Intl.NumberFormat("en").format;
export const percent = new Intl.NumberFormat("en", { style: "percent" }).format;
export const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

export function decimal(value) {
  if (value === null) return "–";
  const size = Math.abs(value);
  return size >= 1000 ? whole(Math.round(value)) : value.toFixed(size >= 10 ? 1 : 3);
}
