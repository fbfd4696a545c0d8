// A disease study: its lists of ranked genes, and their groups.

const RANKED_LISTS = {
  candidates: { title: "your candidates", holds: (gene) => gene.candidate },
  no_known_disease: { title: "genes with no known disease", holds: (gene) => gene.list === "no_known_disease" },
  other_disease: { title: "genes of other diseases", holds: (gene) => gene.list === "other_disease" },
  new: { title: "new genes", holds: (gene) => !gene.known },
  known: { title: "known genes", holds: (gene) => gene.known },
  all: { title: "all genes", holds: () => true },
};
const SAVED_OF_GENE = ["entrez_id", "group", "known_for", "already_linked", "other_diseases"];
const GROUPS = { amongFirst: 100, shown: 4 };

function diseaseStudy(data) {
  const directory = geneDirectory(data);
  const lists = rankedLists(data, directory.genes);
  const rowIn = (list) => (gene) => ({
    ...gene,
    gene,
    rank: gene.ranks[list],
    merit: gene.ranks.all && -gene.ranks.all,
  });
  const columns = [
    geneColumn({ tagsOf: diseaseTags }),
    scoreColumn(),
    (data.ranking.reasons || data.details.reasons) && REASON_COLUMN,
    onlySaved({ key: "status", value: (row) => (row.known ? "known" : "new") }),
    SAVED_OF_GENE.map((key) => onlySaved(textColumn(key))),
  ];

  function list(state, found) {
    if (found) {
      const rank = { ...rankColumn("rank", "Rank of all"), key: "genome_rank" };
      return searchList(state.q, found, { columns: [rank, columns], rows: found.genes.map(rowIn("all")) });
    }
    const genes = lists[state.list].filter((gene) => !state.group || gene.group === state.group);
    return {
      name: state.list,
      about: [groupChoices(lists[state.list], state.group), groupNote(rowsOf(data.groups), state.group)],
      columns: [
        rankColumn("rank"),
        columns,
        state.list === "candidates" && ownColumns(data.candidates, (row) => row.candidate),
      ],
      rows: genes.map(rowIn(state.list)),
      empty: "There are no such genes.",
    };
  }

  return { directory, list, card: (gene) => diseaseCard(data, directory, gene) };
}

// Gives each gene its fields and its `ranks`, and returns the genes of each list in order.
// A study's only known gene has no score, and so no rank.
function rankedLists(data, genes) {
  const join = (columns) => rowsOf(columns).map(({ gene, ...fields }) => Object.assign(genes[gene], fields));
  const ranked = join(data.ranking);
  for (const gene of ranked) gene.ranks = {};
  for (const gene of join(data.details)) gene.hasDetails = true;
  for (const { gene, ...own } of rowsOf(data.candidates)) genes[gene].candidate = own;
  const lists = {};
  for (const [name, { holds }] of Object.entries(RANKED_LISTS)) {
    lists[name] = ranked.filter(holds);
    lists[name].filter((gene) => gene.score !== null).forEach((gene, at) => (gene.ranks[name] = at + 1));
  }
  return lists;
}

// The top of a list is often one family of genes many times over.
function groupChoices(genes, chosen) {
  const first = genes.slice(0, GROUPS.amongFirst);
  const groups = [...groupedBy(first, (gene) => gene.group)].filter(([name, members]) => name && members.length > 1);
  const largest = sorted(groups, ([, members]) => members.length, true).slice(0, GROUPS.shown);
  function chip([name, members]) {
    const changes = { ...NO_CARD, rows: null, group: name === chosen ? null : name };
    const attributes = { class: "chip", "aria-current": name === chosen && "true", "data-key": name };
    return link([html("b", {}, members.length), " ", withoutDetail(name)], changes, attributes);
  }
  const title = small(`Groups in the first ${first.length}, by the known genes that they resemble:`);
  return largest.length > 0 && html("p", { class: "actions" }, title, largest.map(chip));
}

function groupNote(groups, chosen) {
  const known = listed(groups.find(({ group }) => group === chosen)?.known_genes).join(", ");
  const all = link("Show all genes", { group: null });
  return chosen && note(`Only the group “${chosen}”, whose known genes are ${known || "none"}. `, all);
}

function diseaseTags(gene) {
  const wellStudied = "It would not be in the top 100 among equally well annotated genes";
  return [
    gene.known && tag("known", "A known gene of this disease", "known"),
    !gene.known && tag("new", "Not a known gene of this disease", "new"),
    gene.negative && tag("negative", "Listed as not causing the disease"),
    gene.already_linked && tag("already linked", gene.already_linked, "warning"),
    !gene.known && !gene.already_linked && gene.other_diseases && tag("other disease", gene.other_diseases),
    gene.well_studied && tag("well studied", wellStudied, "warning"),
  ];
}
