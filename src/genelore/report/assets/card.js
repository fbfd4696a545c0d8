// The pieces of a gene's card.

const NCBI_GENE = "https://www.ncbi.nlm.nih.gov/gene/";

function cardHead(gene, directory, tags, links) {
  const otherNames = directory.namesOf(gene).filter(({ name, rank }) => rank > SYMBOL && !name.includes(" "));
  return [
    html(
      "h3",
      { tabindex: -1 },
      gene.symbol,
      " ",
      gene.id !== gene.symbol && small(gene.id),
      " ",
      separated(present([tags]), " "),
    ),
    gene.description && html("p", {}, gene.description),
    note(
      otherNames.length > 0 && `Also ${otherNames.map(({ name }) => name).join(", ")}. `,
      separated(present([links]), " "),
    ),
  ];
}

// Each fact is a title and its lines. One without a line is left out.
function facts(...all) {
  const fact = ([title, lines]) => [
    html("dt", {}, title),
    html(
      "dd",
      {},
      lines.map((line) => html("div", {}, line)),
    ),
  ];
  const filled = all
    .filter(Boolean)
    .map(([title, ...lines]) => [title, lines.filter((line) => present([line]).length)]);
  return html("dl", {}, filled.filter(([, lines]) => lines.length).map(fact));
}

const titled = (title, ...content) => html("section", {}, html("h4", { tabindex: -1 }, title), content);
