"""What a run's events add up to, and why it failed."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from genelore.runs.jobs import ERROR_PREFIX, MEMORY_CURE, error_in

PIPE_VARIABLE = "GENELORE_EVENT_PIPE"
Event = dict[str, Any]
# How Python, a shell and SLURM word the death of a process that the kernel killed.
_KILLED = re.compile(r"SIGKILL|exit status (137|-9)\b|OUT_OF_MEMORY")


@dataclass
class Outcome:
    status: int = 0
    ran: bool = False
    """False for a dry run, and for flags such as `--report` that run no jobs."""
    stopped: bool = False
    had_work: bool = False
    rules: list[str] = field(default_factory=list)
    failed_jobs: dict[int, Event] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def add(self, event: Event) -> None:
        match event["kind"]:
            case "run":
                self.ran = True
            case "rules":
                self.rules = event["rules"]
            case "started":
                self.had_work = True
            case "finished":  # It may have failed in an earlier attempt.
                self.failed_jobs.pop(event["job"], None)
            case "failed":
                self.failed_jobs |= {job["job"]: job for job in event["jobs"]}
                self.errors.append(event["text"])
            case "error":
                self.errors.append(event["text"])
            case "notice":
                self.notices.append(event["text"])

    def mendable_errors(self) -> list[str]:
        """One message for each distinct fault that the user can mend."""
        logs = [Path(log) for job in self.failed_jobs.values() for log in job["logs"]]
        texts = [*self.errors, *(log.read_text(errors="replace") for log in logs if log.is_file())]
        messages = [message for text in texts if (message := error_in(text))]
        if self.failed_jobs and any(map(_KILLED.search, self.errors)):
            steps = " or ".join(dict.fromkeys(job["rule"] for job in self.failed_jobs.values()))
            cause = f"the step {steps} was killed, most likely because memory ran out."
            messages.append(f"{ERROR_PREFIX}{cause} {MEMORY_CURE}")
        return list(dict.fromkeys(messages))

    def other_failure(self) -> list[str]:
        """What there is to say of a failure that genelore has no message for."""
        jobs = [
            f"The step {job['rule']} failed: see {' '.join(job['logs'])}" for job in self.failed_jobs.values()
        ]
        return jobs or self.errors
