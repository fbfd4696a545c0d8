"""The known layouts of tables. Supporting another tool's export takes one entry; the first that fits is used."""

from genelore.formats.layouts import Layout, Skip

NUMBER = r"[-+]?[0-9.,]+([eE][-+]?[0-9]+)?"
INTEGER = "[0-9]+"

# In any table, the columns of these plain names have these roles. Earlier patterns win.
USUAL_ROLES = {
    "evidence": ("(go)?(term)?evidence(code|type)?s?", "eco(id|code)?"),
    "qualifier": ("qualifiers?|relation|negated|negation",),
    "disease": ("diseaseid(forlink|mondo)?|disease(mim|omim|number)",),
    "title": ("(disease|disorder)(name|title|label)?", "title|phenotypes?"),
    "phenotype": ("hpo(term)?ids?",),
    "frequency": ("frequency(raw)?",),
    "frequency_term": ("frequencyhpo",),
    "class": ("(disease|disorder)?class|(gene)?set(name)?|group|panel(name)?",),
    "weight": ("combinedscore", "(edge)?weight", "score", "confidence(score|value)?"),
    "description": ("(approved)?name", "description|annotation"),
    "gene_type": ("locustype", "locusgroup", "(gene)?(bio)?type|typeofgene"),
    "status": ("status",),
    "chromosome": ("(grch3[78])?chr(om(osome)?)?(name|scaffoldname)?|seq(name|id)s?",),
    "start": ("(chr|gene)?start(bp|position)?",),
    "end": ("(chr|gene)?(end|stop)(bp|position)?",),
}
# Why a link of this grade is not firm, as ClinGen, GenCC, G2P and PanelApp grade them.
USUAL_GRADES = {
    "refuted": "refuted",
    "disputed|contradict": "disputed",
    "no known|no reported": "having no known relationship",
    "animal model": "known from animal models only",
    r"^(limited|possible|supportive|red|amber)\b": "provisional",
}
FIRM_GRADES = r"^(definitive|strong|moderate|confirmed|probable|green|both [rd]d and if)\b"
# What counting tools and people add to a table of genes.
SUMMARY_ROWS = (
    "N_(unmapped|multimapping|noFeature|ambiguous)|(__)?(no_feature|ambiguous|too_low_aQual|not_aligned|"
    "alignment_not_unique)|(grand )?totals?|sum|mean|average|EWEIGHT|EORDER"
)
NCBI_COMMENTS = {
    "nondisease|QTL": "non-disease",
    "susceptibility": "susceptibility",
    "question": "provisional",
    "modifier": "modifier",
}
HGNC_NAMES = {
    **{"(approved)?symbol": "symbol", "hgncid": "hgnc", "entrezid|ncbigeneid": "entrez", "omimid": "omim"},
    **{"ensemblgeneid": "id", "uniprotids?": "product", "refseq(accession|ids)": "product"},
    **{"prev(ious)?symbols?": "previous", "aliassymbols?": "alias"},
}

