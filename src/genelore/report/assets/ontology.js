// A gene's part of the ontology: its best terms and everything above them, general terms on top.

const MOST_BOXES = 16;
const BOX = { width: 116, height: 58, across: 124, down: 80, lineHeight: 12, lineLength: 18, lines: 3 };

// `changesOf` gives the address to which a term's box leads.
function drawOntology(gene, wanted, store, changesOf) {
  const parentsOf = (term) => term.parents.map((parent) => store.terms[parent]);
  const layers = [];
  for (const [term, depth] of depthsOfChosen(wanted, parentsOf)) (layers[depth] ??= []).push(term);
  const width = Math.max(...layers.map((layer) => layer.length)) * BOX.across;
  const height = (layers.length - 1) * BOX.down + BOX.height + 4;

  // Placing each term under the middle of its parents keeps most lines from crossing.
  const places = new Map();
  const middle = (term) => sum(parentsOf(term).map((parent) => places.get(parent).x)) / (term.parents.length || 1);
  layers.forEach((layer, depth) => {
    sorted(layer, middle).forEach((term, at) =>
      places.set(term, { x: width / 2 + (at - (layer.length - 1) / 2) * BOX.across, y: 2 + depth * BOX.down }),
    );
  });

  const line = (above, { x, y }) => {
    const start = above.y + BOX.height;
    return svg("path", { d: `M${above.x},${start} C${above.x},${start + 16} ${x},${y - 16} ${x},${y}` });
  };
  const lines = [...places].map(([term, place]) => parentsOf(term).map((parent) => line(places.get(parent), place)));
  const boxes = [...places].map(([term, place]) => termBox(store.pair(gene, term), store, place, changesOf(term)));
  const attributes = { class: "drawing ontology", viewBox: `0 0 ${width} ${height}`, style: `--width: ${width}px` };
  const caption =
    "Its best terms and those above them. Green is known, dashed amber is new, and darker is a higher score.";
  return drawingFigure(`${gene.symbol} ontology`, svg("svg", attributes, lines, boxes), caption);
}

// The first term is always drawn. The others join while there is room.
function depthsOfChosen(terms, parentsOf) {
  let depths = new Map();
  for (const term of terms) {
    const grown = new Map(depths);
    const depthOf = (each) => {
      if (!grown.has(each)) grown.set(each, 1 + Math.max(-1, ...parentsOf(each).map(depthOf)));
      return grown.get(each);
    };
    depthOf(term);
    if (!depths.size || grown.size <= MOST_BOXES) depths = grown;
  }
  return depths;
}

function termBox({ term, score, status }, store, { x, y }, changes) {
  const [statusName, , kind] = STATUS_TAGS[status] ?? [];
  const lines = [...wrapped(term.name), store.scoreText(score)];
  const top = BOX.height / 2 - ((lines.length - 1) * BOX.lineHeight) / 2 + 4;
  const shape = { x: -BOX.width / 2, width: BOX.width, height: BOX.height, rx: 6 };
  return drawnLink(
    changes,
    { class: kind, transform: `translate(${x} ${y})` },
    present([term.id, term.name, store.scoreText(score), statusName]).join(", "),
    svg("rect", { ...shape, class: "blank" }),
    svg("rect", { ...shape, "fill-opacity": 0.15 + (0.85 * (score ?? 0)) / 100 }),
    lines.map((text, at) => svg("text", { y: top + at * BOX.lineHeight }, text)),
  );
}

function wrapped(text) {
  const lines = text.match(new RegExp(`\\S.{0,${BOX.lineLength - 1}}(?=\\s|$)|\\S{${BOX.lineLength}}`, "g")) ?? [];
  return lines.length > BOX.lines ? [...lines.slice(0, BOX.lines - 1), `${lines[BOX.lines - 1]}…`] : lines;
}
