// Vega-Lite specifications, and drawing them in the page's colours.
import { content } from "./content.js";
import { element } from "./elements.js";

const drawn = new Map();
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

function theme() {
  const [text, line] = [colour("muted"), colour("line")];
  const labels = { labelColor: text, titleColor: text, labelFontSize: 11, titleFontSize: 12 };
  return {
    background: null,
    font: getComputedStyle(document.body).fontFamily,
    view: { stroke: null },
    mark: { color: colour("accent"), aria: false },
    axis: { ...labels, titleFontWeight: 400, gridColor: line, domainColor: text, tickColor: text },
    legend: { ...labels, orient: "top", title: null, labelFontSize: 12, symbolOpacity: 1 },
  };
}

async function draw(holder) {
  const chart = drawn.get(holder);
  if (!chart || !holder.clientWidth) return;
  chart.width = holder.clientWidth;
  const size = { width: chart.width, autosize: { type: "fit-x", contains: "padding" } };
  // With `ast`, Vega interprets its expressions; the page's policy forbids compiling them.
  const options = { actions: false, renderer: "svg", ast: true, config: theme() };
  const result = await window.vegaEmbed(holder, { ...chart.specify(), ...size }, options);
  chart.result?.finalize();
  chart.result = result;
  result.view.addEventListener("click", (_, item) => item?.datum && chart.clicked?.(item.datum));
}

// Drawing waits for a pause, so that holding a key down runs through terms without delay.
let pause;
function drawSoon() {
  clearTimeout(pause);
  pause = setTimeout(() => {
    for (const [holder, chart] of drawn) {
      if (!holder.isConnected) {
        chart.result?.finalize();
        sizes.unobserve(holder);
        drawn.delete(holder);
      } else if (holder.clientWidth !== chart.width) draw(holder);
    }
  }, 120);
}
const sizes = new ResizeObserver(drawSoon);

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  for (const chart of drawn.values()) chart.width = 0;
  drawSoon();
});

/** An element in which a chart is drawn once it is visible, and again when it changes width. */
function chartHolder(description, specify, clicked) {
  const holder = element("div", { class: "chart" });
  drawn.set(holder, { specify: () => ({ description, ...specify() }), clicked });
  sizes.observe(holder);
  return holder;
}

const quantity = (field, title, more) => ({ field, title, type: "quantitative", ...more });
const nominal = (field, more) => ({ field, type: "nominal", ...more });

function logAxis(field, title, values, domain) {
  const [low, high] = domain ?? [Math.min(...values), Math.max(...values)];
  const steps = high / low > 1000 ? [1] : [1, 2, 5];
  const ticks = [];
  for (let power = -9; power < 12; power++) ticks.push(...steps.map((step) => step * 10 ** power));
  return quantity(field, title, {
    scale: { type: "log", domain: [low / 1.15, high * 1.15], nice: false },
    axis: { values: ticks.filter((tick) => tick >= low / 1.15 && tick <= high), format: ",~r" },
  });
}

const logOf = (rows, field, title) =>
  logAxis(
    field,
    title,
    rows.map((row) => row[field]),
  );

export function fitChart(term, series) {
  const values = term.shares.flatMap(([count, , ...shares]) =>
    shares.map((share, at) => ({ count, share, series: series[at] })),
  );
  const actual = { field: "series", equal: series[0] };
  const fitted = [{ filter: { not: actual } }];
  const strokeDash = { condition: { test: { field: "series", equal: series[1] }, value: [4, 3] } };
  const most = term.shares.at(-1)[0];
  return chartHolder("Actual and fitted shares of documents at each count", () => ({
    height: 190,
    data: { values },
    encoding: {
      x: quantity("count", "Occurrences in a document", {
        axis: { format: "d", tickCount: Math.min(8, most), grid: false },
        scale: { domain: [0, most], nice: false, padding: 8 },
      }),
      y: logAxis("share", "Documents (%)", [], [content.models.floor, 100]),
      color: nominal("series", {
        scale: { domain: series, range: [colour("text"), ...content.models.colours] },
        legend: { columns: 2 },
      }),
      tooltip: [nominal("series"), quantity("count"), quantity("share", "%")],
    },
    layer: [
      {
        transform: fitted,
        mark: { type: "line", clip: true, strokeWidth: 1.8 },
        encoding: { strokeDash },
      },
      { transform: fitted, mark: { type: "circle", clip: true, size: 18, opacity: 1 } },
      { transform: [{ filter: actual }], mark: { type: "circle", size: 40, opacity: 1 } },
    ],
  }));
}

