# Gene function in budding yeast, from the makers' current releases.
# Next: `genelore check`, then `genelore run`. A file is a path (from this folder) or a URL.
function:
  yeast:
    ontology: https://purl.obolibrary.org/obo/go/go-basic.obo
    annotations: https://ftp.ebi.ac.uk/pub/databases/GO/goa/YEAST/goa_yeast.gaf.gz
    features:
      # Your own table, with a row per gene and a column per condition:
      # expression: {table: expression.tsv}
      physical:
        network: https://stringdb-downloads.org/download/protein.physical.links.v12.0/4932.protein.physical.links.v12.0.txt.gz
      proteins:
        sequences: https://ftp.uniprot.org/pub/databases/uniprot/current_release/knowledgebase/reference_proteomes/Eukaryota/UP000002311/UP000002311_559292.fasta.gz
      pfam:
        domains: https://ftp.ebi.ac.uk/pub/databases/Pfam/releases/Pfam37.0/proteomes/559292.tsv.gz
    # aspects: [process]    # default: process, function and component
    # min_genes: 10         # predict the terms that at least this many genes have
