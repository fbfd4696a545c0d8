"""DIAMOND is a program that users install."""

import shutil
import subprocess

INSTALL_DIAMOND = (
    "Install DIAMOND with `sudo apt install diamond-aligner`, `brew install diamond` or "
    "`conda install -c bioconda diamond`, and run again."
)


def has_diamond() -> bool:
    return shutil.which("diamond") is not None


def search_version(search: str) -> str:
    """What a `reference`'s `search` stands for on this machine."""
    if search == "words":
        return f"not used; homologs were found by sequence words, which is less accurate. {INSTALL_DIAMOND}"
    printed = subprocess.run(["diamond", "version"], capture_output=True, text=True).stdout
    return printed.strip().rpartition(" ")[2]
