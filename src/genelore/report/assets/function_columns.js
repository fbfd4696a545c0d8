// The columns of gene-term pairs.

const STATUS_TAGS = [
  ["new", "Not in the study's annotations, under any evidence code", "new"],
  ["other evidence", "Annotated, but not in a way that this study learnt from"],
  ["annotated later", "Absent from the older release, present in the later one"],
  ["known", "Annotated, with evidence that the study accepts", "known"],
];

const statusTag = ({ status }) => !isMissing(status) && tag(...STATUS_TAGS[status]);
const savedScore = (pair) => (pair?.score ? pair.score / 100 : null);

function hitRateOf({ annotated, like_genes: all, like_genes_right: right }) {
  if (annotated) return small("not measurable");
  return all ? [`${percent(right / all)} `, small(`${right} of ${all}`)] : small("too few such genes");
}

// `changesOf` gives the address to which a term's name leads.
function termColumn({ changesOf, tagOf } = {}) {
  return {
    key: "term",
    title: "Term",
    value: ({ term }) => term?.name,
    cell: (pair) => pair.term && [link(pair.term.name, changesOf(pair.term)), " ", tagOf?.(pair)],
    saved: ({ term }) => ({ term: term?.id, name: term?.name, aspect: term?.aspect }),
    long: true,
  };
}

function pairColumns(store, reasons) {
  const supporting = (pair, field) => reasons.of(pair).supporting.map((each) => each[field]);
  const bar = (score) => html("i", { style: `--share: ${score ?? 0}%` });
  return {
    score: {
      key: "score",
      title: "Score",
      value: (pair) => pair.term && meritOf(pair),
      cell: ({ term, score }) => term && html("span", { class: "meter" }, bar(score), store.scoreText(score)),
      saved: (pair) => ({ score: savedScore(pair) }),
    },
    status: onlySaved({ key: "status", value: (pair) => STATUS_TAGS[pair.status]?.[0] }),
    support: {
      key: "supporting_genes",
      title: "Linked genes with the term",
      value: (pair) => supporting(pair, "id").length,
      cell: (pair) => firstOf(supporting(pair, "symbol"), 3),
      saved: (pair) => ({ supporting_genes: supporting(pair, "id").join("; ") }),
      long: true,
    },
    hitRate: {
      key: "hit_rate",
      title: "Right for similar genes",
      value: (row) => (row.like_genes ? row.like_genes_right / row.like_genes : null),
      cell: hitRateOf,
      saved: ({ like_genes, like_genes_right }) => ({ like_genes, like_genes_right }),
      long: true,
    },
    confirmed: {
      key: "confirmed_later",
      title: "Confirmed later",
      value: (row) => (row.confirmed_later ? "yes" : "no"),
      long: true,
    },
  };
}
