"""What each of a study's files is read with: the study's genes, and the config's `read_as`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

import pandas as pd

from genelore.config.features import Feature
from genelore.config.read_as import ReadAs, is_file_named
from genelore.features.reading import read_gene_names
from genelore.formats.clues import Clues
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import ID, among, split_spellings

Files = Mapping[str, str]


@dataclass(frozen=True)
class StudyFiles:
    files: Files
    read_as: Mapping[str, ReadAs] = field(default_factory=dict)
    genes: Callable[[], GeneMapper] = GeneMapper

    def path(self, file: str | None) -> str:
        return self.files[str(file)]

    def clues(self, file: str | None) -> Clues:
        names = [name for name in self.read_as if is_file_named(self.path(file), name)]
        settings = self.read_as[max(names, key=len)].model_dump() if names else {}
        return Clues(self.genes, **settings)

    def knowing(self, mapper: GeneMapper) -> "StudyFiles":
        return replace(self, genes=lambda: mapper)

    def knowing_features(self, features: Mapping[str, Feature]) -> "StudyFiles":
        """For the files that say what the genes are: each id in the features stands for a gene."""

        @cache
        def genes() -> GeneMapper:
            found = [
                read_gene_names(each.kind, self.path(each.file), self.clues(each.file))
                for each in features.values()
            ]
            names = split_spellings(pd.Series([name for names in found for name in names], dtype="str"))
            # A symbol beside an id may be a mere label.
            ids = names["identifier"][~names.index.duplicated() | (names["kind"] <= ID)]
            return GeneMapper.of(pd.DataFrame({"gene": ids.str.upper(), "identifier": ids, "kind": ID}))

        return replace(self, genes=genes)

    def knowing_also(self, mapper: GeneMapper) -> "StudyFiles":
        @cache
        def genes() -> GeneMapper:
            others = self.genes().names
            others = others[~among(others["identifier"], mapper.names["identifier"])]
            return GeneMapper(pd.concat([mapper.names, others], ignore_index=True))

        return replace(self, genes=genes)
