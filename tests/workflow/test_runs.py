"""Real Snakemake runs on a tiny made-up project, started as a user starts them."""

import json
import os
import pty
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import numpy as np
import pandas as pd
import psutil
import pytest
from loopback_server import reply, serving
from made_up_patients import NO_SUCH_TERM, SIGNS_OF_GENE, write_patient_project
from made_up_project import DISEASE_STUDY, FUNCTION_STUDY, GENES, PARENTS, write_project

from genelore import load_results
from genelore.pipeline_files import LIBRARY, PIPELINE

LAUNCHER = [sys.executable, "-c", "from genelore.cli.main import main; main()"]
FUNCTION = FUNCTION_STUDY | {"methods": ["ensemble", "node_interaction"], "evaluation": {"folds": 2}}
DISEASE = DISEASE_STUDY | {"methods": ["ensemble", "pudi"], "evaluation": {"folds": 2, "draws": 2}}
CONFIG = {"function": {"my <b>/..": FUNCTION}, "disease": {"rare": DISEASE}}
STUDY = "results/function/my _b__._"
PAPER_SCORES = f"{STUDY}/node_interaction/held_out.parquet"

pytestmark = pytest.mark.xdist_group("finished run")


def genelore(*arguments, folder, **options):
    command = [*LAUNCHER, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=900, **options)


def planned_rules(folder, configfile, **options):
    plan = genelore("run", "--configfile", configfile, "--dry-run", folder=folder, **options)
    assert plan.returncode == 0, plan.stderr
    return re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):", plan.stdout, re.MULTILINE)


