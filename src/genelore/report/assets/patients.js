// A patient or a cohort: for one case at a time, the matching genes and the two lists of discovery.

function patientStudy(article, data) {
  const [cases, genes, choice] = [rowsOf(data.cases), rowsOf(data.genes), article.querySelector("select")];
  choice.append(...cases.map((each) => html("option", {}, each.case)));
  const lines = (text) => listed(text).map((line) => html("div", {}, reasonItem(line)));
  const text = (title, key) => ({ title, value: (gene) => gene[key], cell: (gene) => lines(gene[key]) });
  const labelled = (labels) => (row) =>
    Object.entries(labels).map(([key, label]) => row[key] && html("div", {}, html("b", {}, `${label}: `), row[key]));
  const first = [
    { title: "Rank", value: (gene) => gene.rank, ascending: true },
    {
      title: "Gene",
      value: (gene) => gene.gene,
      cell: (gene) => [
        html("b", {}, gene.gene),
        " ",
        gene.fits === false && tag("weak match", "Not among the 2% of disease genes that match best", "warning"),
        gene.other_diseases && tag("other disease", gene.other_diseases),
        html("small", { class: "below narrow" }, gene.name),
      ],
    },
    { title: "Score", value: (gene) => gene.score, cell: scoreOf },
  ];
  const terms = { matching: "Matching", related: "Related", unexplained: "Unexplained", contradicted: "Excluded" };
  const matchColumns = [
    ...first,
    {
      title: "Disease",
      value: (gene) => gene.disease,
      cell: (gene) => [reasonItem(gene.disease), gene.also_fits && note("Also fits:", lines(gene.also_fits))],
    },
    { title: "The patient's terms", value: (gene) => listed(gene.matching).length, cell: labelled(terms) },
    { title: "Not noted", value: (gene) => gene.missing },
  ];
  const discoveryColumns = [
    ...first,
    { title: "Resembles", value: (gene) => listed(gene.resembles).join(", ") },
    text("Score comes most from", "sources"),
    { title: "Main term or partner", value: strongestReason },
  ];

  function showCase() {
    const chosen = cases[choice.selectedIndex];
    const onList = (name) => genes.filter((gene) => gene.case === chosen.case && gene.list === name);
    const facts = { phenotypes: "Observed", excluded: "Excluded", unused_terms: "Not used", candidates: "Candidates" };
    const warning = chosen.note && html("p", {}, html("mark", {}, chosen.note));
    part(article, "case").replaceChildren(html("div", { class: "card" }, warning, labelled(facts)(chosen)));
    part(article, "match").replaceChildren(sortableTable(matchColumns, onList("match"), "No gene has a known disease."));
    const discovery = (name) =>
      html("section", {}, html("h3", {}, data.titles[name]), sortableTable(discoveryColumns, onList(name), "No such genes."));
    part(article, "discovery").replaceChildren(discovery("no_known_disease"), discovery("other_disease"));
  }

  choice.addEventListener("change", showCase);
  showCase();
}
