// A function study's terms and scores, as `embedded_scores.py` stores them. A score is in hundredths.

const [NEW, OTHER_EVIDENCE, ANNOTATED_LATER, KNOWN] = [0, 1, 2, 3];

// High for a high score on a rare term, as `information_gain` in the library.
const gainOf = ({ score, term }) => (score ? (score / 100) * Math.log2(score / 100 / term.prior) : -Infinity);

// A pair's `place` is its rank among the term's candidates. It keeps the order of scores that round alike.
const meritOf = ({ score, place }) => (typeof score !== "number" ? null : score + (place ? 1 / (1 + place) : 0));

function predictionStore(data, genes) {
  const terms = rowsOf(data.terms).map((term, index) => ({ ...term, index }));
  const { starts, columns } = data.pairs;
  const { perGene, perTerm, isWhole, lowest } = data.limits;

  const isScored = (gene) => !data.onlyLearntFrom?.[gene.index];

  function pairAt(gene, at) {
    const term = terms[columns.term[at]];
    const score = isScored(gene) ? columns.score[at] : undefined;
    return { gene, term, score, status: columns.status[at], place: columns.place[at] };
  }

  function ofGene(gene) {
    const pairs = [];
    for (let at = starts[gene.index]; at < starts[gene.index + 1]; at++) pairs.push(pairAt(gene, at));
    return pairs;
  }

  // Where the page does not hold all scores, that of an absent pair is unknown.
  function pair(gene, term) {
    const at = columns.term.subarray(starts[gene.index], starts[gene.index + 1]).indexOf(term.index);
    if (at >= 0) return pairAt(gene, starts[gene.index] + at);
    const score = isWhole ? 0 : null;
    return { gene, term, score: isScored(gene) ? score : undefined, status: null, place: 0 };
  }

  // The lists end where the page's scores stop being complete, so that no rank is skipped.
  function candidatesOfTerm(term) {
    const isListed = (each) => each.status !== KNOWN && (isWhole ? each.score : each.place);
    return sorted(genes.map((gene) => pair(gene, term)).filter(isListed), meritOf, true);
  }

  function candidatesOfGene(gene) {
    const pairs = ofGene(gene).filter((each) => each.status !== KNOWN && each.score);
    return sorted(pairs, gainOf, true).slice(0, isWhole ? Infinity : perGene);
  }

  const knownOfGene = (gene) => ofGene(gene).filter((each) => each.status === KNOWN);

  function knownOfTerm(term) {
    const pairs = genes.map((gene) => pair(gene, term)).filter((each) => each.status === KNOWN);
    return sorted(pairs, meritOf, true);
  }

  function bestOfGene(gene) {
    if (!("best" in gene)) [gene.best] = candidatesOfGene(gene);
    return gene.best;
  }

  function ancestorsOf(term) {
    term.ancestors ??= new Set([term, ...term.parents.flatMap((parent) => [...ancestorsOf(terms[parent])])]);
    return term.ancestors;
  }

  function scoreText(score) {
    if (score === undefined) return "not scored";
    if (score === null) return "not on this page";
    if (score === 100) return ">0.99";
    return score ? (score / 100).toFixed(2) : `<${lowest.toFixed(2)}`;
  }

  const byId = new Map(terms.map((term) => [term.id, term]));
  const lists = { ofGene, candidatesOfGene, bestOfGene, knownOfGene, candidatesOfTerm, knownOfTerm };
  return { terms, byId, pair, ancestorsOf, scoreText, isScored, isWhole, perTerm, lowest, ...lists };
}
