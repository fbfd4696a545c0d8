// All of a gene's annotations: also the broader terms that they imply, and those that the study does not predict.

function annotationPart({ data, store, column }, gene) {
  const known = store.knownOfGene(gene);
  const isPredicted = (row) => store.byId.has(row.term.id);
  const nameOf = (row) => (isPredicted(row) ? link(row.term.name, toReasons(gene)(row.term)) : row.term.name);
  const tagOf = (row) => (row.isNegated ? tag("NOT", "Annotated as not having it", "warning") : statusTag(row));
  const columns = [
    onlySaved(geneColumn()),
    { ...termColumn(), cell: (row) => [nameOf(row), " ", tagOf(row)] },
    textColumn("evidence", "Evidence", { cell: (row) => small(row.evidence) }),
    { ...column.score, cell: (row) => (isPredicted(row) ? store.scoreText(row.score) : small("not predicted")) },
    { ...column.status, value: (row) => (row.isNegated ? "NOT" : column.status.value(row)) },
  ];
  const rows = annotationRows(data, store, gene, known);
  const name = `${gene.symbol} annotations`;
  const part = titled(
    `Annotations of ${gene.symbol}`,
    known.length > 0 &&
      store.isScored(gene) &&
      note("The scores are from a model that did not see this gene's annotations."),
    table({ name, prefix: "known.", length: Infinity, columns, rows, empty: "It has none." }),
  );
  return html("div", { class: "annotations" }, part);
}

// Known terms first. Among them, the study's own come before the others, and the rarest first.
function annotationRows(data, store, gene, known) {
  const direct = groupedBy(rowsOfGene(data.annotations, gene.index), ({ term, negated }) => `${term} ${negated}`);
  const stated = [...direct.values()].map((lines) => statedRow(data, store, gene, lines));
  const statedTerms = new Set(stated.map((row) => row.term));
  const implied = known.filter((pair) => !statedTerms.has(pair.term)).map((pair) => ({ ...pair, evidence: "implied" }));
  const rarestFirst = sorted([...stated, ...implied], (row) => row.term.prior);
  return sorted(rarestFirst, (row) => (row.isNegated ? -1 : row.status), true);
}

// `lines` are those of the input for one gene and term.
function statedRow(data, store, gene, lines) {
  const named = rowAt(data.annotatedTerms, lines[0].term);
  const isAccepted = lines.some((line) => line.accepted);
  const pair = store.byId.has(named.id) ? store.pair(gene, store.byId.get(named.id)) : undefined;
  const isKnown = pair ? pair.status === KNOWN : isAccepted;
  const codes = new Set(present([isKnown && !isAccepted && "implied", lines.map((line) => line.evidence)]));
  return {
    ...(pair ?? { gene, term: named, score: null }),
    status: isKnown ? KNOWN : OTHER_EVIDENCE,
    isNegated: Boolean(lines[0].negated),
    evidence: [...codes].join(", "),
  };
}
