"""What a domain has in common with others. It links genes that share no domain, as two kinds of peptidase do."""

import re

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.features.evidence import Block

NO_CLAN = "No_clan"


def family_block(domains: Block, described: pd.DataFrame) -> Block:
    """Marks the clan, the type and the words in the name of each domain of a gene.

    `described` has Pfam's `domain name type clan`. A domain outside all clans is a clan of its own.
    """
    described = described.drop_duplicates("domain").set_index("domain").reindex(domains.columns).fillna("")
    traits = [
        [
            clan if clan not in ("", NO_CLAN) else domain,
            f"type {kind}",
            *re.findall("[a-z]{2,}", name.lower()),
        ]
        for domain, name, kind, clan in described[["name", "type", "clan"]].itertuples()
    ]
    listed = pd.Series(traits).explode()
    columns, names = pd.factorize(listed, sort=True)
    cells = listed.index.to_numpy(np.int32), columns.astype(np.int32)
    traits_of_domain = sparse.csr_array((np.ones(len(listed), np.float32), cells), (len(traits), len(names)))
    return Block(
        "families", (domains.values @ traits_of_domain).sign(), names.to_numpy(object), domains.present
    )
