// A gene's card in a function study.

const SUPPORT_SHOWN = 6;
const TERMS_DRAWN = 8;

// A kind of study may add `trustFacts` on a pair, and a `part` of its own.
function functionCard(study, gene, { state, found, trustFacts, part }) {
  const { store } = study;
  const explained = store.byId.get(state.why) ?? chosenTerm(study, state, found) ?? store.bestOfGene(gene)?.term;
  const ncbi = study.data.hasRealGenes && outside("NCBI Gene", `${NCBI_GENE}?term=`, gene.id);
  return [
    cardHead(gene, study.directory, [], ncbi),
    knownInShort(store.knownOfGene(gene)),
    explained && whyPart(study, store.pair(gene, explained), trustFacts),
    predictedPart(study, gene, explained),
    part,
    ontologyPart(study, gene, explained),
    !isAnswer(state, found) && annotationPart(study, gene),
  ];
}

const toReasons = (gene) => (term) => ({ gene: gene.id, why: term.id });

function knownInShort(known) {
  function toAll({ target }) {
    const heading = target.closest("article").querySelector(".annotations h4");
    heading.scrollIntoView();
    heading.focus();
  }
  const terms = sorted(known, (pair) => pair.term.prior).map((pair) => pair.term);
  const parents = new Set(terms.flatMap((term) => term.parents));
  const names = terms.filter((term) => !parents.has(term.index)).map((term) => term.name);
  const all = html("button", { class: "link", click: toAll }, "All annotations");
  return known.length > 0 && html("p", {}, tag(...STATUS_TAGS[KNOWN]), " ", firstOf(names, 3, "; "), ". ", all);
}

function whyPart({ store, reasons }, pair, trustFacts) {
  const { term } = pair;
  const { supporting, adds, isCut, lacks } = reasons.of(pair);
  const supporter = (each) => [
    each.gene ? geneLink(each.gene, { why: term.id }) : [each.symbol, " ", html("i", {}, each.species)],
    ": ",
    separated(each.links.map(linkText)),
  ];
  const others = supporting.slice(SUPPORT_SHOWN).map((each) => each.symbol);
  const support = [
    ...supporting.slice(0, SUPPORT_SHOWN).map(supporter),
    others.length > 0 && small(`and ${others.join(", ")}`),
    !supporting.length && "None of its most closely linked genes has it.",
    isCut && small("This page holds only its closest links. genelore candidates has the others."),
  ];
  const frequency = small(`${percent(term.prior)} of annotated genes have the term`);
  return titled(
    ["Why ", link(term.name, toTermList(term)), "? ", statusTag(pair)],
    facts(
      ["Score", [store.scoreText(pair.score), " ", frequency]],
      ["Sources add", adds.map((each) => `${each.source} +${each.adds.toFixed(2)}`).join(", ")],
      ["Linked genes with the term", ...support],
      ["No data from", lacks.join(", ")],
      ...trustFacts(pair),
    ),
  );
}

function predictedPart({ store, column }, gene, explained) {
  const term = termColumn({ changesOf: toReasons(gene), tagOf: statusTag });
  const terms = table({
    name: `${gene.symbol} predicted`,
    prefix: "predicted.",
    length: 8,
    columns: [onlySaved(geneColumn()), term, column.score, column.status, onlySaved(column.support)],
    rows: store.candidatesOfGene(gene),
    empty: store.isScored(gene) ? `No other term scores ${store.lowest} or more.` : "The benchmark only trains on it.",
    isCurrent: (pair) => pair.term === explained,
  });
  return titled("Predicted terms", note("High scores on rare terms come first. Choose a term to see why."), terms);
}

function ontologyPart({ store }, gene, explained) {
  const likely = [...store.candidatesOfGene(gene), ...store.knownOfGene(gene)].filter((pair) => gainOf(pair) > 0);
  const best = sorted(likely, gainOf, true).slice(0, TERMS_DRAWN);
  const terms = present([explained, best.map((pair) => pair.term)]);
  return terms.length > 0 && titled("In the ontology", drawOntology(gene, terms, store, toReasons(gene)));
}
