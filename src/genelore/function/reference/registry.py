"""The methods of a study without annotations."""

from genelore.traits import Traits

METHODS = {
    "ensemble": Traits(
        "genelore.function.reference.model:ReferenceModel",
        "a stack of homologs' votes, the terms' frequencies in related species, and networks on the sequence",
    ),
    "homolog_vote": Traits(
        "genelore.function.reference.votes:Voters",
        "a vote of the same homologs, each by the strength of its hit (with DIAMOND, its bit score)",
        baseline=True,
    ),
    "clade_frequency": Traits(
        "genelore.function.reference.votes:Voters",
        "each term's frequency in the most closely related species, the same for every protein",
        baseline=True,
    ),
}
