"""Small files for the tests of the readers."""

import io

from openpyxl import Workbook

from genelore.formats.clues import Clues
from genelore.formats.genes import read_genes
from genelore.ledger import Ledger

OBO = """format-version: 1.2
data-version: releases/2024-01-01

[Term]
id: GO:0008150
name: biological_process
namespace: biological_process

[Term]
id: GO:0003674
name: molecular_function
namespace: molecular_function

[Term]
id: GO:0000001
name: β-oxidation, 5' end
namespace: biological_process
alt_id: GO:0000011
xref: Reactome:R-HSA-1 "odd [xref] ! here"
is_a: GO:0008150 ! biological_process

[Term]
id: GO:0000002
name: child
namespace: biological_process
is_a: GO:0000001 {source="x"} ! parent
relationship: regulates GO:0000003 ! other

[Term]
id: GO:0000003
name: part
namespace: biological_process
is_a: GO:0008150
relationship: part_of GO:0000002 ! child

[Term]
id: GO:0000004
name: activity
namespace: molecular_function
is_a: GO:0003674
relationship: part_of GO:0000001 ! another aspect
relationship: has_part GO:0003674

[Term]
id: GO:0000005
name: obsolete, in a chain
namespace: biological_process
is_obsolete: true
replaced_by: GO:0000006

[Term]
id: GO:0000006
name: obsolete, replaced by a merged id
namespace: biological_process
is_obsolete: true
replaced_by: GO:0000011

[Term]
id: GO:0000007
name: obsolete, in a loop
namespace: biological_process
is_obsolete: true
replaced_by: GO:0000008

[Term]
id: GO:0000008
name: obsolete, in a loop
namespace: biological_process
is_obsolete: true
replaced_by: GO:0000007

[Typedef]
id: part_of
name: part of
is_a: overlaps
"""

HGNC = """hgnc_id\tsymbol\tname\tlocus_group\tstatus\talias_symbol\tprev_symbol\tensembl_gene_id\tuniprot_ids\tentrez_id
HGNC:11998\tTP53\ttumor protein p53\tprotein-coding gene\tApproved\tp53|TWIN\t\tENSG00000141510\tP04637\t7157
HGNC:7646\tNAT2\tacetyltransferase\tprotein-coding gene\tApproved\tTP53|TWIN|OLD1\tAAC2\tENSG00000156006\tP11245\t10
HGNC:10\tNA\ta short name\tprotein-coding gene\tApproved\t\tOLD1\t\t\t11
HGNC:12\tNAN1\tanother\tprotein-coding gene\tApproved\t\t\t\t\t12
HGNC:13\tMARCHF1\tring finger\tprotein-coding gene\tApproved\t\tMARCH1\t\t\t13
HGNC:14\tXIST\ttranscript\tnon-coding RNA\tApproved\t\t\t\t\t14
HGNC:15\tGONE\twithdrawn\tother\tEntry Withdrawn\t\t\t\t\t
"""

ARFF = """% a comment
@RELATION 'small'
@ATTRIBUTE size numeric
@ATTRIBUTE strand {w,c}
@ATTRIBUTE class hierarchical root/GO0008150,GO0008150/GO1,GO0008150/GO2,GO1/GO3,GO2/GO3,root/GO0003674
@DATA
1.5,w,GO3
?,c,GO1@GO0003674
0,?,GO2
"""


def gaf_row(gene, term, evidence="IDA", qualifier="", symbol=None, synonyms="", database="SGD", product=""):
    cells = [database, gene, symbol or gene.lower(), qualifier, term, "PMID:1", evidence, "", "P", '5" name']
    return "\t".join([*cells, synonyms, "protein", "taxon:559292", "20240101", "SGD", "", product])


def gaf(*rows):
    return "!gaf-version: 2.2\n!date-generated: 2024-02-03T10:00\n" + "".join(f"{row}\n" for row in rows)


GENBANK = """LOCUS       CHR1                      12 bp    DNA     linear       18-JAN-2017
DEFINITION  A chromosome.
FEATURES             Location/Qualifiers
     gene            1..12
                     /locus_tag="YAL001C"
     CDS             1..12
                     /gene="TFC3"
                     /locus_tag="YAL001C"
                     /GO_process="GO:0000001 - a name that is long [Evidence
                     IDA,IMP] [PMID 1]"
                     /GO_function="GO:0000004 - activity [Evidence IEA]"
                     /db_xref="SGD:S000000001"
                     /translation="MVLT
                     IYPD"
ORIGIN
        1 atggtactga cg
//
"""


def workbook(**sheets):
    book, data = Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def write(folder, content, name="input.txt"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(reader, folder, content, name="input.txt", **options):
    """What the reader returns, and its ledger."""
    ledger = Ledger()
    return reader(write(folder, content, name), ledger, **options), ledger


def human_genes(folder):
    return read(read_genes, folder, HGNC, "hgnc.tsv")[0].mapper


def knowing(mapper, **read_as):
    return Clues(lambda: mapper, **read_as)