export const zipfChart = ({ points }) =>
  chartHolder("Count against rank, on logarithmic axes", () => ({
    height: 220,
    data: { values: points },
    encoding: { x: logOf(points, "rank", "Rank"), y: logOf(points, "count", "Count") },
    layer: [
      { mark: { type: "circle", size: 22, opacity: 0.8, tooltip: true } },
      {
        mark: { type: "line", clip: true, color: colour("muted"), strokeWidth: 1.2 },
        encoding: { y: quantity("fitted", "Count") },
      },
    ],
  }));

export const modelsChart = ({ best }) =>
  chartHolder("The number of terms that each count model fits best", () => ({
    height: 220,
    data: { values: best },
    encoding: {
      x: quantity("terms", "Terms", { axis: { tickCount: 5, tickMinStep: 1, format: ",d" } }),
      y: nominal("model", { title: null, sort: null, axis: { labelLimit: 0 } }),
    },
    layer: [
      { mark: { type: "bar", height: 18 } },
      {
        mark: { type: "text", align: "left", dx: 4, color: colour("text"), aria: true },
        encoding: { text: quantity("terms", "Terms", { format: ",d" }) },
      },
    ],
  }));

export function burstinessChart(terms, open) {
  // Terms with the same figures share a point, which stands for the best of them.
  const points = new Map();
  for (const { term, rank, count, documents, burstiness } of terms) {
    const place = `${count} ${documents}`;
    if (!points.has(place)) points.set(place, { term, rank, count, burstiness, terms: 0 });
    points.get(place).terms++;
  }
  const values = [...points.values()].reverse();
  const most = Math.max(20, ...values.map((point) => point.terms));
  const scale = { type: "sqrt", domain: [1, most], range: [36, 300], zero: false };
  const legend = { title: "Terms at a point", titleOrient: "left", values: [1, 5, most] };
  const specify = () => ({
    height: 320,
    data: { values },
    mark: { type: "circle", opacity: 0.6, cursor: "pointer" },
    encoding: {
      x: logOf(values, "count", "Count"),
      y: logOf(values, "burstiness", "Burstiness"),
      size: quantity("terms", "Terms at a point", { scale, legend }),
      tooltip: [
        nominal("term"),
        ...["rank", "count", "burstiness"].map((field) => quantity(field)),
        quantity("terms", "terms here"),
      ],
    },
  });
  const clicked = (point) => point.rank && open(terms[point.rank - 1]);
  return chartHolder("Each term's count against its burstiness", specify, clicked);
}

export function curvesChart({ curves, colours }) {
  const values = curves.flatMap(({ method, points }) => points.map((at) => ({ method, ...at })));
  const domain = curves.map(({ method }) => method);
  const share = { scale: { domain: [0, 1] }, axis: { format: ".0%", tickCount: 6 } };
  const legend = { columns: 3, symbolType: "stroke" };
  // Beyond the usual colours, hues go round the wheel, dark and light by turns.
  const wheel = (_, at) => `hsl(${(360 * at) / domain.length}, 70%, ${at % 2 ? 65 : 40}%)`;
  const range = domain.length > colours.length ? domain.map(wheel) : colours;
  return chartHolder("Precision against recall for each method", () => ({
    height: 380,
    data: { values },
    mark: { type: "line", strokeWidth: 2, point: { size: 10 } },
    encoding: {
      x: quantity("recall", "Recall", share),
      y: quantity("precision", "Precision", share),
      color: nominal("method", { scale: { domain, range }, legend }),
      tooltip: [nominal("method"), quantity("rank"), quantity("precision"), quantity("recall")],
    },
  }));
}
