// This script builds the table of runs, and the dialog that shows one of them.

const PAGE_ROWS = 25;
const { texts } = report.runs;
/** The columns are in the order in which run_list.cpp writes a row. A text column holds indices into `texts`. */
const RUN_COLUMNS = [
  { name: "instance", text: true }, { name: "solver", text: true }, { name: "seed" }, { name: "status", text: true },
  { name: "time (s)" }, { name: "objective" }, { name: "bound" }, { name: "gap" }, { name: "KPI" },
  { name: "verified" }, { name: "host", text: true }, { name: "note", text: true },
].map((column, place) => ({ ...column, valueIn: (row) => (column.text ? texts[row[place]] : row[place]) }));
const runValue = (row, name) => RUN_COLUMNS.find((column) => column.name === name).valueIn(row);

/** Opens a dialog with a run's history, solution and log, as far as the report has them. */
function openRun(index) {
  const row = report.runs.rows[index];
  const [log, history] = report.runs.details[index] ?? [null, []];
  const [map, lines] = report.runs.lines[index] ?? [];
  const figures = [];
  if (history.some(([, lower, upper]) => lower !== null || upper !== null)) {
    figures.push(new Figure("Bound history", "As the solver printed them.", () => historyChart(history)));
  }
  if (lines) figures.push(new Figure("Solution", "As verified.", (width) => tourChart(report.runs.maps[map], lines, width)));
  const time = runValue(row, "time (s)");
  const remark = runValue(row, "note");
  const dialog = element("dialog", { onclose: () => dialog.remove() },
    element("header", {}, element("h3", {}, `${runValue(row, "solver")} on ${runValue(row, "instance")}`),
      element("button", { onclick: () => dialog.close() }, "Close")),
    element("p", {}, `Seed ${runValue(row, "seed")}: ${runValue(row, "status")}` +
      (time === null ? "" : ` after ${time} s`) + (remark ? `; ${remark}` : ".")),
    element("div", { className: "figures" }, figures.map((figure) => figure.node)),
    log !== null ? element("pre", {}, log)
      : note(runValue(row, "host") ? "Its log and history did not fit in this report; “tourney log” prints the log."
                                   : "This run has no log."));
  document.body.append(dialog);
  dialog.showModal();
  Figure.drawAll();
}

/**
 * Shows the runs a page at a time, with sorting and filters, as there can be too many to put in the document at
 * once.
 */
class RunTable {
  constructor() {
    const { rows, total } = report.runs;
    this.order = rows.map((_, index) => index);
    this.columns = RUN_COLUMNS.filter((column) => rows.some((row) => ![null, ""].includes(column.valueIn(row))));
    const refilter = () => this.filter();
    const choices = (name) => menu(name,
      [["", `every ${name}`], ...[...new Set(rows.map((row) => runValue(row, name)))].map((value) => [value, value])], refilter);
    this.search = element("input", { type: "search", placeholder: "instance or note", ariaLabel: "instance or note", oninput: refilter });
    this.solver = choices("solver");
    this.status = choices("status");
    this.previous = element("button", { onclick: () => this.show(this.first - PAGE_ROWS) }, "Previous");
    this.next = element("button", { onclick: () => this.show(this.first + PAGE_ROWS) }, "Next");
    this.count = element("span", { id: "run-count", role: "status" });
    this.headings = this.columns.map((column, place) =>
      cell("th", element("button", { onclick: () => this.sort(place) }, column.name), !column.text));
    this.body = element("tbody");
    this.node = element("div", { id: "run-table" },
      note("Click a heading to sort, and a run to open it." +
           (rows.length < total ? ` Only ${rows.length} of the ${total} runs fit here; “tourney show” has all.` : "")),
      element("div", { className: "controls" }, this.search, this.solver, this.status),
      element("div", { className: "scroll" }, element("table", {}, element("thead", {}, element("tr", {}, this.headings)), this.body)),
      element("div", { className: "controls" }, this.previous, this.next, this.count));
    this.filter();
  }

  sort(place) {
    const sign = this.headings[place].ariaSort === "ascending" ? -1 : 1;
    this.headings.forEach((heading, each) => { heading.ariaSort = each !== place ? null : sign > 0 ? "ascending" : "descending"; });
    const column = this.columns[place];
    const values = report.runs.rows.map(column.valueIn);
    const compare = column.text ? new Intl.Collator("en", { numeric: true }).compare : (a, b) => a - b;
    // Missing values go last in either direction.
    this.order.sort((a, b) => (values[a] === null) - (values[b] === null) || sign * compare(values[a], values[b]));
    this.filter();
  }

  filter() {
    const wanted = this.search.value.trim().toLowerCase();
    this.kept = this.order.filter((index) => {
      const row = report.runs.rows[index];
      return ["solver", "status"].every((name) => !this[name].value || runValue(row, name) === this[name].value) &&
        (!wanted || ["instance", "note"].some((name) => runValue(row, name).toLowerCase().includes(wanted)));
    });
    this.show(0);
  }

  show(first) {
    this.first = first;
    const page = this.kept.slice(first, first + PAGE_ROWS);
    this.body.replaceChildren(...page.map((index) =>
      element("tr", { tabIndex: 0, onclick: () => openRun(index),
                      onkeydown: (event) => {
                        if (event.key !== "Enter") return;
                        event.preventDefault();
                        openRun(index);
                      } },
        this.columns.map((column) => cell("td", String(column.valueIn(report.runs.rows[index]) ?? "–"), !column.text)))));
    this.count.textContent = page.length ? `${first + 1}–${first + page.length} of ${this.kept.length}` : "no runs";
    this.previous.disabled = first === 0;
    this.next.disabled = first + PAGE_ROWS >= this.kept.length;
  }
}
