import subprocess
import sys

from made_up_project import DISEASE_STUDY, write_project

from genelore.pipeline_files import PIPELINE


def test_the_benchmarks_snakefile_plans_its_tables_on_top_of_the_workflow(tmp_path):
    write_project(tmp_path, disease={"omim": DISEASE_STUDY | {"methods": ["pudi"]}})
    launcher = [sys.executable, "-c", "from genelore.cli.main import main; main()"]
    arguments = ["run", "--snakefile", PIPELINE / "benchmarks/Snakefile", "--dry-run", "benchmarks"]
    plan = subprocess.run([*launcher, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert plan.returncode == 0, plan.stderr
    for rule in ("read_genome", "pudi_variant_fold", "xu_metrics", "benchmark_table"):
        assert rule in plan.stdout + plan.stderr
