# Gene function in your own organism. Put your file names in, and keep the features that you have.
# Next: `genelore check`, then `genelore run`. A file is a path (from this folder) or a URL.
function:
  my_organism:
    ontology: https://purl.obolibrary.org/obo/go/go-basic.obo
    # A GAF, gene2go, InterProScan or eggNOG output, or a table of genes and their GO terms.
    annotations: annotations.gaf
    # Few organisms have enough experimental annotations. With `all`, computed ones count too,
    # and the accuracy then says how well those are reproduced.
    # evidence: all
    features:
      proteins: {sequences: proteome.fasta}
      # expression: {table: expression.tsv}       # a row per gene
      # interactions: {network: edges.tsv}        # two genes per row, and perhaps a weight
      # pfam: {domains: domains.tsv}              # a gene and a family per row
      # esm: {embeddings: proteome.fasta}         # needs the `esm` extra
    # id_maps: [aliases.tsv]                      # where files name the genes differently
