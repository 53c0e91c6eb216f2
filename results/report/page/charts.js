// Each function whose name ends in Chart returns a Vega-Lite specification for rows from
// figures.cpp or run_list.cpp. A specification knows a solver by its index, and looks up its name
// only for labels.

// These take the place of a solver's index, for the selector and for all solvers that have no
// colour of their own.
const SELECTOR = -1;
const OTHERS = -2;
// These colours, by Okabe and Ito and by Tol, stay distinct under colour blindness. Dashes tell
// later solvers apart.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#882255", "#bdb22a"];
const DASHES = [[1, 0], [7, 3], [2, 2]];

/** Maps a solver's index to its place in the ranking, which decides its colour in every chart. */
const placeOf = new Map(report.ranking.map((solver, place) => [solver, place]));
const nameOf = (solver) => (solver === SELECTOR ? "selector" : solver === OTHERS ? "others" : report.solvers[solver]);
const colourOf = (solver) =>
  solver === SELECTOR ? "#222222" : solver === OTHERS ? "#b0b6bd" : COLOURS[placeOf.get(solver) % COLOURS.length];
const solversIn = (rows) => [...new Set(rows.map((row) => row.solver))];
const quantity = (field, title, more = {}) => ({ field, title, type: "quantitative", ...more });
const percent = (field, title, more = {}) =>
  quantity(field, title, { axis: { format: "%", tickCount: 5 }, scale: { domain: [0, 1] }, ...more });
const logarithmic = (field, title, domain) =>
  quantity(field, title, { scale: { type: "log", domain, nice: false }, axis: { format: "~g", tickCount: 5, labelSeparation: 8 } });

/** Returns the rows with their solvers' names, and a parameter in which labels can look those names up. */
function named(rows) {
  const names = Object.fromEntries(solversIn(rows).map((solver) => [solver, nameOf(solver)]));
  return { params: [{ name: "names", value: names }],
           data: { values: rows.map((row) => ({ ...row, name: nameOf(row.solver) })) } };
}

/** Returns an expression that fits a name into `pixels`. It drops the middle, since variants differ at the end. */
const shortName = (pixels) => `truncate(names[datum.value], ${Math.floor(pixels / 7)}, 'center')`;

/** Returns a legend with as many columns as fit. It estimates 40 pixels for a symbol and 7.5 for a letter. */
function legendFor(width) {
  const entry = 40 + Math.min(chartStyle.legend.labelLimit, 7.5 * Math.max(...report.solvers.map((name) => name.length)));
  return { labelExpr: shortName(chartStyle.legend.labelLimit), labelLimit: 0, columns: Math.max(1, Math.floor((width - 60) / entry)) };
}

function solverColour(rows, legend = null) {
  const domain = solversIn(rows);
  return { field: "solver", type: "nominal", scale: { domain, range: domain.map(colourOf) }, legend };
}

function solverAxis(rows, width) {
  return { field: "solver", type: "nominal", title: null, scale: { domain: solversIn(rows) },
           axis: { labelExpr: shortName(width / 3), labelLimit: 0, ticks: false, domain: false, labelPadding: 6 } };
}

function boxesChart(rows, width) {
  const score = (field) => quantity(field, "score", { scale: { domain: [0, 1] }, axis: { tickCount: 5 } });
  const tooltip = [{ field: "name" }, ...["mean", "median"].map((field) => ({ field, format: ".3f" }))];
  return { ...named(rows), height: 30 * rows.length,
    encoding: { y: solverAxis(rows, width), tooltip },
    layer: [
      { mark: "rule", encoding: { x: score("low"), x2: { field: "high" } } },
      { mark: { type: "bar", height: 18, opacity: 0.85 },
        encoding: { x: score("q1"), x2: { field: "q3" }, color: solverColour(rows) } },
      { mark: { type: "tick", color: "black", thickness: 2, size: 24, opacity: 1 }, encoding: { x: score("median") } },
      { mark: { type: "point", shape: "diamond", fill: "white", stroke: "black", strokeWidth: 1, size: 70, opacity: 1 },
        encoding: { x: score("mean") } },
    ] };
}

