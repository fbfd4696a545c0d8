#!/usr/bin/env bash
# Snakemake shows jobs the launcher's site-packages, where a checkout's library is not.
set -euo pipefail
echo "$GENELORE_LIBRARY" > "$(python -c 'import site; print(site.getsitepackages()[0])')/genelore.pth"
