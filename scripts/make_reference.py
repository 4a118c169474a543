#!/usr/bin/env python3
"""Remakes results/reference and the README's pictures. Run it on an idle machine.

Needs Chromium and Playwright.
"""

import os
import shutil
import tempfile
from pathlib import Path

from harness import ROOT, build_ninebench, output
from playwright.sync_api import sync_playwright

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


def main() -> None:
    ours, run, pictures = build_ninebench(), ROOT / "results/reference", ROOT / "docs/pictures"
    os.chdir(ROOT)
    print(output([ours, "bench", "--out", run, "--force"]))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        output([ours, "replay", PUZZLE, "--out", replay := Path(folder) / "replay.html"])
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1100, "height": 790})
        page.goto((run / "report.html").as_uri())
        page.screenshot(path=pictures / "report.png")
        page.set_viewport_size({"width": 760, "height": 750})
        page.goto(replay.as_uri())
        page.locator("#scrubber").fill("17040")
        page.locator("#scrubber").blur()
        page.screenshot(path=pictures / "replay.png")


if __name__ == "__main__":
    main()
