// A function study with annotations: its lists of best predictions.

function functionStudy(data) {
  const study = termStudy(data);
  const pairOf = (row) => study.store.pair(study.directory.genes[row.gene], study.store.terms[row.term]);
  const best = rowsOf(data.best).map((row) => ({ ...row, ...pairOf(row) }));

  function bestList(state) {
    const { score, hitRate, support, confirmed } = study.column;
    const rows = best.filter((row) => row.list === state.list);
    const columns = [
      rankColumn("rank"),
      geneColumn({ changesOf: ({ term }) => ({ why: term.id }) }),
      termColumn({ changesOf: toTermList }),
      score,
      rows.some((row) => !row.annotated) ? [hitRate, onlySaved(support)] : support,
      data.best.confirmed_later && confirmed,
    ];
    const empty = "None stands out: no term that proved predictable has such a gene with a score over 0.1.";
    return { name: state.list, columns, rows, empty };
  }

  // A listed pair has a test of its own kind, which says more than that of its term.
  function trustFacts({ gene, term, status }) {
    const row = best.find((each) => each.gene === gene && each.term === term && each.like_genes);
    const paralog = row?.has_paralog && small("Like them, it has an annotated paralog.");
    const isStudied = status === NEW && study.store.knownOfGene(gene).some((pair) => pair.term.aspect === term.aspect);
    return [
      row ? ["Right for similar genes", hitRateOf(row), paralog] : ["The term", small(termAccuracy(term))],
      isStudied && ["Caution", small("The gene was studied and not given this term. Few such predictions come true.")],
    ];
  }

  return {
    directory: study.directory,
    search: (text) => searchGenesAndTerms(study, text),
    list: (state, found) => chosenList(study, state, found) ?? bestList(state),
    card: (gene, state, found) => functionCard(study, gene, { state, found, trustFacts }),
  };
}