def assert_same_scores(one, other):
    pd.testing.assert_frame_equal(pd.read_parquet(one), pd.read_parquet(other), atol=1e-4, rtol=0)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A run started away from its config, in a path with a space."""
    folder = tmp_path_factory.mktemp("my run")
    configfile = write_project(folder / "my data", **CONFIG)
    with configfile.with_name("known.txt").open("a") as known:
        known.write("2-Sep\n")
    greedy = "--set-resources=rank_genes:mem_mb=1000000000"
    run = genelore("run", "--configfile", "my data/config.yaml", "--cores", 2, greedy, folder=folder)
    assert run.returncode == 0, run.stderr
    return folder, configfile, run


def variant(configfile, name, **changes):
    path = configfile.with_name(name)
    path.write_text(json.dumps(CONFIG | changes))
    return path


def test_a_run_writes_the_promised_outputs(finished):
    folder, _, run = finished
    assert "disease/rare: rank genes" in run.stderr and len((run.stderr + run.stdout).splitlines()) < 50
    assert "report.html" in run.stdout and (folder / "results/report.html").is_file()
    assert [path.name for path in (folder / "results/disease").iterdir()] == ["rare"]
    assert len(json.loads((folder / "results/provenance.json").read_text())["sources"]) == 6

    predictions = pd.read_csv(folder / STUDY / "predictions.tsv.gz", sep="\t")
    assert list(predictions)[:6] == ["gene", "term", "name", "aspect", "score", "known"]
    scores = predictions.pivot(index="gene", columns="term", values="score").fillna(0)
    assert set(scores.index) == set(GENES)
    assert all((scores[term] <= scores[up]).all() for term in scores for up in PARENTS[term] if up in scores)
    precision = pd.read_csv(folder / STUDY / "metrics.tsv", sep="\t").query("metric == 'ap_micro'")
    precision = precision.set_index("method")["value"]
    assert precision["ensemble"] > precision["frequency"] + 0.2

    ranking = pd.read_csv(folder / "results/disease/rare/ranking.tsv", sep="\t")
    assert list(ranking)[:4] == ["rank", "gene", "score", "known"] and set(ranking["gene"]) == set(GENES)
    assert ranking.query("not known").head(10)["gene"].isin(GENES[::3]).mean() >= 0.7


def test_a_job_that_asks_for_more_memory_than_there_is_runs_alone(finished):
    folder, _, run = finished
    log = (folder / run.stderr.split("Full log: ")[1].strip()).read_text()
    before, _, after = log.partition("rule rank_genes:")
    started = len(re.findall(r"^local(rule|checkpoint) ", before, re.MULTILINE))
    assert started == before.count("Finished jobid")
    assert re.search(r"^local|Finished jobid.*", after, re.MULTILINE)[0].endswith("rank_genes)")


def test_folds_that_must_take_turns_get_all_cores(tmp_path):
    configfile = write_project(tmp_path, function={"s": FUNCTION_STUDY | {"evaluation": {"folds": 2}}})
    options = ["--configfile", configfile, "--cores=2", "--resources=mem_mb=4000", "--verbose"]
    run = genelore("run", "results/work/function/s/trained/ensemble/1", *options, folder=tmp_path)
    assert run.returncode == 0 and "threads: 2" in run.stderr.partition("rule train_function_method:")[2]


@pytest.fixture
def copied(finished, tmp_path):
    """The finished results, without `.snakemake/`."""
    shutil.copytree(finished[0] / "results", tmp_path / "results")
    return tmp_path / "results"


def contents_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_second_run_only_repeats_the_findings_and_then_the_warnings(finished, copied):
    before = contents_of(copied)
    run = genelore("run", "--configfile", finished[1], folder=copied.parent)
    assert run.stderr.startswith("Nothing to be done") and run.stdout == finished[2].stdout
    assert re.search(r"Report: .*\n(Warning: .*\n)*Warning: disease/rare, known.*2-Sep", run.stdout)
    assert contents_of(copied) == before


def test_results_carry_the_settings_that_made_them(finished, copied):
    rules = planned_rules(copied.parent, variant(finished[1], "seed.yaml", seed=1))
    assert {"select_terms", "select_known_genes", "render_page"} <= set(rules) and "read_genome" not in rules
    provenance = json.loads((copied / "disease/rare/provenance.json").read_text())
    assert list(provenance["config"]["disease"]) == ["rare"] and not provenance["config"]["function"]


def test_a_users_files_among_the_results_are_never_replaced(finished, copied):
    (copied / "provenance.json").write_text("{}")
    (copied / "disease/rare/figures/mine.pdf").write_text("mine")
    (copied / "disease/rare/figures/mine.svg").write_text("mine")
    before = contents_of(copied)
    run = genelore("run", "--configfile", finished[1], folder=copied.parent)
    assert run.returncode == 2 and "results/provenance.json: the run would" in run.stderr.splitlines()[-1]

    reading = {"rare": DISEASE | {"candidates": str(copied / "disease/rare/candidates.tsv")}}
    run = genelore(
        "run", "--configfile", variant(finished[1], "own.yaml", disease=reading), folder=copied.parent
    )
    assert run.returncode == 2 and "the config reads this file" in run.stderr.splitlines()[-1]
    assert contents_of(copied) == before

    (copied / "provenance.json").unlink()
    run = genelore("run", "--configfile", finished[1], "--forcerun=disease_section", folder=copied.parent)
    assert run.returncode == 0 and contents_of(copied).keys() == before.keys(), run.stderr


def test_a_failed_run_leaves_old_results_only_beside_their_own_provenance(finished, copied):
    finished[1].with_name("bad.txt").write_text("<!DOCTYPE html><html>404")
    broken = {"rare": DISEASE | {"known": {"list": "bad.txt"}}}
    before = contents_of(copied)
    run = genelore(
        "run", "--configfile", variant(finished[1], "bad.yaml", disease=broken), folder=copied.parent
    )
    (outdated,) = (copied / "outdated").iterdir()
    assert run.returncode == 2 and outdated.name in run.stderr and "bad.txt" in run.stderr.splitlines()[-1]
    moved = contents_of(outdated)
    assert {"report.html", "provenance.json", "disease/rare/ranking.tsv"} <= set(map(str, moved))
    assert all(before[path] == moved[path] and not (copied / path).exists() for path in moved)
    assert not list(copied.glob("disease/rare/*.*")) and (copied.parent / STUDY / "provenance.json").exists()


def test_a_new_method_or_study_retrains_nothing_else(finished):
    folder, configfile, _ = finished
    more = {name: FUNCTION | {"methods": [*FUNCTION["methods"], "tpr_dag"]} for name in CONFIG["function"]}
    rules = planned_rules(folder, variant(configfile, "method.yaml", function=more))
    assert rules.count("correct_terms") == 2 and not [rule for rule in rules if "train" in rule]
    # Sets that are yet to be listed must not hide the other studies.
    configfile.with_name("sets.gmt").write_text("\t".join(["set", "", *GENES[:9]]))
    studies = {
        "function": CONFIG["function"] | {"new": FUNCTION},
        "disease": {"many": DISEASE | {"known": {"sets": "sets.gmt"}}},
    }
    rules = planned_rules(folder, variant(configfile, "study.yaml", **studies))
    assert rules.count("select_terms") == 1 and "read_function_inputs" not in rules


def test_a_changed_setting_or_input_reruns_just_its_study(finished):
    folder, configfile, _ = finished
    fewer = {name: FUNCTION | {"min_genes": 30} for name in CONFIG["function"]}
    rules = planned_rules(folder, variant(configfile, "setting.yaml", function=fewer))
    assert "select_terms" in rules and not {
        "read_function_inputs",
        "select_known_genes",
        "train_disease_method",
    } & set(rules)

    known = configfile.with_name("known.txt")
    text, times = known.read_text(), known.stat()
    known.write_text(text + "GENE2\n")
    os.utime(known, (0, 0))  # as old as an unpacked file can be
    rules = planned_rules(folder, configfile)
    known.write_text(text)
    os.utime(known, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert "train_disease_method" in rules and "select_terms" not in rules


def test_changed_library_code_reruns_just_the_steps_that_use_it(finished, tmp_path):
    shutil.copytree(LIBRARY / "genelore", tmp_path / "genelore", ignore=shutil.ignore_patterns("pipeline"))
    (tmp_path / "genelore/pipeline").symlink_to(PIPELINE)
    with (tmp_path / "genelore/function/frequency.py").open("a") as module:
        module.write("CHANGED = True\n")
    with (tmp_path / "genelore/errors.py").open("a") as module:
        module.write("# Every step imports this.\n")
    registry = tmp_path / "genelore/disease/registry.py"
    registry.write_text(registry.read_text().replace(":RandomWalk", ":Degree"))
    rules = planned_rules(*finished[:2], env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert rules.count("evaluate_function_baseline") == 1
    assert not {"select_terms", "train_terms", "train_function_method", "train_function_model"} & set(rules)
    assert "train_disease_baselines" in rules and "train_disease_method" not in rules


def test_a_killed_run_resumes_and_a_job_per_term_on_one_core_gives_the_same_scores(finished, tmp_path):
    folder, configfile, _ = finished
    arguments = [
        "run",
        "--configfile",
        variant(configfile, "single.yaml", terms_per_job=1),
        "--cores",
        1,
        PAPER_SCORES,
    ]
    with subprocess.Popen([*LAUNCHER, *map(str, arguments)], cwd=tmp_path, start_new_session=True) as run:
        while run.poll() is None and len(list(tmp_path.rglob("GO_*.1.log"))) < 3:
            time.sleep(0.02)
        os.killpg(run.pid, signal.SIGKILL)
    first = min(tmp_path.rglob("GO_*.1.npy"), key=lambda path: path.stat().st_mtime)
    written = first.stat().st_mtime
    time.sleep(0.5)
    resumed = genelore(*arguments, folder=tmp_path)
    assert resumed.returncode == 0, resumed.stderr
    assert first.stat().st_mtime == written and len(list(tmp_path.rglob("GO_*.1.npy"))) == 14
    assert_same_scores(tmp_path / PAPER_SCORES, folder / PAPER_SCORES)


@pytest.fixture
def downloading(tmp_path):
    """A run on a terminal, with a job that waits for a file whose address holds secrets."""
    with serving() as server:
        server.replies = [reply(length=10**9, stall=60)]
        url = server.url.replace("//", "//s3cret-user@") + "?accessKey=s3cret-key"
        write_project(tmp_path / "data", function={"mine": FUNCTION_STUDY | {"ontology": url}})
        (folder := tmp_path / "run").mkdir()
        caches = {"GENELORE_CACHE": str(folder / "cache"), "XDG_CACHE_HOME": str(folder / "cache")}
        screen, terminal = pty.openpty()
        with subprocess.Popen(
            [*LAUNCHER, "run", "--configfile=../data/config.yaml"],
            cwd=folder,
            env=os.environ | caches | {"NO_PROXY": "127.0.0.1", "TERM": "xterm", "COLUMNS": "100"},
            stderr=terminal,
        ) as run:
            os.close(terminal)
            while not server.paths and run.poll() is None:
                time.sleep(0.02)
            assert server.paths == ["/data.tsv?accessKey=s3cret-key"]
            yield run, psutil.Process(run.pid).children(recursive=True), screen
            run.terminate()
        os.close(screen)


def shown_on(screen):
    text = b""
    with suppress(OSError):  # The terminal's last user has ended.
        while part := os.read(screen, 1 << 16):
            text += part
    return re.sub(r"\x1b\[[\d;?]*\w", "", text.decode())


def test_sigterm_stops_every_process_and_no_file_ever_holds_a_secret(downloading, tmp_path):
    run, processes, screen = downloading
    assert list(tmp_path.glob("run/.snakemake/scripts/*.py"))
    written = list(contents_of(tmp_path / "run").items())
    run.terminate()
    shown = shown_on(screen)
    assert run.wait() == 128 + signal.SIGTERM
    assert all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in processes)
    assert re.search(r"inputs .* 0/\d+ +0:\d\d:\d\d +fetch", shown) and "function/mine" in shown
    assert "s3cret" not in str([shown, *written, *contents_of(tmp_path / "run").items()])


def test_a_killed_job_points_to_memory(downloading):
    run, processes, screen = downloading
    processes[-1].kill()
    assert re.search("fetch was killed.*memory.*--cores 1", shown_on(screen).splitlines()[-1])
    assert run.wait() == 2


def test_a_full_disk_is_a_clear_error_and_leaves_no_partial_output(tmp_path):
    write_project(tmp_path, function={"mine": FUNCTION_STUDY})
    pd.DataFrame(np.random.default_rng(0).random((len(GENES), 900)), GENES).add_prefix("c").to_csv(
        tmp_path / "expression.tsv", sep="\t", index_label="gene"
    )
    run = genelore(
        "run", folder=tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000,) * 2)
    )
    assert run.returncode == 2 and "File too large" in run.stderr.splitlines()[-1]
    assert all(path.stat().st_size < 300_000 for path in (tmp_path / "results").rglob("*"))
    assert "read_function_inputs" in planned_rules(tmp_path, "config.yaml")


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "there is no file"), ("<!DOCTYPE html><html>404", "HTML")]
)
def test_a_bad_input_is_one_message_and_leaves_no_output(tmp_path, content, cause):
    write_project(tmp_path, function={"mine": FUNCTION_STUDY})
    (tmp_path / "go.obo").write_text(content) if content else (tmp_path / "go.obo").unlink()
    run = genelore("run", folder=tmp_path)
    assert run.returncode == 2 and "Traceback" not in run.stderr
    assert re.fullmatch(f"genelore: error: (?=.*go.obo).*{cause}.*", run.stderr.splitlines()[-1])
    assert not list(tmp_path.glob("results/function/*/*.*")) and not list(
        tmp_path.glob("results/work/inputs/*/*")
    )


def test_init_never_overwrites_and_check_trains_nothing(tmp_path):
    assert genelore("init", "--organism", "other", folder=tmp_path).returncode == 0
    assert "annotations.gaf" in genelore("check", folder=tmp_path).stderr
    text = write_project(tmp_path, **CONFIG).read_text()
    assert (
        genelore("init", folder=tmp_path).returncode == 2 and (tmp_path / "config.yaml").read_text() == text
    )
    checked = genelore("check", folder=tmp_path)
    assert re.search(r"terms kept\D+7\b", checked.stdout) and "GAF 2.1" in checked.stdout, checked.stderr
    assert not (tmp_path / "results").exists()


@pytest.mark.cluster
def test_slurm_gives_the_local_runs_scores(finished, tmp_path):
    folder, configfile, _ = finished
    without_accounting = ["--slurm-status-command=squeue", "--slurm-no-account"]
    impatient = ["--slurm-init-seconds-before-status-checks=2", "--seconds-between-status-checks=2"]
    arguments = ["--configfile", configfile, "--profile=slurm", "--cores=2", *without_accounting, *impatient]
    run = genelore("run", *arguments, folder=tmp_path)
    assert run.returncode == 0, run.stderr
    assert "SLURM jobid" in next(tmp_path.glob(".snakemake/log/*.genelore.log")).read_text()
    for scores in folder.rglob("held_out.parquet"):
        assert_same_scores(scores, tmp_path / scores.relative_to(folder))
    local, cluster = (
        pd.read_csv(each / "results/disease/rare/ranking.tsv", sep="\t") for each in (folder, tmp_path)
    )
    pd.testing.assert_frame_equal(local, cluster, atol=1e-4)


def test_a_patient_runs_to_a_report_and_another_reuses_the_work(tmp_path):
    first = {"my (case)": {"patient": [*SIGNS_OF_GENE["GENE2"], NO_SUCH_TERM]}}
    config = write_patient_project(tmp_path, **first)
    run = genelore("run", "--cores", 2, folder=tmp_path)
    assert run.returncode == 0, run.stderr
    for line in ("not for diagnosis", "Best matches: GENE2", NO_SUCH_TERM):
        assert line in run.stdout + run.stderr
    results = load_results(tmp_path / "results/disease/my _case_")
    assert results["match"]["my (case)"].idxmax() == "GENE2" and list(results["discovery"].index) == GENES

    write_patient_project(tmp_path, **first, next={"patient": list(SIGNS_OF_GENE["GENE3"])})
    closing = {"write_study_provenance", "write_provenance", "render_page", "all"}
    assert set(planned_rules(tmp_path, config)) - closing == {"rank_for_patients", "patient_section"}