ANNOTATIONS = (
    Layout(
        "gene2go",
        "annotations",
        signature="taxid geneid goid",
        genes={"geneid": "entrez"},
        roles={"term": "goid", "taxon": "taxid"},
    ),
    Layout(
        "QuickGO",
        "annotations",
        signature="geneproductid goterm",
        genes={"geneproductid": "product", "symbol": "symbol"},
        roles={"term": "goterm", "taxon": "taxonid"},
    ),
    Layout(
        "GAF, saved from a spreadsheet",
        "annotations",
        headless="- id symbol qualifier term - evidence - aspect - synonyms - taxon",
        cells={"term": "GO:[0-9]{7}", "evidence": "[A-Z]{2,3}", "aspect": "[PFC]"},
        genes={"id": "id", "symbol": "symbol", "synonyms": "alias"},
        roles={"term": "term", "taxon": "taxon"},
    ),
    Layout(
        "AmiGO",
        "annotations",
        headless="bioentity - qualifier term - - taxon evidence",
        cells={"term": "GO:[0-9]{7}", "taxon": "NCBITaxon:[0-9]+", "evidence": "[A-Z]{2,3}"},
        genes={"bioentity": "id"},
        roles={"term": "term", "taxon": "taxon"},
    ),
    Layout("PANNZER2", "annotations", "qpid goid", genes={"qpid": "product"}, roles={"term": "goid"}),
    Layout(
        "eggNOG-mapper 3",
        "annotations domains",
        signature="query seedortholog taxceiling",
        genes={"query": "product"},
        roles={"term": "gos", "domain": "pfams"},
        suffix="_[0-9]+_[0-9]+",  # where the domain lies
    ),
    Layout(
        "eggNOG-mapper",
        "annotations domains",
        signature="query(name)? seed(eggnog)?ortholog",
        headless="query seedortholog evalue score groups - - - - gos - - - - - - - - - - pfams",
        cells={"evalue": NUMBER, "score": NUMBER, "groups": r".*@[0-9]+\|.*"},
        genes={"query(name)?": "product"},
        roles={"term": "gos|goterms", "domain": "pfams"},
    ),
    Layout(
        "InterProScan",
        "annotations domains",
        headless="protein md5 length analysis signature name start stop - - - interpro interproname go",
        cells={"md5": "[0-9a-f]{32}", "length": INTEGER, "start": INTEGER, "stop": INTEGER},
        genes={"protein": "product"},
        roles={"term": "go"},
    ),
    Layout(
        "Phytozome",
        "annotations domains id_maps",
        signature="locusname transcriptname peptidename",
        genes={"locusname": "id", "transcriptname": "product", "peptidename": "product"},
        roles={"term": "go", "domain": "pfam"},
    ),
    Layout(
        "UniProt table",
        "annotations domains id_maps",
        signature="entry (entryname|reviewed|genenames|geneontologyids)",
        genes={
            **{"entry": "product", "entryname": "product", "from": "product", "genenames": "symbols"},
            **{"genenamesprimary": "symbol", "genenames(orderedlocus|orf|synonym)": "alias"},
        },
    ),
    Layout(
        "Pfam proteome",
        "domains",
        headless="protein start end - - family name type - - - - - clan",
        cells={"start": INTEGER, "end": INTEGER, "family": r"PF[0-9]{5}(\.[0-9]+)?"},
        genes={"protein": "product"},
        roles={"domain name": "name", "domain type": "type", "domain clan": "clan"},
    ),
    Layout(
        "MGI's phenotypes of human genes",
        "knockouts",
        headless="symbol entrez - marker phenotypes",
        cells={"entrez": INTEGER, "marker": "MGI:[0-9]+"},
        genes={"symbol": "symbol", "entrez": "entrez"},
    ),
)

NAMES = (
    Layout("HGNC", "genes id_maps", "hgncid (approved)?symbol (approved)?name|locusgroup", genes=HGNC_NAMES),
    Layout(
        "STRING aliases",
        "id_maps",
        signature="stringproteinid alias source",
        genes={"stringproteinid": "id"},
        roles={"alias": "alias", "alias_source": "source"},
    ),
    Layout(
        "STRING info",
        "genes id_maps",
        signature="stringproteinid preferredname",
        genes={"stringproteinid": "id", "preferredname": "symbol"},
    ),
    Layout(
        "UniProt id mapping",
        "id_maps",
        headless="accession source alias",
        cells={
            "accession": "[A-Z][0-9][A-Z0-9]{4,8}(-[0-9]+)?",
            "source": "[A-Za-z][-A-Za-z_]*(64|100|90|50)?",
        },
        genes={"accession": "product"},
        roles={"alias": "alias", "alias_source": "source"},
    ),
    Layout(
        "NCBI gene_info",
        "genes id_maps",
        signature="taxid geneid symbol locustag",
        genes={"symbol": "symbol", "geneid": "entrez", "locustag": "id", "synonyms": "alias"},
    ),
    Layout(
        "MANE",
        "coordinates genes id_maps",
        signature="ncbigeneid ensemblgene symbol manestatus",
        genes={
            **{"symbol": "symbol", "ncbigeneid": "entrez", "ensemblgene": "id", "hgncid": "hgnc"},
            **dict.fromkeys(("refseqnuc", "refseqprot", "ensemblnuc", "ensemblprot"), "product"),
        },
    ),
)

