"""The columns of a file that says what the genes are: annotations, a gene table or an id map.

The study's genes are yet to be known here, so the evidence is the names that the other files use.
"""

from collections.abc import Collection

import pandas as pd

from genelore.errors import InputError
from genelore.formats.column_samples import ColumnSample, matched, sample_columns
from genelore.formats.gene_columns import NO_GENE_COLUMN, given_columns, several_readings
from genelore.formats.namespaces import LIST_MARK, NAMESPACES
from genelore.formats.readings import SURE_SHARE
from genelore.formats.tables import Column, GeneColumns, Table
from genelore.genes.names import ID, OR, PRODUCT, SYMBOL, identifiers

LEAST_SHARE = 0.05


def naming_columns(table: Table, others: Collection[Column] = (), is_id_map: bool = False) -> GeneColumns:
    """The columns that name each row's gene, the one that is to be its key first."""
    given = given_columns(table, table.clues.gene_column, "gene_column") if table.clues.gene_column else {}
    if known := table.columns_of(table.layout.genes):
        return _given_first(given, known)
    if given and not is_id_map:
        return given
    samples = sample_columns(table, others)
    samples = [each for each in samples if not each.numbers_the_rows or each.states_its_numbers] or samples
    if len(samples) > 1 and not all(sample.stated for sample in samples):
        samples = _confirmed(matched(samples, table.clues.genes()), is_id_map)
    elif {NAMESPACES[each.namespace].kind for each in samples} == {PRODUCT, SYMBOL} and not is_id_map:
        samples = matched(samples, table.clues.genes())
    if not samples:
        raise InputError(NO_GENE_COLUMN, table.path)
    samples.sort(key=lambda sample: _claim_to_be_key(sample, is_id_map))
    key, *rest = samples
    if not given and not is_id_map and not key.stated:
        _check_one_reading(table, key, rest)
    rest = [sample for sample in rest if sample.stated or is_id_map or _are_one_gene(key, sample)]
    columns = {key.column: _namespace(key, table, "id")}
    columns |= {sample.column: _namespace(sample, table, "product") for sample in rest}
    return _given_first(given, columns)


def _given_first(given: GeneColumns, found: GeneColumns) -> GeneColumns:
    return given | {column: namespace for column, namespace in found.items() if column not in given}


def named_genes(table: Table, columns: GeneColumns) -> tuple[pd.Series, pd.DataFrame]:
    """Each row's key, which is its first name in `columns`, or ""; and the identifiers of all the keys."""
    table.note("gene", columns)
    names = [(_split_lists(cells, kind), kind) for cells, kind in table.names(columns)]
    keys = names[0][0]
    for cells, kind in names[1:]:
        if kind <= SYMBOL and (keys == "").any():
            keys = keys.mask(keys == "", cells)
    keys = keys.str.replace(f"{OR}.*", "", regex=True)
    return keys, identifiers(keys.mask(keys == ""), names)


def _split_lists(cells: pd.Series, kind: int) -> pd.Series:
    """A gene may have many products and ids. But a symbol may hold a comma (ARG5,6), and sp|P1|ONE is one id."""
    if kind > ID or not cells.str.contains("[|;,]").any():
        return cells
    is_one_name = cells.str.contains(r"^[a-z]{2,3}\||[0-9],[0-9]{1,2}$")
    return cells.where(is_one_name, cells.str.replace(LIST_MARK, OR, regex=True))


def _confirmed(samples: list[ColumnSample], is_id_map: bool) -> list[ColumnSample]:
    """Columns named as names, and those that hold the other files' names. Failing both, any of words."""
    most = max(sample.distinct_values for sample in samples)
    words = [sample for sample in samples if not sample.is_numbers]
    used = [each for each in words if each.distinct_genes >= max(LEAST_SHARE * most, 1)]
    used += [
        each
        for each in samples
        if each.is_numbers and each.distinct_genes >= LEAST_SHARE * most and _are_ids(each, samples, used)
    ]
    chosen = [sample for sample in samples if sample in used or sample.stated]
    if is_id_map and len(words) <= 2 and len(chosen) < 2:
        return samples if len(samples) == 2 else list(dict.fromkeys(chosen + words))
    if is_id_map:
        # Names that no file uses may link this map to another. Coarser ones could be chromosomes or families.
        finest = [each for each in words if each.distinct_values >= SURE_SHARE * most]
        return list(dict.fromkeys(chosen + finest))
    return chosen or [each for each in words or samples if each.distinct_values >= LEAST_SHARE * most]


def _are_ids(numbers: ColumnSample, samples: list[ColumnSample], used: list[ColumnSample]) -> bool:
    """Lengths and scores match Entrez ids by chance, but they do not go one to one with the row's other ids."""
    if any(numbers.agrees_with(sample) for sample in used):
        return True
    others = [sample for sample in samples if sample is not numbers and not sample.is_numbers]
    is_varied = all(2 * numbers.distinct_values >= each.distinct_values for each in used)
    if (
        not is_varied
        or numbers.share_matched < SURE_SHARE
        or any(_name_the_same_genes(numbers, sample) for sample in used)
    ):
        return False
    return not others or any(numbers.determines(each) or len(samples) == 2 for each in others)


def _name_the_same_genes(one: ColumnSample, other: ColumnSample) -> bool:
    """Whether two columns draw on the same genes, if on different rows."""
    shared = set(one.genes) & set(other.genes) - {None}
    return len(shared) >= max(LEAST_SHARE * min(one.distinct_genes, other.distinct_genes), 1)


def _are_one_gene(key: ColumnSample, other: ColumnSample) -> bool:
    if key.agrees_with(other):
        return True
    return other.distinct_genes > 0 and other.determines(key) and not _name_the_same_genes(key, other)


def _claim_to_be_key(sample: ColumnSample, is_id_map: bool) -> tuple[int, int]:
    """A gene's id comes first. Paralogs may share a symbol, so one counts only if other files go by it."""
    kind = NAMESPACES[sample.stated].kind if sample.stated else None
    is_used = sample.distinct_genes > 0 or is_id_map
    if kind == ID and (not sample.is_numbers or sample.states_its_numbers or is_used):
        return 0, sample.is_numbers
    if kind == SYMBOL and is_used:
        return 1, 0
    if kind in (None, PRODUCT):
        return 2 if is_used else 3, sample.distinct_values
    return 4 + (kind or 0), 0


def _check_one_reading(table: Table, key: ColumnSample, rest: list[ColumnSample]) -> None:
    unnamed = [sample for sample in rest if not sample.stated and not _are_one_gene(key, sample)]
    if unnamed:
        raise several_readings(table, [key, *unnamed])


def _namespace(sample: ColumnSample, table: Table, usual: str) -> str:
    if table.clues.ids and sample.is_numbers and not sample.states_its_numbers:
        return table.clues.ids
    return sample.stated or usual