/** Adds to each row where its segment starts and ends, in a stack of the rows that have the same value of `bar`. */
function stacked(rows, bar) {
  const ends = new Map();
  return rows.map((row) => {
    const from = ends.get(row[bar]) ?? 0;
    ends.set(row[bar], from + row.share);
    return { ...row, from, to: Math.min(1, from + row.share), middle: from + row.share / 2 };
  });
}

function ranksChart(rows, width) {
  const ranks = Math.max(...rows.map((row) => row.rank));
  return { ...named(stacked(rows, "solver")), height: 30 * solversIn(rows).length,
    encoding: { y: solverAxis(rows, width),
      tooltip: [{ field: "name" }, { field: "rank" }, { field: "share", format: ".1%" }, { field: "mean", format: ".3f" }] },
    layer: [
      { mark: { type: "bar", stroke: "white", strokeWidth: 0.5 },
        encoding: { x: percent("from", "share of instances"), x2: { field: "to" },
          color: { field: "rank", type: "ordinal", scale: { scheme: { name: "cividis", extent: [0, 1] }, domain: Array.from({ length: ranks }, (_, place) => place + 1) },
                   legend: { title: "rank", titleOrient: "left", labelExpr: "datum.value == 8 ? '8+' : datum.value", columnPadding: 6,
                             columns: width < 480 ? 4 : 8 } } } },
      { transform: [{ filter: `datum.share > ${42 / width}` }], mark: { type: "text", fontSize: 11 },
        encoding: { x: percent("middle", "share of instances"), text: { field: "mean", format: ".2f" },
          color: { condition: { test: `datum.rank <= ${(ranks + 1) / 2}`, value: "white" }, value: "black" } } },
    ] };
}

/** Shows how often each solver wins and is picked. Solvers beyond the last colour are merged into "others". */
function sharesChart(all, width) {
  const merged = new Map();
  for (const row of all) {
    const solver = placeOf.get(row.solver) < COLOURS.length ? row.solver : OTHERS;
    const key = `${row.bar} ${solver}`;
    merged.set(key, { ...row, solver, share: row.share + (merged.get(key)?.share ?? 0) });
  }
  const rows = stacked([...merged.values()], "bar");
  return { ...named(rows), height: 44 * new Set(rows.map((row) => row.bar)).size,
    encoding: { y: { field: "bar", type: "nominal", title: null, sort: "descending", axis: { ticks: false, domain: false } },
                tooltip: [{ field: "name" }, { field: "share", format: ".1%" }] },
    layer: [
      { mark: { type: "bar", stroke: "white" },
        encoding: { x: percent("from", "share of instances"), x2: { field: "to" }, color: solverColour(rows, legendFor(width)) } },
      { transform: [{ filter: `datum.share > ${40 / width}` }], mark: { type: "text", color: "white", fontWeight: "bold" },
        encoding: { x: percent("middle", "share of instances"), text: { field: "share", format: ".0%" } } },
    ] };
}

/** Draws step curves that start at zero and continue to the end of the axis. */
function curvesChart(curves, [from, to], xTitle, yTitle, width) {
  const rows = curves.flatMap(({ solver, steps }) =>
    [[from, 0], ...steps, [to, steps.at(-1)?.[1] ?? 0]].map(([x, y], order) => ({ solver, x: Math.max(from, x), y, order })));
  const domain = solversIn(rows);
  const dashes = domain.map((solver) => DASHES[Math.floor(placeOf.get(solver) / COLOURS.length)]);
  return { ...named(rows), mark: { type: "line", interpolate: "step-after", strokeWidth: 2 },
    encoding: { x: logarithmic("x", xTitle, [from, to]), y: percent("y", yTitle), order: { field: "order" },
      color: solverColour(rows, legendFor(width)), tooltip: { field: "name" },
      strokeDash: { field: "solver", type: "nominal", scale: { domain, range: dashes }, legend: legendFor(width) } } };
}

