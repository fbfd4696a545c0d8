"""The human evidence of the disease benchmarks, with HPO of 2020 and of 2025, read once and kept in a folder."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from genelore.config.model import parse_config, read_settings
from genelore.features.evidence import Evidence
from genelore.inputs.disease import DiseaseInputs, read_disease_inputs
from genelore.inputs.genome import Genome
from genelore.inputs.genome_files import read_genome
from genelore.pipeline_files import PIPELINE
from genelore.studies.direct import fetch_files

CONFIG = PIPELINE / "benchmarks" / "config.yaml"
WITHOUT_MOUSE, WITH_MOUSE = "benchmark", "with mouse"


def half_of(name: str) -> str:
    """Settings were chosen on the genes and diseases of the development half."""
    return "test" if hashlib.sha256(name.encode()).digest()[0] % 2 else "development"


@dataclass
class Releases:
    folder: Path

    @cached_property
    def genomes(self) -> dict[str, Genome]:
        """By the name of their evidence."""
        genome = Genome.load(self._read / "genome")
        blocks = {name: block for name, block in genome.evidence.blocks.items() if name != "mouse"}
        without = replace(genome, evidence=Evidence.of(genome.evidence.genes, blocks))
        return {WITHOUT_MOUSE: without, WITH_MOUSE: genome}

    @cached_property
    def inputs(self) -> DiseaseInputs:
        """2020 is under `known` and `phenotypes`, and 2025 under `later_associations` and `later_phenotypes`."""
        return DiseaseInputs.load(self._read / "links")

    @cached_property
    def _read(self) -> Path:
        if not (self.folder / "links").exists():
            settings = read_settings(CONFIG)["disease"]["later_cardiomyopathy"]
            settings["features"] |= {"mouse": {"knockouts": "source:mgi-2026-05"}}
            study = parse_config({"disease": {"study": settings}}, CONFIG).disease["study"]
            files = fetch_files(study)
            genome = read_genome(study, files)
            genome.save(self.folder / "genome")
            read_disease_inputs(study, files, genome).save(self.folder / "links")
        return self.folder
