// What both kinds of study are built from. Names reach the page only as text nodes and attribute values.

const SVG = "http://www.w3.org/2000/svg";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);
const part = (article, name) => article.querySelector(`[data-part="${name}"]`);
const note = (...text) => html("p", { class: "note" }, text);
const tag = (text, title, kind = "") => html("span", { class: `tag ${kind}`, title }, text);
const action = (text, click) => html("button", { class: "link", click }, text);
const count = (number) => number.toLocaleString("en");

function decimal(number) {
  if (number === null) return "NA";
  if (number >= 0.995) return ">0.99";
  return number > 0 && number < 0.01 ? number.toPrecision(1) : number.toFixed(2);
}

function meter(share, text = decimal(share)) {
  return html("span", { class: "meter" }, html("i", { style: `--share: ${share}` }), text);
}

function outside(text, address, name) {
  return html("a", { href: address + encodeURIComponent(name), target: "_blank", rel: "noopener" }, `${text} ↗`);
}

function rowsOf(columns) {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, row) => Object.fromEntries(names.map((name) => [name, columns[name][row]])));
}

// Items with a name that holds the query: exact matches first, then those that start with it.
function search(items, query, namesOf) {
  const wanted = query.trim().toLowerCase();
  const tiers = [[], [], []];
  for (const item of items) {
    const names = namesOf(item)
      .map((name) => name.toLowerCase())
      .filter((name) => name.includes(wanted));
    if (names.length)
      tiers[names.includes(wanted) ? 0 : names.some((name) => name.startsWith(wanted)) ? 1 : 2].push(item);
  }
  return tiers.flat();
}

// A column has a `title`, a `value` to sort rows by, and perhaps a `cell` to show in its place. Numbers sort
// largest first unless it says `ascending`. Missing values sort last.
function sortableTable(columns, rows, empty, length = 10) {
  if (!rows.length) return note(empty);
  const body = html("tbody");
  const more = html("button", { class: "more", click: () => show(length * 3) });
  const heads = columns.map((column) => {
    const head = html("th", {}, html("button", { click: () => sort(column, head) }, column.title));
    return head;
  });

  function show(wanted) {
    length = wanted;
    const cells = (row) => columns.map((column) => html("td", {}, (column.cell ?? column.value)(row)));
    body.replaceChildren(...rows.slice(0, length).map((row) => html("tr", {}, cells(row))));
    more.textContent = `Show more (${count(length)} of ${count(rows.length)})`;
    more.hidden = length >= rows.length;
  }

  function sort({ value, ascending }, head) {
    const largestFirst = !ascending && rows.some((row) => typeof value(row) === "number");
    const sign = (head.ariaSort ? head.ariaSort === "ascending" : largestFirst) ? -1 : 1;
    heads.forEach((other) => (other.ariaSort = null));
    head.ariaSort = sign > 0 ? "ascending" : "descending";
    const { compare } = new Intl.Collator("en", { numeric: true });
    const order = (a, b) => (a === null) - (b === null) || sign * (typeof a === "string" ? compare(a, b) : a - b);
    rows = [...rows].sort((a, b) => order(value(a), value(b)));
    show(length);
  }

  show(length);
  const table = html("table", {}, html("thead", {}, html("tr", {}, heads)), body);
  return html("div", {}, html("div", { class: "scroll" }, table), more);
}

async function unpack(article) {
  const bytes = atob(article.querySelector("script").textContent);
  const packed = new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// One article shows at a time, and a study's data is unpacked only when it is first opened.
async function openArticle() {
  const articles = [...document.querySelectorAll("article")];
  const article = articles.find((each) => `#${each.id}` === location.hash) ?? articles[0];
  for (const each of articles) each.hidden = each !== article;
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.hash === `#${article.id}` ? "page" : null;
  scrollTo(0, 0);
  const task = article.dataset.task;
  delete article.dataset.task;
  if (!task) return;
  const data = await unpack(article);
  if (task === "function") (data.homologs ? proteomeStudy : functionStudy)(article, data);
  else (data.cases ? patientStudy : diseaseStudy)(article, data);
}

addEventListener("hashchange", openArticle);
addEventListener("DOMContentLoaded", openArticle);
