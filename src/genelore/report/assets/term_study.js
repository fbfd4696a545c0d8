// What function studies with and without annotations share: a term's genes, and searches for genes and terms.

const AMIGO = "https://amigo.geneontology.org/amigo/term/GO:";
const TERM_FILTERS = {
  candidates: "Not known to have it",
  new: "Without any evidence of it",
  known: "Known to have it",
};
const NO_SUCH_TERM = "Nor does it predict such a term. The key “terms” keeps one that has few genes.";

function termStudy(data) {
  const directory = geneDirectory(data);
  const store = predictionStore(data, directory.genes);
  const reasons = reasonStore(data, directory, store);
  return { data, directory, store, reasons, column: pairColumns(store, reasons) };
}

const toTermList = (term) => ({ ...NEW_LIST, term: term.id });
const isNamed = (term, text) => [term.id, term.name].some((name) => name.toLowerCase() === text.toLowerCase());
const chosenTerm = ({ store }, state, found) => found?.term ?? store.byId.get(state.term);

// A gene that answers a search has its annotations under the short list, where there is room, and not on its card.
const isAnswer = (state, found) => Boolean(found?.answer) && !state.gene;

function searchGenesAndTerms({ directory, store }, text) {
  const terms = store.terms.filter(({ id, name }) => `${id}\n${name}`.toLowerCase().includes(text.toLowerCase()));
  const found = directory.search(text, terms.length > 0);
  const exact = terms.filter((term) => isNamed(term, text));
  const term = exact.length === 1 && !found.claims.length ? exact[0] : undefined;
  return { ...found, term, otherTerms: terms.filter((each) => each !== term) };
}

// The list that a search or a term asks for, if any.
function chosenList(study, state, found) {
  const term = chosenTerm(study, state, found);
  const after = found?.otherTerms.length > 0 && matchingTerms(found.otherTerms);
  if (found && !found.term) {
    const nothing = !found.genes.length && !after && note(NO_SUCH_TERM);
    const genes = term ? genesByTerm(study, found, term) : genesByBestTerm(study, found);
    return {
      ...searchList(state.q, found, genes),
      after: [isAnswer(state, found) && annotationPart(study, found.answer), after, nothing],
    };
  }
  if (term)
    return { ...termList(study, term, Object.hasOwn(TERM_FILTERS, state.only) ? state.only : "candidates"), after };
  if (state.term) return { title: `This study has no term “${state.term}”`, rows: [] };
}

function termList(study, term, only) {
  const { store } = study;
  const ranked = only === "known" ? [] : store.candidatesOfTerm(term);
  const rows =
    only === "known" ? store.knownOfTerm(term) : ranked.filter((pair) => only !== "new" || pair.status === NEW);
  const filter = ([name, title]) => choice(title, { ...NO_CARD, only: name, rows: null }, name === only);
  const rest = store.isWhole ? "go by their rounded scores" : "are only in predictions.tsv.gz";
  return {
    title: term.name,
    about: [termNote(term), html("p", { class: "actions" }, Object.entries(TERM_FILTERS).map(filter))],
    columns: [only !== "known" && rankColumn("place"), columnsForTerm(study)],
    rows,
    empty: only === "known" ? "No gene is known to have it." : `No such gene scores ${store.lowest} or more.`,
    footnote: ranked.length >= store.perTerm && `Genes past rank ${store.perTerm} ${rest}.`,
  };
}

function columnsForTerm({ column }) {
  return [geneColumn({ tagsOf: statusTag }), onlySaved(termColumn()), column.score, column.status, column.support];
}

function genesByTerm(study, found, term) {
  const pairs = found.genes.map((gene) => study.store.pair(gene, term));
  return {
    rows: pairs.map((pair) => ({ ...pair, merit: meritOf(pair) })),
    columns: columnsForTerm(study),
    about: [note("By their score for ", link(term.name, toTermList(term)), "."), termPicker(study.store.terms)],
  };
}

function genesByBestTerm({ store, column }, found) {
  const pairs = found.genes.map((gene) => store.bestOfGene(gene) ?? { gene });
  const changesOf = found.isPasted ? (term) => ({ ...NO_CARD, term: term.id }) : toTermList;
  const bestTerm = { ...termColumn({ changesOf, tagOf: statusTag }), title: "Best predicted term" };
  return {
    rows: pairs.map((pair) => ({ ...pair, merit: pair.term && gainOf(pair) })),
    columns: [geneColumn(), bestTerm, column.score, column.status],
    about: [
      note("By each one's best predicted term: a high score on a rare term comes first."),
      termPicker(store.terms),
    ],
  };
}

function termPicker(terms) {
  function change({ target }) {
    const term = terms.find((each) => isNamed(each, target.value.trim()));
    target.setCustomValidity(term ? "" : "This study has no such term.");
    if (target.reportValidity()) go({ ...NO_CARD, term: term.id });
  }
  const id = `terms-${encodeURIComponent(address().study)}`;
  const field = html("input", { list: id, change, placeholder: "A term's name or id", "data-key": "term" });
  const options = terms.map(({ name }) => html("option", { value: name }));
  return html("p", {}, html("label", {}, "Rank them for a term ", field), html("datalist", { id }, options));
}

function matchingTerms(terms) {
  const columns = [
    termColumn({ changesOf: toTermList, tagOf: ({ term }) => small(term.id) }),
    { key: "known_genes", title: "Known genes", value: ({ term }) => term.genes },
  ];
  const rows = sorted(terms, ({ name }) => name.length).map((term) => ({ term }));
  const title = `${counted(terms.length, "term")} with it in the name`;
  return titled(title, table({ name: "terms", prefix: "terms.", columns, rows, length: 10 }));
}

function termNote(term) {
  const number = term.id.match(/^GO:?(\d{7})$/)?.[1];
  const known = `${present([term.id, term.aspect || null]).join(", ")}. Known for ${counted(term.genes, "gene")}.`;
  return note(
    separated(present([known, "ap" in term && termAccuracy(term), number && outside("AmiGO", AMIGO, number)]), " "),
  );
}

function termAccuracy({ ap, chance }) {
  if (ap === null) return "No test gene has it, so its accuracy is unknown.";
  const right = `In the test, its lists were ${percent(ap)} right (average precision)`;
  const text = `${right}; guessing gives ${percent(chance)}.`;
  return ap > chance ? text : html("mark", {}, text);
}
