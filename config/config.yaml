# The example. A config of your own replaces it: `genelore init` writes one to start from.
seed: 0

function:
  yeast:
    ontology: source:go-2022-05-16
    annotations: source:sgd-gaf-2022
    aspects: [process]
    min_genes: 300
    features:
      expression: {table: "source:gasch-2000"}
      proteins: {sequences: "source:yeast-genbank-2017"}
    evaluation: {folds: 3}
    methods: [node_interaction]
