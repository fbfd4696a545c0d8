// What ranked genes and patients' genes share: their reasons, their diseases and the user's own columns.

const REASON_KINDS = {
  numbers: "Measurements",
  terms: "GO terms",
  domains: "Domains",
  partners: "Partners",
  sources: "By source",
};
const OWN_COLUMN = /^input_/;

const withoutGain = (reason) => reason.replace(/ \+[\d.]+$/, "");
const withoutDetail = (reason) => reason.replace(/ \([^()]*\)$/, "");
const gainAfter = (reason) =>
  html("small", { title: "What it adds to the score" }, reason.slice(withoutGain(reason).length));
const twoDecimals = (score) => (isMissing(score) ? null : score.toFixed(2).replace(/^-(?=0\.00)/, ""));

const scoreColumn = (key = "score", title = "Score") => ({
  key,
  title,
  value: (row) => row[key],
  cell: (row) => twoDecimals(row[key]),
});
const REASON_COLUMN = {
  key: "reasons",
  title: "Why",
  value: (row) => row.reasons || null,
  cell: (row) => listed(row.reasons).slice(0, 3).map(withoutDetail).join("; "),
  long: true,
};

function geneOrName(directory, name) {
  return directory.byId.has(name) ? geneLink(directory.byId.get(name)) : name;
}

function reasonFacts(directory, details) {
  return Object.entries(REASON_KINDS).map(([key, title]) => {
    const nameOf = (reason) => (key === "partners" ? geneOrName(directory, withoutGain(reason)) : withoutGain(reason));
    const items = listed(details[key]).map((reason) => [nameOf(reason), gainAfter(reason)]);
    return [title, ...(key === "partners" || key === "sources" ? [separated(items)] : items)];
  });
}

const geneLinks = (directory, names) => separated(listed(names).map((name) => geneOrName(directory, name)));

function diseaseName(text) {
  const [, before, number, after] = text.match(/^(.*)OMIM:(\d{6})(.*)$/s) ?? [];
  return number ? [before, outside(`OMIM:${number}`, "https://omim.org/entry/", number), after] : text;
}

const diseaseNames = (text) => listed(text).map(diseaseName);

function databaseLinks({ symbol, entrez_id: entrez }) {
  const ncbi = entrez ? outside("NCBI Gene", NCBI_GENE, entrez) : outside("NCBI Gene", `${NCBI_GENE}?term=`, symbol);
  return [ncbi, outside("OMIM", "https://omim.org/search?search=", symbol)];
}

// The user's columns of a `table`. The first two are shown. All are downloaded, and on the card.
function ownColumns(table, fieldsOf = (row) => row) {
  return ownKeys(table).map((key, at) => {
    const textOf = (row) => fieldsOf(row)?.[key] || null;
    const isNumeric = table[key].every((text) => !text || text === "NA" || PLAIN_NUMBER.test(text));
    const numberOf = (row) => (PLAIN_NUMBER.test(textOf(row)) ? Number(textOf(row)) : null);
    const saved = (row) => ({ [key]: textOf(row) });
    return {
      key,
      title: ownTitle(key),
      value: isNumeric ? numberOf : textOf,
      cell: textOf,
      saved,
      long: true,
      onlySaved: at >= 2,
    };
  });
}

const ownKeys = (fields) => Object.keys(fields).filter((key) => OWN_COLUMN.test(key));
const ownTitle = (key) => key.replace(OWN_COLUMN, "");
const ownFacts = (fields = {}) => ownKeys(fields).map((key) => [`Your “${ownTitle(key)}”`, fields[key]]);