/** Plots one solver against another. Times are raised to a millisecond, because the axes are logarithmic. */
function scatterChart(dots, first, second, width) {
  const timed = report.kpi !== "given";
  const floor = (value) => (timed ? Math.max(value, 1e-3) : value);
  const rows = dots.map(({ instance, values }) => ({ instance, x: floor(values[first]), y: floor(values[second]) }));
  const [least, most] = vega.extent(rows.flatMap((row) => [row.x, row.y]));
  const domain = timed ? [least / 1.3, most * 1.3] : [0, 1];
  const measure = report.kpi === "primal" ? "time to target" : "time to solve";
  const axis = (field, solver) => timed ? logarithmic(field, `${nameOf(solver)}: ${measure} (s)`, domain)
                                        : quantity(field, `${nameOf(solver)} (score)`, { scale: { domain } });
  const ahead = timed ? "datum.x < datum.y" : "datum.x > datum.y";
  return { height: Math.min(width - 60, 360), encoding: { x: axis("x", first), y: axis("y", second) },
    layer: [
      { data: { values: domain.map((end) => ({ x: end, y: end })) }, mark: { type: "line", color: "#98a0a8", strokeWidth: 1 } },
      { data: { values: rows }, mark: { type: "circle", size: rows.length > 500 ? 16 : 40, opacity: 0.6 },
        encoding: { tooltip: [{ field: "instance" }, { field: "x" }, { field: "y" }],
          color: { condition: [{ test: "datum.x == datum.y", value: colourOf(OTHERS) }, { test: ahead, value: colourOf(first) }],
                   value: colourOf(second) } } },
    ] };
}

function importanceChart(rows, width) {
  return { data: { values: rows.map((row, place) => ({ ...row, place })) }, height: 20 * rows.length,
    params: [{ name: "features", value: rows.map((row) => row.feature) }], mark: { type: "bar", color: "#555e68" },
    encoding: { y: { field: "place", type: "ordinal", title: null,
                     axis: { labelExpr: "features[datum.value]", labelLimit: width / 3, ticks: false } },
                x: quantity("loss", "margin lost", { axis: { tickCount: 5 } }),
                tooltip: [{ field: "feature" }, { field: "loss", format: ".3f" }] } };
}

function utilisationChart(rows) {
  const end = rows.at(-1).time;
  const [unit, seconds] = end > 7200 ? ["hours", 3600] : end > 300 ? ["minutes", 60] : ["seconds", 1];
  return { data: { values: rows.map((row) => ({ ...row, time: row.time / seconds })) }, height: 180,
    mark: { type: "area", interpolate: "step-after", color: "#7d8791" },
    encoding: { x: quantity("time", unit, { scale: { nice: false }, axis: { tickCount: 6 } }),
                y: quantity("busy", "ranks in a solver", { axis: { tickCount: 4 } }) } };
}

function historyChart(history) {
  const rows = history.flatMap(([time, lower, upper]) =>
    [{ time, bound: "upper bound", value: upper }, { time, bound: "lower bound", value: lower }]).filter((row) => row.value !== null);
  return { data: { values: rows }, mark: { type: "line", interpolate: "step-after", point: rows.length < 80 },
    encoding: { x: quantity("time", "seconds", { axis: { tickCount: 5 } }),
      y: quantity("value", null, { scale: { zero: false }, axis: { format: "~r", tickCount: 6 } }),
      color: { field: "bound", type: "nominal", scale: { domain: ["upper bound", "lower bound"], range: ["#222222", "#98a0a8"] } },
      tooltip: [{ field: "time" }, { field: "value" }] } };
}

/** Draws each line through its points, with the same scale on both axes. */
function tourChart(points, lines, width) {
  const rows = lines.flatMap((line, tour) => line.map((point, order) => ({ x: points[point][0], y: points[point][1], tour, order })));
  const [right, top] = [0, 1].map((axis) => Math.max(1, vega.extent(points, (point) => point[axis])[1]));
  const scale = Math.min((width - 12) / right, 340 / top);
  const axis = (field, end) => quantity(field, null, { axis: null, scale: { domain: [0, end], nice: false } });
  return { data: { values: rows }, width: right * scale, height: top * scale, autosize: "pad",
    mark: { type: "line", strokeWidth: points.length > 1000 ? 0.6 : 1.5, point: points.length <= 300 && { size: 14 } },
    encoding: { x: axis("x", right), y: axis("y", top), order: { field: "order" },
                color: { field: "tour", type: "nominal", scale: { range: COLOURS }, legend: null } } };
}
