// A gene among its known partners, the partners that raised its score, and the known genes that those lead to.

const RING = { width: 460, height: 340, across: 175, down: 140, knownPerPartner: 3 };

function drawNeighbourhood(gene, byName, open) {
  const knownPartners = (each) => each.links?.best ?? [];
  const helpful = listed(gene.partners)
    .map((reason) => byName.get(withoutGain(reason)))
    .filter((each) => each && each !== gene);
  const direct = new Set([...helpful, ...knownPartners(gene)]);
  if (!direct.size) return note("No network links this gene directly to a known gene.");

  const onward = (each) => (each.known ? [] : knownPartners(each).slice(0, RING.knownPerPartner));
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
  const among = ring.flatMap((each) => knownPartners(each).map((other) => line(each, other, "")));
  const own = [...direct].map((each) => line(gene, each, "own"));
  const nodes = [...places].map(([each, { x, y }]) => {
    const half = 9 + 4 * Math.min(each.gene.length, 12);
    const kind = `${each.known ? "known" : ""} ${each === gene ? "centre" : ""}`;
    return svg(
      "g",
      { class: kind, transform: `translate(${x} ${y})`, click: () => open(each) },
      svg("rect", { x: -half, y: -11, width: 2 * half, height: 22, rx: each.known ? 3 : 11 }),
      svg("text", { y: 4 }, each.gene.slice(0, 12)),
      svg("title", {}, each.gene),
    );
  });

  const viewBox = `${-RING.width / 2} ${-RING.height / 2} ${RING.width} ${RING.height}`;
  const total = gene.links?.count ?? 0;
  return html(
    "div",
    {},
    svg("svg", { class: "network", viewBox }, among, own, nodes),
    note(
      `Filled boxes are known genes. It has ${count(total)} as direct partners. Where there are many, only the best ranked are drawn.`,
    ),
  );
}
