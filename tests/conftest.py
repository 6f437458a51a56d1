import os

# Idle threads of a numerical library would otherwise spin on the cores of other workers.
os.environ |= {"OMP_WAIT_POLICY": "PASSIVE", "OPENBLAS_NUM_THREADS": "1"}
