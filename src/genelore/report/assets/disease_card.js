// A gene's card in a disease study: where it stands, what is known of it, and why it scores as it does.

function diseaseCard(data, directory, gene) {
  const partnersOf = (each) => rowsOfGene(data.partners, each.index).map(({ partner }) => directory.genes[partner]);
  const helpful = present(listed(gene.partners).map((reason) => directory.byId.get(withoutGain(reason))));
  const withReason = ({ disease, reason }) => [diseaseName(disease), " ", small(`(${reason})`)];
  const leftOut = rowsOfGene(data.leftOut, gene.index).map(withReason);
  const whyFacts = facts(
    ...(gene.hasDetails ? reasonFacts(directory, gene) : [["In short", ...listed(gene.reasons)]]),
    ["Most like", geneLinks(directory, gene.nearest_known)],
    ["Group", gene.group && link(gene.group, { ...NEW_LIST, list: gene.list ?? "all", group: gene.group })],
  );
  return [
    cardHead(gene, directory, diseaseTags(gene), databaseLinks(gene)),
    facts(
      ["Rank", ...rankLines(gene)],
      ...ownFacts(gene.candidate),
      ["Known for", ...diseaseNames(gene.known_for)],
      ["Links left out", ...leftOut],
      data.genes.other_diseases && ["Other diseases", ...diseaseNames(gene.other_diseases || "None known")],
    ),
    whyFacts.hasChildNodes() &&
      titled(isMissing(gene.score) ? "Why" : `Why it scores ${twoDecimals(gene.score)}`, whyFacts),
    gene.hasDetails && gene.ranks.all
      ? titled("How firm its rank is", firmness(gene))
      : note("More is in ranking.tsv."),
    data.partners.columns.partner.length > 0 &&
      titled("Network partners", drawNeighbourhood(gene, helpful, partnersOf, data.partners.counts[gene.index])),
  ];
}

function rankLines({ ranks }) {
  const lines = Object.entries(ranks).map(([list, rank]) => `${count(rank)} among ${RANKED_LISTS[list].title}`);
  return [lines[0], lines.length > 1 && small(lines.slice(1).join(", "))];
}

function firmness(gene) {
  // Rounded down, so that only the first gene is at 100.
  const percentile = (value) => (Math.floor(value * 10) / 10).toFixed(1);
  const equals = `genes with about its ${counted(gene.annotation_count, "GO annotation")}`;
  const probability = gene.balanced_probability;
  return facts(
    gene.novel_rank_low && ["When resampled", resampledRanks(gene), small("This does not say whether it is right.")],
    [
      "Percentile",
      `${percentile(gene.percentile)} in the genome`,
      `${percentile(gene.percentile_in_stratum)} among ${equals}`,
    ],
    probability && ["Probability", `${percent(probability)}, but only if half of all genes were disease genes`],
  );
}

function resampledRanks(gene) {
  const rank = gene.list ? "list_rank" : "novel_rank";
  const range = `${count(gene[`${rank}_low`])} to ${count(gene[`${rank}_high`])}`;
  const among = RANKED_LISTS[gene.list ?? "new"].title;
  const inTop = `in the top 100 in ${percent(gene.stability)}`;
  return `Rank ${range} among ${among} in 80% of resamples of the known genes, and ${inTop}.`;
}
