// A gene among its known partners, the partners that raised its score, and the known genes that those lead to.

const RING = { width: 460, height: 340, across: 175, down: 140, knownPerPartner: 3, longestLabel: 12 };

// `knownPartnersOf` gives a gene's best ranked known partners, and `knownPartners` is how many this one has in all.
function drawNeighbourhood(gene, helpful, knownPartnersOf, knownPartners) {
  const direct = new Set([...helpful, ...knownPartnersOf(gene)].filter((each) => each !== gene));
  if (!direct.size) return note("No network links this gene directly to a known gene.");

  const onward = (each) => (each.known ? [] : knownPartnersOf(each).slice(0, RING.knownPerPartner));
  const ring = [...new Set([...direct].flatMap((each) => [each, ...onward(each)]))].filter((each) => each !== gene);
  const places = new Map([[gene, { x: 0, y: 0 }]]);
  ring.forEach((each, at) => {
    const angle = (2 * Math.PI * (at + 0.25)) / ring.length;
    places.set(each, { x: RING.across * Math.sin(angle), y: -RING.down * Math.cos(angle) });
  });

  const line = (from, to, kind) => {
    const [start, end] = [places.get(from), places.get(to)];
    return end && svg("line", { class: kind, x1: start.x, y1: start.y, x2: end.x, y2: end.y });
  };
  const among = ring.map((each) => knownPartnersOf(each).map((other) => line(each, other)));
  const own = [...direct].map((each) => line(gene, each, "own"));
  const nodes = [...places].map(([each, place]) => geneNode(each, place, each === gene));

  const viewBox = `${-RING.width / 2} ${-RING.height / 2} ${RING.width} ${RING.height}`;
  const partners = `It has ${counted(knownPartners, "known gene")} as direct partners`;
  const caption = `Green boxes are known genes, and amber ones new. ${partners}; of many, the best ranked are drawn.`;
  return drawingFigure(
    `${gene.symbol} partners`,
    svg("svg", { class: "drawing network", viewBox }, among, own, nodes),
    caption,
  );
}

function geneNode(gene, { x, y }, isCentre) {
  const label = gene.symbol.slice(0, RING.longestLabel);
  const [half, status] = [9 + 4 * label.length, gene.known ? "known" : "new"];
  return drawnLink(
    { gene: gene.id },
    { class: `${status} ${isCentre ? "centre" : ""}`, transform: `translate(${x} ${y})` },
    `${gene.symbol}, ${status}`,
    svg("rect", { x: -half, y: -11, width: 2 * half, height: 22, rx: gene.known ? 3 : 11 }),
    svg("text", { y: 4 }, label),
  );
}
