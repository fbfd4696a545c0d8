// A table that sorts, grows and downloads. Its order and length are in the address, after its `prefix`.
//
// A column has a `key`, a `title` and a `value` to sort and download. It may have:
//   cell        what to show in place of the value
//   saved       the fields to download in place of the value, such as ids
//   ascending   that small numbers come first
//   long        that it gets a line of its own in a narrow window
//   onlySaved   that it is downloaded and not shown

const TEXT_ORDER = new Intl.Collator("en", { numeric: true });
const isMissing = (value) => value === null || value === undefined;

function table({ name, columns, rows, empty, footnote, prefix = "", length = 20, isCurrent }) {
  if (!rows.length) return note(empty);
  const order = orderOf({ columns, rows, prefix });
  const shown = present(columns).filter((column) => !column.onlySaved);
  const lengthKey = `${prefix}rows`;
  const visible = order.rows.slice(0, Number(address()[lengthKey]) || length);

  const heads = shown.map((column) => tableHead(column, order));
  const lines = visible.map((row) => tableLine(shown, row, isCurrent?.(row)));
  const grow = { class: "pill", "data-key": lengthKey, click: () => go({ [lengthKey]: visible.length * 3 }) };
  const more = html("button", grow, `Show more (${count(visible.length)} of ${count(rows.length)})`);
  const download = downloadButton(name, "tsv", () => tsv(savedRows(present(columns), order.rows)));
  return [
    html("table", { class: "rows" }, html("thead", {}, html("tr", {}, heads)), html("tbody", {}, lines)),
    html("p", { class: "actions" }, visible.length < rows.length && more, download, footnote && small(footnote)),
  ];
}

// The column that the address sorts by, if any, and the rows in that order.
function orderOf({ columns = [], rows, prefix = "" }) {
  const key = `${prefix}sort`;
  const wanted = address()[key] ?? "";
  const descending = wanted.startsWith("-");
  const column = present(columns).find((each) => !each.onlySaved && each.key === wanted.replace(/^-/, ""));
  return { key, column, descending, rows: column ? sorted(rows, column.value, descending) : rows };
}

function tableHead(column, order) {
  function click() {
    const largestFirst = !column.ascending && order.rows.some((row) => typeof column.value(row) === "number");
    const descending = column === order.column ? !order.descending : largestFirst;
    go({ [order.key]: (descending ? "-" : "") + column.key });
  }
  const direction = column === order.column && (order.descending ? "descending" : "ascending");
  const button = html("button", { click, "data-key": order.key + column.key }, column.title);
  return html("th", { "aria-sort": direction }, button);
}

function tableLine(columns, row, isCurrent) {
  const cells = columns.map((column) => {
    const attributes = { class: `${column.key} ${column.long ? "long" : ""}`, "data-title": column.title };
    return html("td", attributes, (column.cell ?? column.value)(row));
  });
  return html("tr", { "aria-current": isCurrent && "true" }, cells);
}

// Missing values come last either way.
function sorted(rows, valueOf, descending) {
  const compare = (a, b) => (typeof a === "string" ? TEXT_ORDER.compare(a, b) : a - b);
  return rows
    .map((row) => ({ row, value: valueOf(row) }))
    .sort((a, b) => isMissing(a.value) - isMissing(b.value) || (descending ? -1 : 1) * compare(a.value, b.value) || 0)
    .map(({ row }) => row);
}

function savedRows(columns, rows) {
  const fieldsOf = (row) => columns.map((column) => column.saved?.(row) ?? { [column.key]: column.value(row) });
  const records = rows.map((row) => Object.assign({}, ...fieldsOf(row)));
  return [Object.keys(records[0]), ...records.map(Object.values)];
}

const textColumn = (key, title, more = {}) => ({ key, title, value: (row) => row[key] || null, ...more });
const rankColumn = (key, title = "Rank") => ({ key: "rank", title, value: (row) => row[key] || null, ascending: true });

const onlySaved = (column) => ({ ...column, onlySaved: true });

// For rows with a `gene`. `changesOf` gives what else its link puts into the address.
function geneColumn({ tagsOf, changesOf } = {}) {
  return {
    key: "gene",
    title: "Gene",
    value: ({ gene }) => gene.symbol,
    cell: (row) => [
      geneLink(row.gene, changesOf?.(row)),
      present([tagsOf?.(row)]).map((each) => [" ", each]),
      below(row.gene.description),
    ],
    saved: ({ gene }) => ({ gene: gene.id, symbol: gene.symbol, description: gene.description }),
  };
}

function geneLink(gene, changes = {}) {
  return link(gene.symbol, { ...NO_CARD, gene: gene.id, ...changes }, { "data-gene": gene.id });
}
