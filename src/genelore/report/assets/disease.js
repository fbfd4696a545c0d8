// A disease study: the ranking, and why a gene stands where it does.

const REASONS = {
  already_linked: "Already linked",
  sources: "Score comes most from",
  terms: "GO terms",
  domains: "Domains",
  partners: "Network partners",
  nearest_known: "Nearest known genes",
  other_diseases: "Its other diseases",
};
const LISTS = {
  candidates: (gene) => gene.candidate_rank,
  new: (gene) => !gene.known,
  known: (gene) => gene.known,
  all: () => true,
};

const listed = (text) => (text ? String(text).split("; ") : []);
const withoutGain = (reason) => reason.replace(/ \+[\d.]+$/, "");

function diseaseStudy(article, data) {
  const genes = rowsOf(data.genes);
  for (const details of rowsOf(data.explained)) Object.assign(genes[details.row], details, { explained: true });
  for (const { row, count, best } of rowsOf(data.links))
    genes[row].links = { count, best: best.map((at) => genes[at]) };
  const byName = new Map(genes.map((gene) => [gene.gene, gene]));
  const [query, list, detail] = [
    article.querySelector("[type=search]"),
    article.querySelector("select"),
    part(article, "detail"),
  ];

  function showGene(gene) {
    const heading = html("h3", {}, gene.gene, " ", html("small", {}, gene.name), " ", geneLinks(gene));
    const drawing = drawNeighbourhood(gene, byName, showGene);
    detail.replaceChildren(
      html("div", { class: "card" }, heading, html("div", { class: "halves" }, geneFacts(gene, data.lists), drawing)),
    );
  }

  function table(found, rank) {
    const columns = rankingColumns(data, rank, (gene) => {
      showGene(gene);
      detail.scrollIntoView({ block: "nearest" });
    });
    return sortableTable(columns, found, query.value.trim() ? "No ranked gene has such a symbol." : "No such genes.");
  }

  function showTwoLists() {
    const shown = Object.entries(data.lists).map(([name, { title, verdict }]) => {
      const found = genes.filter((gene) => gene.list === name);
      return html("section", {}, html("h3", {}, title), note(verdict), table(found, ["Rank", "list_rank"]));
    });
    part(article, "ranking").replaceChildren(...shown);
    showGene(genes.find((gene) => gene.list === Object.keys(data.lists)[0]) ?? genes[0]);
  }

  function showList() {
    if (list.value === "lists" && !query.value.trim()) return showTwoLists();
    const found = query.value.trim()
      ? search(genes, query.value, (gene) => [gene.gene])
      : genes.filter(LISTS[list.value]);
    part(article, "ranking").replaceChildren(table(found, ["New rank", "novel_rank"]));
    if (found.length) showGene(found[0]);
    else detail.replaceChildren();
  }

  query.addEventListener("input", showList);
  list.addEventListener("change", () => {
    query.value = "";
    showList();
  });
  showList();
}

function rankingColumns(data, [rankTitle, rankKey], open) {
  const rank = (title, key) => ({ title, value: (gene) => gene[key], ascending: true });
  const name = (gene) => [
    action(gene.gene, () => open(gene)),
    " ",
    geneTags(gene),
    html("small", { class: "below" }, gene.name),
  ];
  return [
    data.genes.candidate_rank && rank("Candidate", "candidate_rank"),
    rank(rankTitle, rankKey),
    { title: "Gene", value: (gene) => gene.gene, cell: name },
    { title: "Score", value: (gene) => gene.score, cell: (gene) => scoreOf(gene) },
    data.explained.stability && {
      title: "When resampled",
      value: (gene) => gene[`${rankKey}_high`] ?? null,
      cell: (gene) => rankRange(gene, rankKey),
      ascending: true,
    },
    data.explained.nearest_known && {
      title: "Nearest known genes",
      value: (gene) => listed(gene.nearest_known).join(", ") || null,
    },
    data.explained.terms && { title: "Main term or partner", value: strongestReason },
  ].filter(Boolean);
}

const percent = (share) => `${Math.round(share * 100)}%`;
const rankRange = (gene, key) => gene[`${key}_low`] && `${count(gene[`${key}_low`])} to ${count(gene[`${key}_high`])}`;
const scoreOf = (gene) => gene.score?.toPrecision(3);

function geneTags(gene) {
  return [
    gene.known && tag("known", "Scored by a model that held it out", "known"),
    gene.negative && tag("negative", "Listed as not causing the disease"),
    gene.already_linked
      ? tag("already linked", gene.already_linked, "warning")
      : gene.list === "other_disease" && tag("other disease", gene.other_diseases ?? ""),
    gene.mostly_fame && tag("well studied", "Not in the top 100 if held against equally annotated genes", "warning"),
  ];
}

// The one term, domain or partner that adds most. Whole sources are weighed against each other in `sources`.
function strongestReason(gene) {
  const kinds = { terms: "", domains: "domain ", partners: "partner " };
  const reasons = Object.entries(kinds).flatMap(([key, prefix]) => listed(gene[key]).map((reason) => prefix + reason));
  const gain = (reason) => Number(reason.split("+").pop());
  return reasons.length ? withoutGain(reasons.sort((a, b) => gain(b) - gain(a))[0]).replace(/ \(GO:\d+\)$/, "") : null;
}

function geneLinks(gene) {
  const ncbi = "https://www.ncbi.nlm.nih.gov/gene/";
  return [
    gene.entrez_id ? outside("NCBI Gene", ncbi, gene.entrez_id) : outside("NCBI Gene", `${ncbi}?term=`, gene.gene),
    outside("OMIM", "https://omim.org/search?search=", gene.gene),
  ];
}

function geneFacts(gene, lists) {
  const facts = [
    [
      "Rank",
      `${count(gene.rank)} among all genes`,
      gene.novel_rank && `${count(gene.novel_rank)} among new genes`,
      gene.list && `${count(gene.list_rank)} among ${lists[gene.list].title.toLowerCase()}`,
    ],
    [
      "When resampled",
      gene.novel_rank_low && `${rankRange(gene, "novel_rank")} among new genes in 80% of resamples`,
      gene.novel_rank_low && `in the top 100${gene.list ? " of its list" : ""} in ${percent(gene.stability)} of them`,
    ],
    gene.explained
      ? [
          "Percentile",
          `${percentile(gene.percentile)} in the genome`,
          `${percentile(gene.percentile_in_stratum)} among genes with about its ${count(gene.annotation_count)} GO annotations`,
        ]
      : ["Details", "They are in ranking.tsv, not on this page."],
    [
      "Balanced probability",
      gene.balanced_probability &&
        `${decimal(gene.balanced_probability)}, only if half of all genes were disease genes`,
    ],
    ...Object.entries(REASONS).map(([key, title]) => [title, ...listed(gene[key]).map(reasonItem)]),
  ];
  const shown = facts.filter(([, ...lines]) => lines.some(Boolean));
  return html(
    "dl",
    {},
    shown.map(([title, ...lines]) => [
      html("dt", {}, title),
      html(
        "dd",
        {},
        lines.map((line) => html("div", {}, line)),
      ),
    ]),
  );
}

// Rounded down, so that only the first gene is at 100.
const percentile = (value) => (Math.floor(value * 10) / 10).toFixed(1);

function reasonItem(reason) {
  const name = withoutGain(reason);
  const omim = name.match(/^(.*)OMIM:(\d{6})$/);
  if (omim) return [omim[1], outside(`OMIM:${omim[2]}`, "https://omim.org/entry/", omim[2])];
  return [name, html("small", { title: "What it adds to the score" }, reason.slice(name.length))];
}
