// A function study: its lists of best predictions, and the look-up by gene or term.

const [NEW, KNOWN] = [0, 3];
const STATUS = [
  ["new", "Not in the study's annotations, under any evidence code", "new"],
  ["other evidence", "Already annotated, under an evidence code that this study did not learn from"],
  ["annotated later", "Absent from the older release, present in the later one"],
  ["known", "Annotated. The score comes from a model that did not see this.", "known"],
];

function reliabilityOf({ ap, prior }) {
  return [decimal(ap), " ", ap !== null && ap <= prior && tag("chance", "No better than guessing", "warning")];
}

const frequencyOf = (row) => row.prior ?? row.term.prior;

function hitRateOf({ annotated, like_genes, like_genes_right }) {
  if (annotated) return tag("not measurable", "The gene is annotated and lacks the term, so no gene like it can be checked");
  if (!like_genes) return tag("too few", "Too few held-out genes of this kind have a similar score");
  return [`${Math.round((100 * like_genes_right) / like_genes)}% `, html("small", {}, `${like_genes_right} of ${like_genes}`)];
}

function functionStudy(article, data) {
  const genes = rowsOf(data.genes).map((gene, index) => ({ ...gene, index }));
  const terms = rowsOf(data.terms).map((term, index) => ({ ...term, index }));
  const detail = part(article, "detail");
  const linked = (row) => ({ ...row, gene: genes[row.gene], term: terms[row.term], score: row.score / 1000 });

  const column = {
    gene: {
      title: "Gene",
      value: (row) => row.gene.name,
      cell: (row) => action(row.gene.name, () => jump(showGene, row.gene)),
    },
    term: {
      title: "Term",
      value: (row) => row.term.name,
      cell: (row) => action(row.term.name, () => jump(showTerm, row.term)),
    },
    score: { title: "Score", value: (row) => row.score, cell: (row) => meter(row.score) },
    paralog: { title: "Annotated paralog", value: (row) => (row.has_paralog ? "yes" : "no") },
    hitRate: {
      title: "Right for similar genes",
      value: (row) => (row.like_genes ? row.like_genes_right / row.like_genes : null),
      cell: hitRateOf,
    },
    confirmed: { title: "Confirmed later", value: (row) => (row.confirmed_later ? "yes" : "no") },
    reliability: { title: "Term's average precision", value: (row) => row.term.ap, cell: (row) => reliabilityOf(row.term) },
    prior: { title: "Term's frequency", value: frequencyOf, cell: (row) => decimal(frequencyOf(row)) },
    status: { title: "Status", value: (row) => STATUS[row.status][0], cell: (row) => tag(...STATUS[row.status]) },
  };

  function predictionsOf(kind, index) {
    const { gene, term, score, status } = data.predictions;
    const rows = [];
    data.predictions[kind].forEach((each, at) => {
      if (each === index) rows.push(linked({ gene: gene[at], term: term[at], score: score[at], status: status[at] }));
    });
    return rows;
  }

  function predictionTable(columns, rows, empty = "There is no such prediction on this page.") {
    const holder = html("div");
    const draw = (onlyNew) => {
      const kept = rows.filter((row) => !onlyNew || row.status === NEW);
      holder.replaceChildren(sortableTable(columns, kept, empty));
    };
    draw(false);
    const box = html("input", { type: "checkbox", change: () => draw(box.checked) });
    return html("div", {}, html("label", {}, box, " Only what is new"), holder);
  }

  function show(name, id, link, ...content) {
    const heading = html("h3", {}, name, " ", id !== name && html("small", {}, id), " ", link);
    detail.replaceChildren(html("div", { class: "card" }, heading, ...content));
  }

  function showGene(gene) {
    const worth = ({ score, term }) => (term.prior ? score * Math.log2(score / term.prior) : 0);
    const rows = predictionsOf("gene", gene.index).sort((a, b) => worth(b) - worth(a));
    const { term, score, reliability, prior, status } = column;
    const link = data.realGenes && outside("NCBI Gene", "https://www.ncbi.nlm.nih.gov/gene/?term=", gene.id);
    const drawing = drawOntology(rows, terms, (chosen) => jump(showTerm, chosen));
    show(
      gene.name,
      gene.id,
      link,
      note("High scores on rare terms come first."),
      predictionTable([term, score, reliability, prior, status], rows),
      drawing,
    );
  }

  function showTerm(term) {
    const rows = predictionsOf("term", term.index).sort((a, b) => b.score - a.score);
    const number = term.term.match(/^GO:?(\d{7})$/)?.[1];
    const link = number && outside("AmiGO", "https://amigo.geneontology.org/amigo/term/GO:", number);
    const reliability =
      term.ap === null
        ? "No held-out gene has it, so its accuracy is not known."
        : `Its held-out average precision is ${decimal(term.ap)}; guessing would reach ${decimal(term.prior)}.`;
    show(
      term.name,
      term.term,
      link,
      note(`${count(term.genes)} genes have this term. ${reliability}`),
      predictionTable([column.gene, column.score, column.status], rows),
    );
  }

  function jump(showItem, item) {
    showItem(item);
    detail.scrollIntoView({ block: "start" });
  }

  function lookUp(query) {
    const showItem = (item) => (item.term ? showTerm : showGene)(item);
    const found = query.trim() ? search([...genes, ...terms], query, (item) => [item.name, item.id ?? item.term]) : [];
    const chips = found.slice(0, 12).map((item) => html("button", { click: () => showItem(item) }, item.name));
    const rest = found.length > chips.length && `and ${count(found.length - chips.length)} more`;
    const none = query.trim() && !found.length && "No gene or term of this study matches.";
    part(article, "matches").replaceChildren(...chips, note(rest || none));
    if (found.length) showItem(found[0]);
    else detail.replaceChildren();
  }

  const best = rowsOf(data.best).map(linked);
  for (const holder of article.querySelectorAll("[data-list]")) {
    const rows = best.filter((row) => row.list === holder.dataset.list);
    const unannotated = rows.some((row) => !row.annotated);
    const columns = [
      column.gene,
      column.term,
      column.score,
      unannotated && column.hitRate,
      rows.some((row) => row.has_paralog) && column.paralog,
      column.prior,
      "confirmed_later" in data.best && column.confirmed,
    ];
    const none = "None stands out: no term that held-out genes show to be predictable has such a gene above 0.1.";
    holder.append(sortableTable(columns.filter(Boolean), rows, none, holder.dataset.list === "unannotated" ? 10 : 5));
  }
  article.querySelector("[type=search]").addEventListener("input", (event) => lookUp(event.target.value));
  if (best.length) showGene(best[0].gene);
}
