"""The Snakemake logger plugin through which `genelore run` follows a run: it writes events to a pipe."""

import json
import os
from contextlib import suppress
from logging import LogRecord
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from genelore.runs.outcome import PIPE_VARIABLE


class LogHandler(LogHandlerBase):
    writes_to_stream = False
    writes_to_file = False
    has_filter = True
    has_formatter = True
    needs_rulegraph = True

    def emit(self, record: LogRecord) -> None:
        if PIPE_VARIABLE in os.environ and (event := self._event_of(record)):
            # A run outlives a launcher that was killed.
            with suppress(BrokenPipeError), open(int(os.environ[PIPE_VARIABLE]), "w", closefd=False) as pipe:
                print(json.dumps(event), file=pipe)

    def _event_of(self, record: Any) -> dict[str, Any] | None:
        match getattr(record, "event", None):
            case LogEvent.WORKFLOW_STARTED if not self.common_settings.dryrun:
                return {"kind": "run"}
            case LogEvent.RULEGRAPH:
                return {"kind": "rules", "rules": [node["rule"] for node in record.rulegraph["nodes"]]}
            case LogEvent.JOB_INFO:
                job = {"job": record.jobid, "rule": record.rule_name, "logs": record.log}
                return {"kind": "started", "method": (record.wildcards or {}).get("method"), **job}
            case LogEvent.JOB_FINISHED:
                return {"kind": "finished", "job": record.job_id}
            case LogEvent.JOB_ERROR:
                return _failure([vars(record)], record.rule_msg)
            case LogEvent.GROUP_ERROR:
                return _failure(record.job_error_info, record.msg)
            case LogEvent.ERROR:
                return {"kind": "error", "text": record.getMessage()}
        # The workflow's own events.
        return getattr(record, "genelore", None)


def _failure(jobs: list[dict[str, Any]], text: str | None) -> dict[str, Any]:
    failed = [{"job": job["jobid"], "rule": job["rule_name"], "logs": job["log"]} for job in jobs]
    return {"kind": "failed", "jobs": failed, "text": text or ""}
