"""Opens reports in headless Chromium: `python3 tests/page.py NINEBENCH [SCREENSHOT_FOLDER]`."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

DATASETS = Path(__file__).resolve().parents[1] / "datasets"
HARD, EASY = str(DATASETS / "hard.csv"), str(DATASETS / "easy.csv")
EIGHT = "brute,naive,cursor,bitmask,mrv-scan,mrv,dlx,propagate"
HOSTILE = "<img src=x onerror=alert(1)>.csv"
# For each page: the arguments that make it, and the number of charts on it.
PAGES = {
    "default": (["bench", "--limit", "100"], 25),
    "one-solver": (["bench", EASY, "--solvers", "mrv"], 6),
    "eight-solvers": (["bench", EASY, "--solvers", EIGHT, "--max-calls", "20000"], 7),
    "one-puzzle": (["bench", HARD, "--limit", "1"], 7),
    "all-gave-up": (["bench", HARD, "--solvers", "naive,mrv", "--max-calls", "10"], 5),
    "scaling": (["bench", EASY, "--solvers", "mrv,sliced", "--scaling", "--threads", "2"], 5),
    "hostile": (["bench", HOSTILE, "--limit", "5"], 7),
    "validation": (["validate", HOSTILE, HARD], 1),
}
FIND_CLIPPED_TEXT = """[...document.querySelectorAll('svg text')].filter(text => {
    const inner = text.getBoundingClientRect();
    const outer = text.ownerSVGElement.getBoundingClientRect();
    return inner.width > 0 && (inner.left < outer.left - 1 || inner.right > outer.right + 1);
}).map(text => text.textContent)"""


def make(ninebench, folder, name, arguments):
    page = folder / name / "report.html"
    page.parent.mkdir()
    output = ["--out", name] if arguments[0] == "bench" else ["--report", page]
    subprocess.run([ninebench, *arguments, *output], cwd=folder, check=True, capture_output=True)
    return page


def check(browser, path, charts, screenshots):
    page, problems = browser.new_page(), []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda request: request.url == path.as_uri() or problems.append(request.url))
    page.goto(path.as_uri())
    assert page.locator("figure svg").count() == charts, page.locator("figure svg").count()
    assert page.locator("img, script").count() == 0
    for device, width in [("phone", 375), ("desktop", 1100)]:
        page.set_viewport_size({"width": width, "height": 800})
        if screenshots:
            page.screenshot(path=f"{screenshots}/{path.parent.name}-{device}.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        problems += page.evaluate(FIND_CLIPPED_TEXT)
    assert not problems, problems


def main():
    ninebench, screenshots = Path(sys.argv[1]).resolve(), "".join(sys.argv[2:3])
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copy(EASY, Path(folder) / HOSTILE)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, (arguments, charts) in PAGES.items():
            print(name, flush=True)
            check(browser, make(ninebench, Path(folder), name, arguments), charts, screenshots)
    print(f"{len(PAGES)} passed, 0 failed")


main()
