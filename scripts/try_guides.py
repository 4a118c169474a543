#!/usr/bin/env python3
"""Runs the shell examples of the README and the guides as written, each page in an empty folder.

A block that builds or installs is left to `.ci/run`, and one for a terminal is given one.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT, build_ninebench

PAGES = [
    "README.md",
    *(f"docs/{name}.md" for name in "teaching racing protocol reports corpora".split()),
    *(f"docs/{name}.md" for name in "bank explaining models variants".split()),
]
ON_A_TERMINAL = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))"
# Exit status 1 means findings, which some examples are meant to have.
PRELUDE = "trap 'status=$?; test $status = 1 || exit $status' ERR\n"


def main() -> None:
    environment = {**os.environ, "PATH": f"{build_ninebench().parent}:{os.environ['PATH']}"}
    for page in PAGES:
        blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        blocks = [block for block in blocks if not re.match("cargo|pip", block)]
        with tempfile.TemporaryDirectory() as folder:
            for name in ("datasets", "examples"):
                (Path(folder) / name).symlink_to(ROOT / name)
            for block in blocks:
                shell = ["bash", "-c", f"{PRELUDE}{block}true"]
                ran = subprocess.run(
                    [sys.executable, "-c", ON_A_TERMINAL, *shell],
                    cwd=folder,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    check=False,
                )
                if ran.returncode != 0 or b"Traceback" in ran.stdout:
                    raise SystemExit(
                        f"{page}:\n{block}\n{ran.stdout[-2000:].decode(errors='replace')}"
                    )
        print(f"{page}: {len(blocks)} blocks ran", flush=True)


if __name__ == "__main__":
    main()
