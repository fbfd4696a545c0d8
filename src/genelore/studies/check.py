"""Every step of a config's studies that comes before training, in this process."""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import TypeVar

from genelore.config.common import folder_name
from genelore.config.disease import DiseaseStudy
from genelore.config.excerpts import FUNCTION_INPUT_KEYS, GENOME_KEYS, excerpt
from genelore.config.features import Feature, has_network
from genelore.config.function import FunctionStudy
from genelore.config.model import Config
from genelore.disease.matching import DiseaseProfiles
from genelore.disease.registry import METHODS as DISEASE_METHODS
from genelore.formats.sequences import holds_sequences
from genelore.function.registry import METHODS as FUNCTION_METHODS
from genelore.inputs.candidates import read_candidates
from genelore.inputs.clues import Files
from genelore.inputs.disease import DiseaseInputs, read_disease_inputs
from genelore.inputs.function import read_function_inputs
from genelore.inputs.genome import Genome
from genelore.inputs.genome_files import read_genome
from genelore.inputs.ledgers import Ledgers
from genelore.inputs.patients import read_cohort
from genelore.inputs.proteome import read_proteome
from genelore.studies.direct import fetch_files
from genelore.studies.disease.data import CANDIDATES, DiseaseData
from genelore.studies.disease.known_genes import list_sets, select_known_genes
from genelore.studies.disease.patients import describe_cases
from genelore.studies.function.data import FunctionData
from genelore.studies.function.selection import select_terms
from genelore.studies.reference.building import read_reference

Study = TypeVar("Study", FunctionStudy, DiseaseStudy)


def check_studies(config: Config) -> Iterator[tuple[str, Ledgers]]:
    """Each study as `task/name`, with a ledger for each of its inputs. A method past its size limit is refused."""
    yield from _check_function_studies(config)
    yield from _check_disease_studies(config)


def _check_function_studies(config: Config) -> Iterator[tuple[str, Ledgers]]:
    last_read = None
    for name, study in config.function.items():
        from_reference = _check_reference(study) if study.reference else {}
        if study.is_proteome:
            yield f"function/{name}", from_reference
            continue
        if (settings := excerpt(study, FUNCTION_INPUT_KEYS)) != last_read:
            files = fetch_files(study)
            inputs, last_read = read_function_inputs(_without_embedding(study, files), files), settings
        data, ledgers = select_terms(study, inputs, config.seed)
        _check_function_sizes(study, data)
        yield f"function/{name}", from_reference | ledgers


def _check_reference(study: FunctionStudy) -> Ledgers:
    files = fetch_files(study)
    proteome = read_proteome(study, files)
    reference = read_reference(study, files, None if study.is_proteome else proteome.taxon.species.id)
    return proteome.ledgers | reference.ledgers


def _check_disease_studies(config: Config) -> Iterator[tuple[str, Ledgers]]:
    last_read = None
    for name, study in config.disease.items():
        files, study_folder = fetch_files(study), folder_name(name)
        if (settings := excerpt(study, GENOME_KEYS)) != last_read:
            genome, last_read = read_genome(_without_embedding(study, files), files), settings
        inputs = read_disease_inputs(study, files, genome)
        if study.has_patients:
            yield f"disease/{study_folder}", _check_patients(study, name, files, genome, inputs)
            continue
        _, candidate_ledgers = read_candidates(study, files, genome)
        folders = [study_folder]
        if study.known.is_many:
            folders = list(list_sets(study, study_folder, inputs)["folder"].dropna())
        for folder in folders:
            data, _, ledgers = select_known_genes(study, study_folder, folder, genome, inputs, config.seed)
            _check_disease_sizes(study, data)
            yield f"disease/{folder}", ledgers | candidate_ledgers


def _check_patients(
    study: DiseaseStudy, name: str, files: Files, genome: Genome, inputs: DiseaseInputs
) -> Ledgers:
    phenotypes = inputs.ontologies["phenotypes"]
    cohort = read_cohort(study, name, files, genome, phenotypes)
    profiles = DiseaseProfiles.of(inputs.links["known"], genome.genes["gene"], phenotypes)
    return genome.ledgers | inputs.ledgers | describe_cases(cohort, profiles, phenotypes)[1]


def _without_embedding(study: Study, files: Files) -> Study:
    """Embedding takes minutes, so such proteins are checked as plain sequences."""
    features = dict(study.features)
    for name, feature in study.features.items():
        if feature.embeddings and holds_sequences(files[feature.embeddings]):
            features[name] = Feature(sequences=feature.embeddings)
    return study.model_copy(update={"features": features})


def _check_function_sizes(study: FunctionStudy, data: FunctionData) -> None:
    for method in study.methods:
        traits = FUNCTION_METHODS[method.method]
        if traits.size_limited:
            genes = max(len(data.training_rows(int(fold))) for fold in study.folds_of(method))
            traits.learner_class()(**method.options).check_size(genes)


def _check_disease_sizes(study: DiseaseStudy, data: DiseaseData) -> None:
    for method in study.methods:
        traits = DISEASE_METHODS[method.method]
        if traits.draw_limit:
            draw = next(data.trainings(CANDIDATES, balanced=True))
            resolve_name(traits.draw_limit)(len(draw.rows))
        if traits.network_limit and has_network(study.features):
            resolve_name(traits.network_limit)(len(data.labels))
