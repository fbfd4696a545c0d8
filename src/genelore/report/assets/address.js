// All that a reader chooses is kept in the address, so that reloading, sharing and going back need nothing more.
//
//   study        the open article             gene, why   the card's gene, and the term that it explains
//   q            the search                   term, only  a term's genes, and which of them
//   list, group  the list, and a part of it   case        the patient
//   sort, rows   a table's order and length, after its prefix if it has one

const NO_CARD = { gene: null, why: null };
const NEW_LIST = { ...NO_CARD, q: null, list: null, group: null, term: null, only: null, rows: null };

const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function addressWith(changes) {
  const parts = Object.entries({ ...address(), ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(parts)}`.replaceAll("%2F", "/").replaceAll("%3A", ":");
}

// The page is drawn anew at each change. `data-key` lets the focus find its way back.
function link(content, changes, attributes = {}) {
  return html("a", { href: addressWith(changes), "data-key": JSON.stringify(changes), ...attributes }, content);
}

const go = (changes) => location.assign(addressWith(changes));

// A run of keystrokes is one step back.
function goByTyping(changes) {
  history[history.state === "typed" ? "replaceState" : "pushState"]("typed", "", addressWith(changes));
  showAddress();
}

function drawnLink(changes, attributes, label, ...shapes) {
  const own = { href: addressWith(changes), "data-key": `drawn ${JSON.stringify(changes)}`, "aria-label": label };
  return svg("a", { ...own, ...attributes }, svg("title", {}, label), shapes);
}
