"""A tiny made-up tree of life on disk: a taxonomy, GO's constraints, a reference and a proteome."""

import numpy as np

# taxon: parent, rank, name
TAXA = {
    1: (1, "no rank", "root"),
    2: (1, "superkingdom", "Bacteria"),
    2157: (1, "superkingdom", "Archaea"),
    2759: (1, "superkingdom", "Eukaryota"),
    11: (2, "species", "Bacillus primus"),
    12: (2, "species", "Bacillus secundus"),
    13: (2, "species", "Bacillus novus"),
    130: (13, "strain", "Bacillus novus K1"),
    21: (2759, "species", "Fungus primus"),
    22: (2759, "species", "Fungus secundus"),
    23: (2759, "species", "Fungus novus"),
    31: (2157, "species", "Archaeum novum"),
}
FUNCTIONS = [f"GO:10000{number:02}" for number in range(6)]
ORGANELLE, NUCLEUS, NUCLEOLUS, NUCLEOID = (f"GO:200000{number}" for number in range(4))
FUNCTION_ROOT, COMPONENT_ROOT = "GO:0003674", "GO:0005575"
PARENTS = {
    **dict.fromkeys(FUNCTIONS, FUNCTION_ROOT),
    **{ORGANELLE: COMPONENT_ROOT, NUCLEUS: ORGANELLE, NUCLEOLUS: NUCLEUS, NUCLEOID: COMPONENT_ROOT},
}
FAMILIES = 60
RESIDUES = np.array(list("ACDEFGHIKLMNPQRSTVWY"))
STUDY = {
    "taxon": 130,
    "taxonomy": "nodes.dmp",
    "taxon_constraints": {"only_in": "only.tsv", "never_in": "never.tsv", "groupings": "groupings.obo"},
    "ontology": "go.obo",
    "reference": {"sequences": "others.fasta", "annotations": "others.tsv", "search": "words"},
    "features": {"proteins": {"sequences": "mine.fasta"}},
}


def protein(family, species):
    """Families descend through the domain to the species."""
    residues = np.random.default_rng(family).choice(RESIDUES, 200)
    for step, share in ((TAXA[species][0], 0.12), (species, 0.05)):
        rng = np.random.default_rng([family, step])
        residues = np.where(rng.random(200) < share, rng.choice(RESIDUES, 200), residues)
    return "".join(residues)


def terms_of(family, species):

    return [FUNCTIONS[family % 6], NUCLEOLUS if TAXA[species][0] == 2759 else NUCLEOID]


def fasta(species, with_taxon=True):
    headers = (f">S{species}F{family}" + f" OX={species}" * with_taxon for family in range(FAMILIES))
    return "".join(f"{header}\n{protein(family, species)}\n" for family, header in enumerate(headers))


def table(species):
    return "".join(
        f"S{species}F{family}\t{term}\n" for family in range(FAMILIES) for term in terms_of(family, species)
    )


def gaf(species):
    """Every species has the same symbols."""
    ending = f"REF:1\tIDA\t\tF\t\t\tprotein\ttaxon:{species}\t20200101\tDB\n"
    pairs = (line.split() for line in table(species).splitlines())
    return "".join(f"DB\t{gene}\t{gene[3:]}\t\t{term}\t{ending}" for gene, term in pairs)


def write_tree_of_life(folder, species=(11, 12, 21, 22)):
    """The proteome is of species 13, with one protein that is like no other."""
    folder.mkdir(parents=True, exist_ok=True)
    stanzas = [
        f"[Term]\nid: {term}\nname: term {term[3:]}\n"
        f"namespace: {'molecular_function' if term in [*FUNCTIONS, FUNCTION_ROOT] else 'cellular_component'}\n"
        + (f"is_a: {PARENTS[term]}\n" if term in PARENTS else "")
        for term in [FUNCTION_ROOT, COMPONENT_ROOT, *PARENTS]
    ]
    header = "defined_class\tdefined_class_label\ttaxon\ttaxon_label\n"
    files = {
        "go.obo": "format-version: 1.2\n\n" + "\n".join(stanzas),
        "nodes.dmp": "".join(f"{id}\t|\t{parent}\t|\t{rank}\t|\n" for id, (parent, rank, _) in TAXA.items()),
        "names.dmp": "".join(
            f"{id}\t|\t{name}\t|\t\t|\tscientific name\t|\n" for id, (*_, name) in TAXA.items()
        ),
        "only.tsv": f"{header}{NUCLEUS}\tnucleus\tNCBITaxon:2759\tEukaryota\n",
        "never.tsv": f"{header}{FUNCTIONS[5]}\tfunction\tNCBITaxon:Union_0000004\tProkaryota\n",
        "groupings.obo": "[Term]\nid: NCBITaxon_Union:0000004\nunion_of: NCBITaxon:2\nunion_of: NCBITaxon:2157\n",
        "others.fasta": "".join(map(fasta, species)),
        "others.tsv": "gene\tterm\n" + "".join(map(table, species)),
        "mine.fasta": fasta(13, with_taxon=False) + f">=orphan\n{protein(999, 13)}\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder
