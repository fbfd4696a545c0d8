import re

from genelore.pipeline_files import LIBRARY, PIPELINE

LAYERS = [
    "sources",
    "genes",
    "formats",
    "ontology",
    "features",
    "evaluation",
    "function disease",
    "config",
    "inputs",
    "studies",
    "report runs",
    "cli",
    "__init__.py",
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


def test_the_manual_lists_the_packages_in_this_order():
    section = (PIPELINE / "docs/architecture.md").read_text().partition("## Packages")[2].partition("##")[0]
    listed = re.findall(r"\w+", " ".join(re.findall(r"^\| (`.*?`) \|", section, re.MULTILINE)))
    packages = [path.parent.name for path in (LIBRARY / "genelore").glob("*/__init__.py")]
    assert sorted(listed) == sorted(packages) and listed == sorted(listed, key=HEIGHT.get)


def test_a_rule_its_script_and_its_function_share_one_name():
    wrong = []
    for rules in [*PIPELINE.glob("workflow/rules/*.smk"), PIPELINE / "benchmarks/Snakefile"]:
        for text in re.split(r"(?m)^(?:rule|checkpoint) ", rules.read_text())[1:]:
            name, script = text.partition(":")[0], re.search(r'script:\s+"(.*)"', text)
            if script:
                path = rules.parent / script[1]
                if path.stem != name or not re.search(rf"\b{name}\(", path.read_text()):
                    wrong.append(name)
    assert wrong == []
