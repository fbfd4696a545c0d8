// Tables and drawings as files.

const FORMULA_START = /^(?:[=+@\t\r]|-.)/;
const PLAIN_NUMBER = /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const DRAWING_STYLES = "fill fill-opacity stroke stroke-width stroke-dasharray font-family font-size text-anchor";

function downloadButton(name, ending, content) {
  function click() {
    const study = button.closest("article").querySelector("h1").textContent;
    const download = `${`${study} ${name}`.replace(/[^\p{L}\p{N}]+/gu, "_").slice(0, 100)}.${ending}`;
    const href = URL.createObjectURL(new Blob([content()]));
    html("a", { href, download }).click();
    URL.revokeObjectURL(href);
  }
  const label = `Download ${ending.toUpperCase()}`;
  const button = html("button", { class: "pill", "aria-label": `${label}: ${name}`, click }, label);
  return button;
}

// As in the results folder, text that a spreadsheet would run as a formula gets a leading apostrophe.
function tsvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = FORMULA_START.test(value) && !PLAIN_NUMBER.test(value) ? `'${value}` : value;
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const tsv = (rows) => rows.map((cells) => `${cells.map(tsvCell).join("\t")}\n`).join("");

// Away from the page, a drawing must carry its own styles.
function standalone(drawing) {
  const copy = drawing.cloneNode(true);
  const originals = drawing.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, at) => {
    const style = getComputedStyle(originals[at]);
    for (const name of DRAWING_STYLES.split(" ")) element.setAttribute(name, style.getPropertyValue(name));
    element.removeAttribute("href");
  });
  return new XMLSerializer().serializeToString(copy);
}

function drawingFigure(name, drawing, caption) {
  const button = downloadButton(name, "svg", () => standalone(drawing));
  return html("figure", {}, html("div", { class: "scroll" }, drawing), html("figcaption", {}, caption, " ", button));
}

// For the figures and tables that came with the page.
function addDownloads() {
  for (const figure of document.querySelectorAll("figure[data-download]")) {
    const content = () => standalone(figure.querySelector("svg"));
    figure.querySelector("figcaption").append(" ", downloadButton(figure.dataset.download, "svg", content));
  }
  for (const table of document.querySelectorAll("table[data-download]")) {
    const textsOf = (row) => [...row.cells].map((cell) => cell.textContent.trim().replace(/\s+/g, " "));
    table.parentNode.after(downloadButton(table.dataset.download, "tsv", () => tsv([...table.rows].map(textsOf))));
  }
}