MEASUREMENTS = (
    Layout("featureCounts", "table", "chr start end strand length", not_data="chr|start|end|strand|length"),
    Layout("Salmon", "table", "length effectivelength tpm numreads", not_data="(effective)?length"),
    Layout("kallisto", "table", "length efflength estcounts", not_data="(eff)?length"),
    Layout("RSEM", "table", "length effectivelength expectedcount", not_data="(effective)?length"),
    Layout("Cluster's PCL or CDT", "table", "gweight", not_data="gweight|gorder"),
    Layout("StringTie", "table", "reference start end coverage", not_data="reference|start|end"),
    Layout(
        "table with positions",
        "table",
        signature=" ".join(USUAL_ROLES[role][0] for role in ("chromosome", "start", "end")),
        not_data="|".join(USUAL_ROLES[role][0] for role in ("chromosome", "start", "end")) + "|strand|width",
        skip=(Skip("rows of non-canonical transcripts", "canonical", "false|0|no"),),
    ),
    Layout(
        "gnomAD constraint",
        "table",
        signature="canonical",
        not_data="canonical",
        skip=(Skip("rows of non-canonical transcripts", "canonical", "false|0|no|NA|"),),
    ),
)

NETWORKS = (
    Layout(
        "BioGRID",
        "network",
        signature="officialsymbolinteractora officialsymbolinteractorb",
        genes={
            "officialsymbolinteractora": "symbol",
            "systematicnameinteractora": "id",
            "entrezgeneinteractora": "entrez",
        },
        partners={
            "officialsymbolinteractorb": "symbol",
            "systematicnameinteractorb": "id",
            "entrezgeneinteractorb": "entrez",
        },
        # Its scores are on each paper's own scale.
        roles={
            "taxon": "organism(id)?interactora",
            "partner_taxon": "organism(id)?interactorb",
            "weight": "",
        },
    ),
    Layout(
        "PSI-MI TAB",
        "network",
        signature="ids?interactora ids?interactorb taxidinteractora",
        genes={"ids?interactora": "product"},
        partners={"ids?interactorb": "product"},
        roles={"taxon": "taxidinteractora", "partner_taxon": "taxidinteractorb", "weight": ""},
        skip=(Skip("negative results", "negative", "true"),),
    ),
    Layout(
        "STRING links",
        "network",
        signature="protein1 protein2 combinedscore",
        genes={"protein1": "id"},
        partners={"protein2": "id"},
        full_weight=1000,
    ),
    Layout(
        "NetworkX edge list",
        "network",
        headless="first second key weight",
        cells={"key": r"\{'weight':", "weight": r".*\}"},
        genes={"first": "id"},
        partners={"second": "id"},
        roles={"weight": "weight"},
        suffix=r"\}",
    ),
    Layout(
        "similarity hits",
        "hits",
        signature="qseqid|query(id)? sseqid|subject(id)?|target evalue bit(score|s)",
        headless="query subject identity length - - - - - - evalue bitscore",
        cells={"identity": NUMBER, "length": INTEGER, "evalue": NUMBER, "bitscore": NUMBER},
        genes={"qseqid|query(id)?": "product"},
        partners={"sseqid|subject(id)?|target": "product"},
        roles={"e_value": "evalue", "weight": "bit(score|s)"},
    ),
)

