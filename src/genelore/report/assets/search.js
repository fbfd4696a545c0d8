// A study's genes by any of their names. Only a whole name that fits one gene is an answer.

const NAME_KINDS = ["an id", "the symbol", "a previous symbol", "an alias"];
const [ID, SYMBOL] = [0, 1];
const VERSION = /^(ens[a-z]*\d{11}|[nxwy][mpr]_\d+)\.\d+$/;

function geneDirectory(data) {
  const genes = rowsOf(data.genes).map((gene, index) => ({ ...gene, index, symbol: gene.symbol || gene.id }));
  const byId = new Map(genes.map((gene) => [gene.id, gene]));
  let byName;

  function namesOf(gene) {
    const symbol = { name: gene.symbol, rank: SYMBOL };
    return [
      symbol,
      ...(gene.id === gene.symbol ? [] : [{ name: gene.id, rank: ID }]),
      ...rowsOfGene(data.names, gene.index),
    ];
  }

  // Everything that a name stands for, surest first. As in the library, letter case only settles ties.
  function claimsOn(name) {
    const claimsOf = (gene) => namesOf(gene).map((claim) => ({ ...claim, gene }));
    byName ??= groupedBy(genes.flatMap(claimsOf), (claim) => claim.name.toLowerCase());
    const claims = byName.get(name.toLowerCase().replace(VERSION, "$1")) ?? [];
    const weighed = claims.map((claim) => ({ ...claim, doubt: 2 * claim.rank + (claim.name !== name) }));
    return weighed.sort((a, b) => a.doubt - b.doubt);
  }

  function soleClaim(claims) {
    const [first] = claims;
    return claims.some((claim) => claim.doubt === first.doubt && claim.gene !== first.gene) ? undefined : first;
  }

  function containing(text) {
    const wanted = text.toLowerCase();
    const [starting, others] = [[], []];
    for (const gene of genes) {
      const symbol = gene.symbol.toLowerCase();
      if (symbol.startsWith(wanted)) starting.push(gene);
      else if (`${symbol}\n${gene.id}\n${gene.description}`.toLowerCase().includes(wanted)) others.push(gene);
    }
    return [...starting, ...others];
  }

  function pasted(words) {
    const claims = new Map(words.map((word) => [word, claimsOn(word)]));
    const sole = words.map((word) => soleClaim(claims.get(word))).filter(Boolean);
    return {
      isPasted: true,
      genes: [...new Set(sole.map((claim) => claim.gene))],
      claims: sole.filter((claim) => claim.rank > SYMBOL),
      unknown: words.filter((word) => !claims.get(word).length),
      ambiguous: words.filter((word) => claims.get(word).length && !soleClaim(claims.get(word))),
    };
  }

  // The `genes` found, the `claims` of those that have the whole text as a name, and the `answer` if one is surest.
  // Words that are no phrase of a description or a term (`isPhrase`) are a pasted list.
  function search(text, isPhrase = false) {
    const [claims, partial] = [claimsOn(text), containing(text)];
    const words = [...new Set(text.split(/[\s,;"]+/).filter(Boolean))];
    if (!isPhrase && !claims.length && !partial.length && words.some((word) => claimsOn(word).length))
      return pasted(words);
    const surest = [...groupedBy(claims, (claim) => claim.gene).values()].map(([first]) => first);
    const found = new Set([...surest.map((claim) => claim.gene), ...partial]);
    return { genes: [...found], claims: surest, answer: soleClaim(claims)?.gene };
  }

  return { genes, byId, namesOf, search, named: (name) => byId.get(name) ?? soleClaim(claimsOn(name))?.gene };
}

// The list of what a search found. Each of `rows` has a gene that was found, and a `merit` if it can be ranked.
function searchList(text, found, { columns, rows, about }) {
  return found.isPasted ? pastedList(found, columns, rows, about) : matchList(text, found, columns, rows);
}

const claimText = ({ name, rank, gene }) => `${name} is ${NAME_KINDS[rank]} of ${gene.symbol}.`;

// Genes that tie share a rank.
function pastedList({ claims, unknown, ambiguous }, columns, rows, about) {
  const ranked = sorted(rows, (row) => row.merit, true);
  const firstWith = new Map(ranked.map((row, at) => [row.merit, at + 1]).reverse());
  const leftOut = (why, names) => names.length > 0 && note(html("mark", {}, `${why}: ${names.join(", ")}.`));
  return {
    title: `Your ${counted(rows.length, "gene")}, ranked among themselves`,
    about: [
      about,
      note(claims.map(claimText).join(" ")),
      leftOut("Not genes of this study", unknown),
      leftOut("Left out for naming several genes", ambiguous),
    ],
    columns: [{ ...rankColumn("amongYours", "#"), key: "among_yours" }, columns],
    rows: ranked.map((row) => ({ ...row, amongYours: isMissing(row.merit) ? null : firstWith.get(row.merit) })),
    empty: "None of the names is that of one gene.",
  };
}

function matchList(text, { claims, answer }, columns, rows) {
  const isPlain = claims.length === 1 && claims[0].rank === SYMBOL;
  const partial = rows.length - claims.length;
  const lines = [
    !isPlain && claims.map(claimText),
    claims.length > 1 && !answer && "Choose one.",
    !claims.length && partial > 0 && "No gene has exactly this name.",
    partial > 0 &&
      `It is part of the name or description of ${counted(partial, claims.length ? "other gene" : "gene")}.`,
  ];
  const empty = "No gene of this study has such a name.";
  return { title: `Search for “${text}”`, about: note(present(lines).join(" ")), columns, rows, empty };
}
