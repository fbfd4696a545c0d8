// Why a gene scores as it does for a term, by the rule of the library's `Lookup.explain`.

const LEAST_ADDED = 0.005;

function reasonStore(data, directory, store) {
  const kinds = rowsOf(data.linkKinds);

  // A gene of the study, or a protein of the reference.
  function linkedGene(index) {
    const termsOf = () => rowsOfGene(data.linkedTerms, index).map(({ term }) => store.terms[term]);
    const has = (term) => termsOf().some((own) => store.ancestorsOf(own).has(term));
    const gene = directory.genes[index];
    return { ...(gene ?? rowAt(data.referenceProteins, index - directory.genes.length)), gene, has };
  }

  function of({ gene, term, score }) {
    const links = rowsOfGene(data.links, gene.index)
      .filter((each) => each.aspect === term.aspectNumber)
      .map((each) => ({
        ...each,
        ...kinds[each.kind],
        weight: each.weight / data.links.weightSteps,
        isSupport: linkedGene(each.linked).has(term),
      }));
    const support = links.filter((each) => each.isSupport);
    const byGene = groupedBy(support, (each) => each.linked);
    const supporting = [...byGene].map(([index, own]) => ({ ...linkedGene(index), links: own }));
    const isCut = Boolean(data.links.isCut[gene.index]);
    const adds = !isCut && score ? additions(links, score / 100, term.prior) : [];
    return { supporting, adds, isCut, lacks: listed(data.lacks[gene.index]) };
  }

  return { of };
}

// What each source's links add to the term's frequency. Together they add no more than the score has gained.
function additions(links, score, prior) {
  const shareOf = (own) => Math.max(0, sum(own.map(({ weight, isSupport }) => weight * (isSupport - prior))));
  const shares = [...groupedBy(links, (each) => each.source)].map(([source, own]) => ({ source, share: shareOf(own) }));
  const scale = Math.min(1, Math.max(score - prior, 0) / sum(shares.map(({ share }) => share)));
  const adds = shares.map(({ source, share }) => ({ source, adds: share * scale }));
  return sorted(adds, (each) => each.adds, true).filter((each) => each.adds >= LEAST_ADDED);
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function linkText({ how, shared, source, measure, strength }) {
  return [how, shared && ` ${shared}`, " ", small(`(${source}: ${measure} ${strength})`)];
}
