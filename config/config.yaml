# The example. A config of your own replaces it: `genelore init` writes one to start from.
seed: 0

function:
  yeast: &yeast
    ontology: source:go-2022-05-16
    annotations: source:sgd-gaf-2022
    aspects: [process]
    min_genes: 10
    features:
      expression: {table: "source:gasch-2000"}
      proteins: {sequences: "source:yeast-genbank-2017"}
    evaluation: {folds: 3}
    methods: [ensemble]
  # The method of Feng et al. 2017, on the large terms that it was made for.
  yeast_paper:
    <<: *yeast
    min_genes: 300
    methods: [node_interaction, ensemble]

disease:
  cardiomyopathy:
    genes: source:hgnc-2026-06
    ontology: source:go-2019-01-29
    annotations: source:goa-human-2019-01-29
    features:
      pfam: {domains: "source:pfam-human-biomart"}
      ppi: {network: "source:biogrid-human"}
      gnomad: {table: "source:gnomad-2.1"}
      gtex: {table: "source:gtex-v7"}
    domain_names: source:interpro-names
    known: {associations: "source:hpo-genes-2025-01", phenotype: "HP:0001638"}
    phenotypes: source:hp-2025-01
    titles: source:hpo-diseases-2025-01
    methods: [ensemble, pudi]
