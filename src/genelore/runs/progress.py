"""Showing a run: a bar for each study on a terminal, a line for each stage elsewhere.

A job's study is read from the path of its log and its stage from its rule's name, so a new rule needs nothing here.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn, TimeElapsedColumn
from rich.table import Column

from genelore.runs.layout import LOGS, Studies
from genelore.runs.outcome import Event

# These take a moment, and are no stage of their own.
BOOKKEEPING = ("_provenance", "_metrics", "_section")


@contextmanager
def showing_progress(studies: Studies) -> Iterator[Callable[[Event], None]]:
    console = Console(stderr=True)
    if not (sys.stderr.isatty() and console.is_interactive):
        yield Lines(studies).show
        return
    bars = Bars(studies, console)
    try:
        yield bars.show
    finally:
        if bars.progress.live.is_started:
            bars.progress.stop()


def _row_of(log: str, studies: Studies) -> str:
    """Steps that studies share come before them or, with a log outside any folder, after them."""
    path = log.removeprefix(f"{LOGS}/")
    return studies.owner_of(path) or ("inputs" if "/" in path else "report")


def _stage_of(job: Event) -> str:
    return job["rule"].replace("_", " ")


class Lines:
    def __init__(self, studies: Studies) -> None:
        self.studies = studies
        self.start = time.monotonic()
        self.shown: set[str] = set()

    def show(self, event: Event) -> None:
        if event["kind"] != "started" or not event["logs"] or event["rule"].endswith(BOOKKEEPING):
            return
        line = f"{_row_of(event['logs'][0], self.studies)}: {_stage_of(event)}"
        if line not in self.shown:
            self.shown.add(line)
            elapsed = timedelta(seconds=round(time.monotonic() - self.start))
            print(f"{elapsed}  {line}", file=sys.stderr, flush=True)


class Bars:
    def __init__(self, studies: Studies, console: Console) -> None:
        self.studies = studies
        self.progress = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(bar_width=24, pulse_style="bar.back"),
            MofNCompleteColumn(table_column=Column(justify="right")),
            TimeElapsedColumn(),
            TextColumn("{task.fields[stage]}", markup=False, table_column=Column(no_wrap=True, ratio=1)),
            console=console,
            refresh_per_second=2,
            expand=True,
        )
        self.bars: dict[str, TaskID] = {}
        self.rows: dict[int, str] = {}
        self.running: dict[int, str] = {}
        self.finished: set[int] = set()
        self.failed: set[int] = set()

    def show(self, event: Event) -> None:
        match event["kind"]:
            case "plan":  # It comes again after each checkpoint, which adds and drops jobs.
                self.rows = {job: row for job, row in self.rows.items() if job in self.finished}
                self.rows |= {job: _row_of(log, self.studies) for job, log in event["jobs"]}
            case "started" if event["logs"]:
                self.rows[event["job"]] = _row_of(event["logs"][0], self.studies)
                method = f" ({event['method']})" if event["method"] else ""
                self.running[event["job"]] = _stage_of(event) + method
                self.failed.discard(event["job"])
            case "finished":
                self.finished.add(event["job"])
            case "failed":
                self.failed.update(job["job"] for job in event["jobs"])
            case _:
                return
        if self.rows:
            self.progress.start()
        for row in sorted(set(self.rows.values()), key=lambda row: (row != "inputs", row == "report", row)):
            self._update(row, {job for job in self.rows if self.rows[job] == row})

    def _update(self, row: str, jobs: set[int]) -> None:
        if row not in self.bars:
            self.bars[row] = self.progress.add_task(row, start=False, total=len(jobs), stage="")
        stages = [stage for job, stage in self.running.items() if job in jobs and job not in self.finished]
        if stages:
            self.progress.start_task(self.bars[row])
        if jobs & self.failed:
            stage = "failed"
        elif jobs <= self.finished:
            stage = "done"
        else:
            stage = stages[-1] if stages else "waiting"
        self.progress.update(
            self.bars[row], total=len(jobs), completed=len(jobs & self.finished), stage=stage
        )
