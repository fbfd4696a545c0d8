import os

from genelore.runs.start import collect_garbage_seldom

# Tests run side by side, and threads only slow matrices this small.
os.environ.setdefault("OMP_NUM_THREADS", "1")
collect_garbage_seldom()
