// A gene's card in a disease study: where it stands, what is known of it, and why it scores as it does.

function diseaseCard(data, directory, gene) {
  const partnersOf = (each) => rowsOfGene(data.partners, each.index).map(({ partner }) => directory.genes[partner]);
  const helpful = present(listed(gene.partners).map((reason) => directory.byId.get(withoutGain(reason))));
  const leftOut = rowsOfGene(data.leftOut, gene.index).map(({ disease, reason }) => [
    diseaseName(disease),
    " ",
    small(`(${reason})`),
  ]);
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
    whyFacts.hasChildNodes() && titled(`Why it scores ${twoDecimals(gene.score)}`, whyFacts),
    gene.hasDetails ? titled("How firm its rank is", firmness(gene)) : note("More is in ranking.tsv."),
    data.partners.columns.partner.length > 0 &&
      titled("Network partners", drawNeighbourhood(gene, helpful, partnersOf, data.partners.counts[gene.index])),
  ];
}

function rankLines({ ranks }) {
  const lines = Object.entries(ranks).map(([list, rank]) => `${count(rank)} among ${RANKED_LISTS[list].title}`);
  return [lines[0], small(lines.slice(1).join(", "))];
}

function firmness(gene) {
  const list = gene.list ?? "new";
  const [low, high] = gene.list
    ? [gene.list_rank_low, gene.list_rank_high]
    : [gene.novel_rank_low, gene.novel_rank_high];
  // Rounded down, so that only the first gene is at 100.
  const percentile = (value) => (Math.floor(value * 10) / 10).toFixed(1);
  return facts(
    low && [
      "With other known genes",
      `Rank ${count(low)} to ${count(high)} among ${RANKED_LISTS[list].title} in 80% of resamples of the known genes, and in the top 100 in ${percent(gene.stability)}. `,
      small("This does not say whether the gene is right."),
    ],
    [
      "Percentile",
      `${percentile(gene.percentile)} in the genome`,
      `${percentile(gene.percentile_in_stratum)} among genes with about its ${counted(gene.annotation_count, "GO annotation")}`,
    ],
    gene.balanced_probability && [
      "Probability",
      `${percent(gene.balanced_probability)}, but only if half of all genes were disease genes`,
    ],
  );
}
