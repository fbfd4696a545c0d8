cores: all
# The default scheduler stalls on thousands of per-term jobs.
scheduler: greedy
rerun-incomplete: true