ASSOCIATIONS = (
    Layout(
        "OMIM's mim2gene",
        "associations",
        signature="mimnumber mimentrytype.*",
        refusal="lists every gene that OMIM describes, with or without a disease. "
        "Use OMIM's morbidmap.txt or genemap2.txt, or NCBI's mim2gene_medgen.",
    ),
    Layout(
        "HPO's phenotype.hpoa",
        "associations",
        signature="databaseid hpoid",
        refusal="names diseases but no genes. Use HPO's genes_to_phenotype.txt.",
    ),
    Layout(
        "OMIM",
        "associations",
        signature="mimnumber phenotypes? genesymbols|genelocusandotherrelatedsymbols",
        genes={
            **{"approved(gene)?symbol": "symbol", "entrezgeneid": "entrez", "ensemblgeneid": "id"},
            **{"genesymbols|genelocusandotherrelatedsymbols": "symbols", "mimnumber": "omim"},
        },
        roles={"omim_phenotypes": "phenotypes?", "omim_entry": "mimnumber"},
    ),
    Layout(
        "mim2gene_medgen",
        "associations",
        signature="mimnumber geneid type comment",
        genes={"geneid": "entrez"},
        roles={"disease": "mimnumber", "grade": "comment"},
        skip=(Skip("entries of genes, not diseases", "type", "gene"),),
        flags=NCBI_COMMENTS,
    ),
    Layout(
        "HPO, until 2023",
        "associations",
        signature="entrezgeneid entrezgenesymbol additionalinfofromgdsource",
        genes={"entrezgenesymbol": "symbol", "entrezgeneid": "entrez"},
        roles={"grade": "additionalinfofromgdsource"},
        flags=NCBI_COMMENTS,
    ),
    Layout(
        "HPO",
        "associations",
        signature="ncbigeneid associationtype|hpoid diseaseid",
        genes={"genesymbol": "symbol", "ncbigeneid": "entrez"},
        roles={"grade": "associationtype"},
        flags={"polygenic": "susceptibility"},
    ),
    Layout(
        "Goh's disease classes",
        "associations",
        signature="name genes omimid class",
        genes={"genes": "symbols", "omimid": "omim"},
        roles={"title": "name"},
    ),
    Layout(
        "ClinGen gene validity",
        "associations",
        signature="genesymbol geneidhgnc classification",
        genes={"genesymbol": "symbol", "geneidhgnc": "hgnc"},
        roles={"grade": "classification", "class": "gcep"},
        skip=(Skip("rows of plus signs", "genesymbol", r"\++"),),
    ),
    Layout(
        "GenCC",
        "associations",
        signature="genecurie genesymbol classificationtitle",
        genes={"genesymbol": "symbol", "genecurie": "hgnc"},
        roles={"grade": "classificationtitle", "disease": "diseaseoriginalcurie"},
    ),
    Layout(
        "Gene2Phenotype",
        "associations",
        signature="genesymbol hgncid allelicrequirement confidence(category)?|dddcategory",
        genes={"genesymbol": "symbol", "hgncid": "hgnc"},
        roles={"grade": "confidence(category)?|dddcategory", "phenotype": "phenotypes"},
    ),
    Layout(
        "PanelApp",
        "associations",
        signature="entitytype genesymbol gelstatus",
        genes={"genesymbol": "symbol", "hgnc": "hgnc"},
        roles={"grade": "gelstatus", "class": "level4", "phenotype": "hpo"},
        flags={"^(?![3-9])": "provisional"},  # 3 and over is green.
    ),
    Layout(
        "GeneCards search",
        "associations",
        signature="genesymbol relevancescore",
        genes={"genesymbol": "symbol"},
        warning="a GeneCards search lists every gene whose page has the words, not only those that cause the disease",
    ),
)

LAYOUTS = (*ANNOTATIONS, *NAMES, *MEASUREMENTS, *NETWORKS, *ASSOCIATIONS)
