"""Runs a command, and prints the CPU time of all its processes, as Bash's `time` does.

`time` misses a process whose parent was killed before it. On Linux this one adopts such orphans, and waits for them.
"""
import contextlib
import ctypes
import os
import resource
import subprocess
import sys

PR_SET_CHILD_SUBREAPER = 36

if sys.platform == "linux":
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
status = subprocess.call(sys.argv[1:])
with contextlib.suppress(ChildProcessError):
    while True:
        os.wait()
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"\n{used.ru_utime} {used.ru_stime}", file=sys.stderr)
sys.exit(status)
