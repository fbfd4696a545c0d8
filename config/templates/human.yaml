# Human disease genes, from the makers' current releases.
# Next: `genelore check`, then `genelore run`. A file is a path (from this folder) or a URL.
disease:
  cardiomyopathy:
    known:
      # Put your phenotype here, or replace both lines with `list: my_genes.txt`.
      phenotype: HP:0001638
      associations: https://purl.obolibrary.org/obo/hp/hpoa/genes_to_phenotype.txt
    other_diseases: https://purl.obolibrary.org/obo/hp/hpoa/genes_to_phenotype.txt
    phenotypes: https://purl.obolibrary.org/obo/hp.obo
    genes: https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt
    ontology: https://purl.obolibrary.org/obo/go/go-basic.obo
    annotations: https://ftp.ebi.ac.uk/pub/databases/GO/goa/HUMAN/goa_human.gaf.gz
    features:
      pfam:
        domains: https://ftp.ebi.ac.uk/pub/databases/Pfam/releases/Pfam37.0/proteomes/9606.tsv.gz
      ppi:
        network: https://downloads.thebiogrid.org/Download/BioGRID/Latest-Release/BIOGRID-MV-Physical-LATEST.tab3.zip
      gnomad: {table: "source:gnomad-2.1"}
      gtex: {table: "source:gtex-v7"}
      mouse: {knockouts: https://www.informatics.jax.org/downloads/reports/HMD_HumanPhenotype.rpt}
    # For one patient, replace `known` and its lines with the patient's terms, or a phenopacket:
    # patient: [HP:0001166, HP:0001083, HP:0002616]
    # To rank an exome's genes, or a locus, among themselves:
    # candidates: my_candidates.txt
    # candidates: chr14:23000000-25000000
    # genome_build: GRCh38
    # coordinates: https://ftp.ncbi.nlm.nih.gov/refseq/MANE/MANE_human/release_1.4/MANE.GRCh38.v1.4.summary.txt.gz
