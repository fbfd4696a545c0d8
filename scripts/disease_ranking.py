"""Write a study's ranking, with its candidates, and the account of its inputs."""

import pandas as pd

from genelore.runs.jobs import logged
from genelore.storage import write_table
from genelore.studies.disease.candidates import candidate_genes
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.genome import Genome
from genelore.studies.disease.links import Links
from genelore.studies.disease.ranking import known_partners, other_diseases, ranking_table, with_candidates
from genelore.studies.inputs import inputs_table, load_parsed

with logged(snakemake.log[0]):
    files, params, output = dict(snakemake.input.items()), snakemake.params, snakemake.output
    genome, data = Genome(files["genome"]), DiseaseData.load(files["data"])
    ranking = ranking_table(genome.genes(), data, files["held_out"], files["unlabeled"])
    if "other_diseases" in files:
        links, _ = load_parsed(Links, files["other_diseases"])
        diseases = other_diseases(links.table, pd.read_parquet(files["links"]))
        ranking["other_diseases"] = ranking["gene"].map(diseases).fillna("")
    candidates, ledgers = candidate_genes(params.candidates, params.is_locus, params.build, genome, files)
    ranking, shortlist = with_candidates(ranking, candidates)
    write_table(ranking, output.ranking)
    write_table(shortlist, output.candidates)
    write_table(known_partners(genome.evidence(), data.known), output.partners)
    write_table(pd.concat([pd.read_parquet(files["inputs"]), inputs_table(ledgers)]), output.inputs)
