// A gene's predicted part of the ontology: its best terms and everything above them, general terms on top.

const MOST_BOXES = 20;
const BOX = { width: 150, height: 60, across: 162, down: 88 };

function drawOntology(predictions, terms, open) {
  const depths = chooseTerms(predictions, terms);
  if (!depths.size) return null;
  const layers = [];
  for (const [index, depth] of depths) (layers[depth] ??= []).push(index);
  const width = Math.max(...layers.map((layer) => layer.length)) * BOX.across;

  // Placing each term under the middle of its parents keeps most lines from crossing.
  const places = new Map();
  const middle = (index) =>
    terms[index].parents.reduce((sum, parent, _, all) => sum + places.get(parent).x / all.length, 0);
  layers.forEach((layer, depth) => {
    layer.sort((a, b) => middle(a) - middle(b));
    layer.forEach((index, at) =>
      places.set(index, { x: width / 2 + (at - (layer.length - 1) / 2) * BOX.across, y: depth * BOX.down }),
    );
  });

  const lines = [...places].map(([index, { x, y }]) =>
    terms[index].parents.map((parent) => {
      const above = places.get(parent);
      const start = above.y + BOX.height;
      return svg("path", { d: `M${above.x},${start} C${above.x},${start + 20} ${x},${y - 20} ${x},${y}` });
    }),
  );
  const boxes = [...places].map(([index, { x, y }]) => {
    const prediction = predictions.find((row) => row.term.index === index);
    const box = termBox(terms[index], prediction, () => open(terms[index]));
    return svg("foreignObject", { x: x - BOX.width / 2, y, width: BOX.width, height: BOX.height }, box);
  });
  const height = (layers.length - 1) * BOX.down + BOX.height;
  return [
    html(
      "div",
      { class: "scroll" },
      svg("svg", { class: "ontology", viewBox: `0 0 ${width} ${height}`, style: `--width: ${width}px` }, lines, boxes),
    ),
    note(
      "The gene's best terms and their ancestors, general terms on top. Darker is a higher score. Solid blue is known; dashed amber is not.",
    ),
  ];
}

// The depth of each chosen term. The best term is always drawn; others join while there is room.
function chooseTerms(predictions, terms) {
  let depths = new Map();
  for (const { term } of predictions.filter((row) => row.score > row.term.prior).slice(0, 8)) {
    const grown = new Map(depths);
    const depthOf = (index) => {
      if (!grown.has(index)) grown.set(index, 1 + Math.max(-1, ...terms[index].parents.map(depthOf)));
      return grown.get(index);
    };
    depthOf(term.index);
    if (!depths.size || grown.size <= MOST_BOXES) depths = grown;
  }
  return depths;
}

function termBox(term, prediction, click) {
  const label = prediction ? decimal(prediction.score) : "score not on this page";
  const attributes = {
    class: !prediction ? "absent" : prediction.status === KNOWN ? "known" : "unknown",
    style: `--share: ${prediction?.score ?? 0}`,
    title: `${term.term} ${term.name}`,
    click,
  };
  return html("button", attributes, html("span", {}, term.name), html("small", {}, label));
}
