"""Terms for proteins from other species' annotations: homologs, lineage and the ensemble's network and stack."""
