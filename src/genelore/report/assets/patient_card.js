// A gene's card for one patient.

const TERM_FACTS = {
  matching: "Matching",
  related: "Related",
  unexplained: "Unexplained",
  contradicted: "Excluded, yet typical",
  missing: "Not noted, worth a look",
};

function patientCard(directory, { gene, rows, match, discovery, match_score, discovery_score }) {
  const elsewhere = "It is not among this case's first genes. Its scores are in match.parquet and discovery.parquet.";
  return [
    cardHead(gene, directory, patientTags(rows[0]), databaseLinks(gene)),
    !isMissing(match_score) && matchPart(match_score, match),
    !isMissing(discovery_score) && discoveryPart(directory, discovery_score, discovery),
    isMissing(match_score ?? discovery_score) && note(elsewhere),
    titled("The gene", facts(...ownFacts(rows[0]), ["Its diseases", ...diseaseNames(gene.diseases || "None known")])),
  ];
}

function scoreFact(score, { rank }) {
  return [
    "Score",
    [twoDecimals(score), " ", small(rank ? `rank ${count(rank)} of its list` : "not among those listed")],
  ];
}

function matchPart(score, row = {}) {
  const terms = Object.entries(TERM_FACTS).map(([key, title]) => [title, row[key]]);
  const [best, others] = [diseaseNames(row.disease), diseaseNames(row.also_fits)];
  return titled(
    "Match with the patient",
    facts(scoreFact(score, row), ["Best fit", ...best], ...terms, ["Also fits", ...others]),
  );
}

function discoveryPart(directory, score, row = {}) {
  const alike = ["Most like", geneLinks(directory, row.resembles)];
  const title = "Resemblance to the genes of fitting diseases";
  return titled(title, facts(scoreFact(score, row), alike, ...reasonFacts(directory, row)));
}
