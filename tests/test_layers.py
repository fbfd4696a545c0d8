import re

from genelore.pipeline_files import LIBRARY

LAYERS = [
    "sources",
    "formats",
    "genes",
    "ontology",
    "features",
    "evaluation",
    "function disease",
    "config",
    "inputs",
    "studies",
    "report runs",
    "cli",
]
HEIGHT = {package: height for height, layer in enumerate(LAYERS) for package in layer.split()}


def test_imports_run_one_way():
    wrong = []
    for path in (LIBRARY / "genelore").rglob("*.py"):
        package = path.relative_to(LIBRARY).parts[1]
        for imported in re.findall(r"from genelore\.(\w+)", path.read_text()):
            if imported in HEIGHT and imported != package and HEIGHT[imported] >= HEIGHT.get(package, -1):
                wrong.append(f"{path.name} imports {imported}")
    assert wrong == []


def test_the_library_imports_only_in_the_form_that_code_version_follows_and_never_snakemake():
    pattern = re.compile(r"^\s*(import genelore|from \.|(from|import) snakemake)", re.MULTILINE)
    assert [
        path.name for path in (LIBRARY / "genelore").rglob("*.py") if pattern.search(path.read_text())
    ] == []
