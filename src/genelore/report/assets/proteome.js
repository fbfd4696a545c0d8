// A study without annotations: each protein with its terms and homologs.

function proteomeStudy(article, data) {
  const genes = rowsOf(data.genes).map((gene) => ({ ...gene, terms: [], homologs: [] }));
  const terms = rowsOf(data.terms);
  for (const { gene, term, score, known } of rowsOf(data.predictions))
    genes[gene].terms.push({ ...terms[term], score: score / 1000, known });
  for (const hit of rowsOf(data.homologs)) genes[hit.gene].homologs.push(hit);

  const share = (number) => `${Math.round(number * 100)}%`;
  const noHomolog = () => tag("no homolog", "Scored from its make-up and its lineage alone", "warning");
  const bestTerm = (aspect) => (gene) => gene.terms.find((term) => term.aspect === aspect)?.name ?? null;
  const bestHit = (key) => (gene) => gene.homologs[0]?.[key] ?? null;
  const geneColumns = [
    { title: "Gene", value: (gene) => gene.name, cell: (gene) => action(gene.name, () => showGene(gene)) },
    { title: "Function", value: bestTerm("function") },
    { title: "Process", value: bestTerm("process") },
    { title: "Best homolog", value: bestHit("homolog"), cell: (gene) => bestHit("homolog")(gene) ?? noHomolog() },
    { title: "Species", value: bestHit("species") },
    {
      title: data.similarity,
      value: bestHit("similarity"),
      cell: (gene) => gene.homologs.slice(0, 1).map((hit) => share(hit.similarity)),
    },
  ];
  const termColumns = [
    {
      title: "Term",
      value: (term) => term.name,
      cell: (term) => [term.name, " ", term.known && tag("known", "The reference has it for this protein", "known")],
    },
    { title: "Id", value: (term) => term.term },
    { title: "Aspect", value: (term) => term.aspect },
    { title: "Score", value: (term) => term.score, cell: (term) => meter(term.score) },
  ];
  const homologColumns = [
    { title: "Homolog", value: (hit) => hit.homolog },
    { title: "Species", value: (hit) => hit.species },
    { title: data.similarity, value: (hit) => hit.similarity, cell: (hit) => share(hit.similarity) },
  ];

  function showGene(gene) {
    const detail = part(article, "detail");
    detail.replaceChildren(
      html("h3", {}, gene.name, " ", html("small", {}, gene.id)),
      sortableTable(termColumns, gene.terms, "No term reaches the cut-off."),
      sortableTable(homologColumns, gene.homologs, "It has no homolog in the reference."),
    );
    detail.scrollIntoView({ block: "nearest" });
  }

  const namesOf = (gene) => [gene.id, gene.name, ...gene.terms.flatMap((term) => [term.term, term.name])];
  const list = (rows) => part(article, "proteins").replaceChildren(sortableTable(geneColumns, rows, "Nothing matches."));
  const box = article.querySelector("input[type=search]");
  box.addEventListener("input", () => list(search(genes, box.value, namesOf)));
  list(genes);
}
