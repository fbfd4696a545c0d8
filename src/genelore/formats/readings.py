"""Weighing the evidence that columns hold genes.

A *reading* is a group of columns that name the same gene on each row, its best column first.
"""

from genelore.formats.column_samples import ColumnSample
from genelore.formats.namespaces import NAMESPACES
from genelore.genes.names import SYMBOL

Reading = list[ColumnSample]
SURE_SHARE = 0.9


def likeliest_readings(samples: list[ColumnSample], wanted: int) -> list[Reading]:
    """The likeliest readings: words that are genes; or else numbers that are; or else whatever looks like ids."""
    words = [sample for sample in samples if not sample.is_numbers or sample.states_its_numbers]
    numbers = [sample for sample in samples if sample not in words]
    most_names = max((sample.distinct_values for sample in words), default=0)
    # A stray gene among categories, such as AR among modes of inheritance, is no evidence.
    genes = [
        each for each in words if each.distinct_genes >= max(0.05 * most_names, 1) or _is_hub(each, wanted)
    ]
    readings = _likeliest(_grouped(genes, numbers), wanted)
    if len(readings) < wanted:
        taken = [sample for reading in readings for sample in reading]
        words, numbers = ([each for each in part if each not in taken] for part in (words, numbers))
        readings += _without_gene_names(words, numbers, wanted - len(readings))
    return readings


def _is_hub(sample: ColumnSample, wanted: int) -> bool:
    """One bait with all its partners. Not so Cytoscape's relation pp, which is only an alias of a gene."""
    return wanted > 1 and sample.share_matched >= SURE_SHARE and bool((sample.ranks <= SYMBOL).any())


def _without_gene_names(words: Reading, numbers: Reading, wanted: int) -> list[Reading]:
    """Numbers that are surely Entrez ids; or else, with no evidence either way, what looks like ids."""
    # Row numbers are Entrez ids by chance. They stand for genes only if nothing else could.
    ids = [sample for sample in numbers if not sample.numbers_the_rows or sample.stated == "id"]
    likely = _likeliest_numbers(ids, wanted)
    is_sure = all(best.share_matched >= SURE_SHARE and _is_varied(best, words) for best, *_ in likely)
    if is_sure and len(likely) >= wanted:
        return likely
    stated = [each for each in words + ids if each.stated and NAMESPACES[each.stated].kind <= SYMBOL]
    if stated and wanted == 1:
        return [stated]
    if len(words) >= wanted:
        named = [sample for sample in words if sample.is_vague and wanted == 1]
        partly_matched_row_names = [reading for reading in likely if reading[0].is_vague]
        return _likeliest(_each_alone(named or words), wanted) + partly_matched_row_names
    if wanted == 1:
        row_names = [sample for sample in ids if sample.is_vague]
        numbered_genes = [
            each for each in numbers if each.numbers_the_rows and each.share_matched >= SURE_SHARE
        ]
        return _each_alone(row_names or numbered_genes) or likely or _likeliest(_each_alone(numbers), 1)
    lacking = wanted - len(words)
    if len(likely) < lacking:
        likely = _likeliest(_each_alone(ids if len(ids) >= wanted else numbers), lacking)
    return _each_alone(words) + likely


def _each_alone(samples: list[ColumnSample]) -> list[Reading]:
    return [[sample] for sample in samples]


def _is_varied(sample: ColumnSample, words: Reading) -> bool:
    """Small counts are all Entrez ids too, but they are fewer than the names beside them."""
    return bool(sample.stated) or all(2 * sample.distinct_values >= each.distinct_values for each in words)


def _grouped(genes: Reading, numbers: Reading) -> list[Reading]:
    """Bare numbers never start a reading here, but they join one that they agree with."""
    readings: list[Reading] = []
    for sample in [*sorted(genes, key=_weight_of_evidence, reverse=True), *numbers]:
        agreeing = (reading for reading in readings if any(map(sample.agrees_with, reading)))
        if reading := next(agreeing, None):
            reading.append(sample)
        elif sample not in numbers:
            readings.append([sample])
    return readings


def _weight_of_evidence(sample: ColumnSample) -> int:
    return sample.distinct_genes or sample.distinct_values


def _likeliest(readings: list[Reading], wanted: int) -> list[Reading]:
    """The `wanted` that name the most genes, and any that name half as many as those."""
    readings = sorted(readings, key=lambda reading: _weight_of_evidence(reading[0]), reverse=True)
    least = min((_weight_of_evidence(reading[0]) for reading in readings[:wanted]), default=0)
    return [reading for reading in readings if 2 * _weight_of_evidence(reading[0]) >= least]


def _likeliest_numbers(numbers: Reading, wanted: int) -> list[Reading]:
    """Counts and scores match many Entrez ids by chance, but true ids match nearly all."""
    numbers = [sample for sample in numbers if sample.distinct_genes]
    if wanted == 1:
        numbers = [sample for sample in numbers if sample.stated] or numbers
        most = max((sample.distinct_values for sample in numbers), default=0)
        numbers = [sample for sample in numbers if 2 * sample.distinct_values >= most]
    shares = sorted((sample.share_matched for sample in numbers), reverse=True)[:wanted]
    numbers = [sample for sample in numbers if sample.share_matched >= SURE_SHARE * shares[-1]]
    return _likeliest(_grouped(numbers, []), wanted)
