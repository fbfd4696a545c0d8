// A study without annotations: each protein with its best terms and its homologs.

const noHomologTag = () => tag("no homolog", "Scored from its make-up and its lineage alone", "warning");

function proteomeStudy(data) {
  const study = termStudy(data);
  const proteins = study.directory.genes.map((gene) => ({ gene, hit: rowsOfGene(data.homologs, gene.index)[0] }));

  function proteinList(state) {
    const aspects = [aspectColumn(study, "function", "Function"), aspectColumn(study, "process", "Process")];
    const rows = proteins.filter(({ hit }) => state.list === "all" || Boolean(hit) === (state.list === "with_homolog"));
    return { name: state.list, columns: [geneColumn(), aspects, BEST_HIT_COLUMN], rows, empty: "There are none." };
  }

  function card(gene, state, found) {
    const trustFacts = () => [!proteins[gene.index].hit && ["A guess", noHomologTag()]];
    return functionCard(study, gene, { state, found, trustFacts, part: homologPart(data, gene) });
  }

  return {
    directory: study.directory,
    search: (text) => searchGenesAndTerms(study, text),
    list: (state, found) => chosenList(study, state, found) ?? proteinList(state),
    card,
  };
}

const BEST_HIT_COLUMN = {
  key: "homolog",
  title: "Best homolog",
  value: ({ hit }) => hit?.similarity,
  cell: ({ hit }) => (hit ? [hit.homolog, " ", small(`${percent(hit.similarity)}, ${hit.species}`)] : noHomologTag()),
  saved: ({ hit }) => ({ homolog: hit?.homolog, species: hit?.species, similarity: hit?.similarity }),
  long: true,
};

// A protein's rarest known term of the aspect, or else its most telling one that reaches the GAF's cut-off.
function aspectColumn({ data, store }, aspect, title) {
  function best({ gene }) {
    const pairs = store.ofGene(gene).filter((pair) => pair.term.aspect === aspect);
    const known = pairs.filter((pair) => pair.status === KNOWN);
    const called = pairs.filter((pair) => pair.score >= data.calledScore);
    return sorted(known, (pair) => pair.term.prior)[0] ?? sorted(called, gainOf, true)[0];
  }
  function cell(row) {
    const pair = best(row);
    if (!pair) return null;
    const standing = pair.status === KNOWN ? statusTag(pair) : small(store.scoreText(pair.score));
    return [link(pair.term.name, toTermList(pair.term)), " ", standing];
  }
  function saved(row) {
    const pair = best(row);
    return { [`${aspect}_term`]: pair?.term.id, [aspect]: pair?.term.name, [`${aspect}_score`]: savedScore(pair) };
  }
  return { key: aspect, title, value: (row) => best(row)?.term.name, cell, saved, long: true };
}

function homologPart(data, gene) {
  const similarity = textColumn("similarity", data.similarity, { cell: (hit) => percent(hit.similarity) });
  const homologs = table({
    name: `${gene.symbol} homologs`,
    prefix: "homologs.",
    length: 5,
    columns: [onlySaved(geneColumn()), textColumn("homolog", "Homolog"), textColumn("species", "Species"), similarity],
    rows: rowsOfGene(data.homologs, gene.index).map((hit) => ({ ...hit, gene })),
    empty: "It has none in the reference. Its scores are guesses from its make-up and lineage, and not in the GAF.",
  });
  return titled("Homologs", homologs);
}
