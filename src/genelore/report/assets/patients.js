// A patient or a cohort: for one case at a time, the genes whose diseases match, and those that resemble them.

const CASE_FACTS = {
  phenotypes: "Observed",
  excluded: "Excluded",
  unused_terms: "Not used",
  candidates: "Candidates",
  gene: "Solved by",
};
const DISEASE_COLUMN = {
  key: "disease",
  title: "Best fitting disease",
  value: (row) => row.disease,
  cell: (row) => [diseaseName(row.disease), below(row.matching && `Matches ${row.matching}`)],
  long: true,
};

function patientStudy(data) {
  const directory = geneDirectory(data);
  const cases = rowsOf(data.cases).map((each, index) => ({ ...each, index }));
  const all = rowsOf(data.lists).map((row) => ({ ...row, gene: directory.genes[row.gene] }));
  const rowsByCase = groupedBy(all, (row) => row.case);
  const caseOf = (state) => cases.find((each) => each.case === state.case) ?? cases[0];
  const listedFor = (chosen) => rowsByCase.get(chosen.case) ?? [];

  // A gene's rows in the case's lists, and its two scores. The page has those of unlisted genes only for a few cases.
  function standing(gene, chosen) {
    const rows = listedFor(chosen).filter((row) => row.gene === gene);
    const [match, discovery] = [rows.find((row) => row.list === "match"), rows.find((row) => row.list !== "match")];
    const stored = (kind) => data.scores[kind][chosen.index]?.[gene.index];
    return {
      gene,
      rows,
      match,
      discovery,
      match_score: match?.score ?? stored("match"),
      discovery_score: discovery?.score ?? stored("discovery"),
    };
  }

  function amongFound(found, chosen) {
    const standings = found.genes.map((gene) => standing(gene, chosen));
    const byDiscovery = sorted(standings, (row) => row.discovery_score, true);
    const ordered = sorted(byDiscovery, (row) => row.match_score, true);
    const scores = [scoreColumn("match_score", "Match"), scoreColumn("discovery_score", "Resemblance")];
    const order = "Genes with a known disease come first, by its match. The others follow by resemblance.";
    return {
      rows: ordered.map((row, at) => ({
        ...row,
        merit: isMissing(row.match_score ?? row.discovery_score) ? null : -at,
      })),
      columns: [geneColumn({ tagsOf: ({ rows }) => patientTags(rows[0]) }), scores],
      about: note(`${order} The two scores cannot be compared.`),
    };
  }

  function list(state, found) {
    if (found) return searchList(state.q, found, amongFound(found, caseOf(state)));
    const saved = (keys) => keys.map((key) => onlySaved(textColumn(key)));
    const columns = [
      saved(["case"]),
      rankColumn("rank"),
      geneColumn({ tagsOf: patientTags }),
      onlySaved({ key: "entrez_id", value: ({ gene }) => gene.entrez_id }),
      scoreColumn(),
      state.list === "match" && [DISEASE_COLUMN, saved(Object.keys(TERM_FACTS))],
      state.list !== "match" && [REASON_COLUMN, saved(["resembles", "other_diseases"])],
      ownColumns(data.lists),
    ];
    const rows = listedFor(caseOf(state)).filter((row) => row.list === state.list);
    return { name: state.list, columns, rows, empty: "There are no such genes." };
  }

  function controls(state) {
    const chosen = caseOf(state);
    const change = ({ target }) => go({ ...NO_CARD, rows: null, case: target.value });
    const options = cases.map((each) => html("option", { value: each.case, selected: each === chosen }, each.case));
    return [
      cases.length > 1 && html("label", {}, "Case ", html("select", { change, "data-key": "case" }, options)),
      state.case &&
        state.case !== chosen.case &&
        html("p", {}, html("mark", {}, `There is no case “${state.case}”. This is ${chosen.case}.`)),
      chosen.note && html("p", {}, html("mark", {}, chosen.note)),
      facts(...Object.entries(CASE_FACTS).map(([key, title]) => [title, chosen[key]])),
    ];
  }

  return { directory, list, controls, card: (gene, state) => patientCard(directory, standing(gene, caseOf(state))) };
}

function patientTags(row = {}) {
  return [
    row.fits === false && tag("weak match", "Not among the 2% of disease genes that match best", "warning"),
    row.other_diseases && tag("other disease", row.other_diseases),
  ];
}
