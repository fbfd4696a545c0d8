// Elements and numbers. Names reach the page only as text nodes and attribute values.

const SVG = "http://www.w3.org/2000/svg";

// Content may be nested in arrays, and what is false or missing is left out.
const present = (content) => content.flat(Infinity).filter((each) => each || each === 0);

function fill(node, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.replaceChildren(...present(content));
  return node;
}

const html = (tag, attributes = {}, ...content) => fill(document.createElement(tag), attributes, content);
const svg = (tag, attributes = {}, ...content) => fill(document.createElementNS(SVG, tag), attributes, content);

const note = (...content) => html("p", { class: "note" }, content);
const small = (...content) => html("small", {}, content);
const below = (text) => text && html("small", { class: "below" }, text);
const tag = (text, meaning, kind = "") => html("span", { class: `tag ${kind}`, title: meaning }, text);
const separated = (items, separator = ", ") => items.map((item, at) => [at > 0 && separator, item]);

function outside(text, site, name) {
  return html("a", { href: site + encodeURIComponent(name), target: "_blank", rel: "noopener" }, `${text}\u00a0↗`);
}

const count = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const listed = (text) => (text ? String(text).split("; ") : []);

function percent(share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
}

function firstOf(names, most, separator = ", ") {
  return names.slice(0, most).join(separator) + (names.length > most ? ` and ${names.length - most} more` : "");
}
