import os

# Tests run side by side, and threads only slow matrices this small.
os.environ.setdefault("OMP_NUM_THREADS", "1")
