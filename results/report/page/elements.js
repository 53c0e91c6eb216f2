// These are the parts from which the page is built. Text enters the page only as text nodes, so no
// name or log can act as markup.

/** This is the data that write_report() in report.cpp put into the page. */
const report = JSON.parse(document.getElementById("data").textContent);

/** Creates an element. A child may be a node, a string or a list of those, and null is skipped. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child !== null));
  return made;
}

const note = (text) => element("p", { className: "note" }, text);

/** Returns a drop-down menu. Each of `options` is a pair of a value and its label. */
function menu(label, options, onchange) {
  return element("select", { ariaLabel: label, onchange },
    options.map(([value, text]) => element("option", { value }, text)));
}

function cell(tag, content, numeric) {
  return element(tag, { className: numeric ? "numeric" : content.length > 60 ? "long" : "" }, content);
}

/** Returns a table that report.cpp prepared, or the note `whenEmpty` if it has no rows. */
function staticTable({ columns, total }, whenEmpty) {
  if (total === 0) return note(whenEmpty);
  const heading = (column) => column.name.replaceAll("_", " ") + (column.unit === "s" ? " (s)" : "");
  const rows = columns[0].cells.map((_, row) =>
    element("tr", {}, columns.map((column) => cell("td", column.cells[row], column.numeric))));
  return element("div", { className: "scroll" },
    element("table", {},
      element("thead", {}, element("tr", {}, columns.map((column) => cell("th", heading(column), column.numeric)))),
      element("tbody", {}, rows)),
    rows.length < total ? note(`The first ${rows.length} of ${total} rows; “tourney show” has all.`) : null);
}

const chartStyle = {
  font: "system-ui, Helvetica, Arial, sans-serif",
  view: { stroke: null },
  axis: { labelFontSize: 12, titleFontSize: 12, titleFontWeight: "normal", gridColor: "#e8eaed", labelLimit: 170 },
  legend: { orient: "bottom", title: null, labelFontSize: 12, labelLimit: 180, symbolStrokeWidth: 2.5 },
};

/**
 * A figure is a Vega-Lite chart that follows the page's width and can be saved as SVG. `spec` maps a width to its
 * specification.
 */
class Figure {
  /** This holds the figures in the page, so that drawAll() can find them. */
  static all = new Set();

  constructor(title, caption, spec, controls = null) {
    this.spec = spec;
    this.chart = element("div", { className: "chart" });
    this.node = element("figure", {},
      element("header", {}, element("h3", {}, title),
        element("button", { onclick: () => this.save(title) }, "Save SVG")),
      controls, this.chart, element("figcaption", {}, caption));
    Figure.all.add(this);
  }

  async draw() {
    this.width = this.chart.clientWidth;
    const spec = { width: this.width, height: 300, autosize: { type: "fit-x", contains: "padding" },
                   background: "white", config: chartStyle, ...this.spec(this.width) };
    this.view?.finalize();
    this.view = new vega.View(vega.parse(vegaLite.compile(spec).spec),
      { renderer: "svg", container: this.chart, hover: true });
    await this.view.runAsync();
  }

  async save(title) {
    const href = URL.createObjectURL(new Blob([await this.view.toSVG()], { type: "image/svg+xml" }));
    element("a", { href, download: title.toLowerCase().replace(/\W+/g, "-") + ".svg" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  /** Draws each visible figure that is new or has changed width, and forgets those that have left the page. */
  static drawAll() {
    for (const figure of Figure.all) {
      if (!figure.node.isConnected) {
        figure.view?.finalize();
        Figure.all.delete(figure);
      }
    }
    const stale = (figure) => figure.chart.clientWidth > 0 && figure.chart.clientWidth !== figure.width;
    return Promise.all([...Figure.all].filter(stale).map((figure) => figure.draw()));
  }
}
