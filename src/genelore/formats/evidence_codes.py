"""GO's evidence codes."""

HIGH_THROUGHPUT = ("HTP", "HDA", "HMP", "HGI", "HEP")
# As in CAFA, what an author or a curator concludes from experiments counts as one.
EXPERIMENTAL = ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "TAS", "IC", *HIGH_THROUGHPUT)
COMPUTED = ("IBA", "IBD", "IKR", "IRD", "ISS", "ISO", "ISA", "ISM", "IGC", "RCA", "IEA")
ALL_CODES = (*EXPERIMENTAL, *COMPUTED, "NAS", "ND", "NR")
# The terms of the Evidence Ontology that stand for these codes. Any other is taken as computed.
ECO_CODES = {
    **{"ECO:0000269": "EXP", "ECO:0000314": "IDA", "ECO:0000353": "IPI", "ECO:0000315": "IMP"},
    **{"ECO:0000316": "IGI", "ECO:0000270": "IEP", "ECO:0000304": "TAS", "ECO:0000305": "IC"},
    **{"ECO:0006056": "HTP", "ECO:0007005": "HDA", "ECO:0007001": "HMP", "ECO:0007003": "HGI"},
    **{"ECO:0007007": "HEP", "ECO:0000303": "NAS", "ECO:0000307": "ND"},
}
