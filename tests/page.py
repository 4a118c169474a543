"""Works the pages in headless Chromium: `python3 tests/page.py NINEBENCH [SCREENSHOT_FOLDER]`."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
HARD, EASY = str(ROOT / "datasets/hard.csv"), str(ROOT / "datasets/easy.csv")
EIGHT = "brute,naive,cursor,bitmask,mrv-scan,mrv,dlx,propagate"
HOSTILE = "<img src=x onerror=alert(1)>.csv"
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
# For each page: the arguments that make it, and the number of charts on it.
PAGES = {
    "default": (["bench", "--limit", "100", "--label", "first"], 29),
    "one-solver": (["bench", EASY, "--solvers", "mrv", "--limit", "100"], 5),
    "eight-solvers": (["bench", EASY, "--solvers", EIGHT, "--max-calls", "20000"], 9),
    "one-puzzle": (["bench", HARD, "--limit", "1"], 6),
    "all-gave-up": (["bench", HARD, "--solvers", "naive,mrv", "--max-calls", "10"], 4),
    "scaling": (["bench", EASY, "--solvers", "mrv,sliced", "--scaling", "--threads", "2"], 5),
    "vary": (["bench", EASY, "--vary", "mrv,degree,lcv,forward", "--max-calls", "2000"], 11),
    "sweep": (["bench", "sweep.csv", "--solvers", "bitmask,arc", "--group-by", "clues"], 10),
    "hostile": (["bench", HOSTILE, HARD, "--limit", "5", "--label", HOSTILE], 13),
    "released": (["report", str(ROOT / "tests/fixtures/run-format-1.json")], 14),
    "namesakes": (["bench", "a/p.csv", "b/p.csv", "--limit", "5", "--solvers", "mrv"], 6),
    "history": (["report", "default", "one-solver", "hostile", "--history"], 3),
    "validation": (["validate", HOSTILE, HARD], 1),
    "analysis": (["analyze", str(ROOT / "tests/fixtures/grades.csv")], 4),
}
FIND_CLIPPED_TEXT = """[...document.querySelectorAll('svg text')].filter(text => {
    const inner = text.getBoundingClientRect();
    const outer = text.ownerSVGElement.getBoundingClientRect();
    return inner.width > 0 && (inner.left < outer.left - 1 || inner.right > outer.right + 1);
}).map(text => text.textContent)"""

FIND_BROKEN_LINKS = """[...document.querySelectorAll('a')]
    .map(link => link.hash).filter(hash => hash && !document.querySelector(hash))"""
FIND_EMPTY_HEADINGS = """(() => {
    const shown = [...document.querySelectorAll('h2, h3, p, li, td, svg, pre, dt')]
        .filter(part => part.checkVisibility());
    const isEmpty = (part, next) => /^H/.test(part.tagName) && /^H/.test(next?.tagName ?? 'H2')
        && (next?.tagName ?? 'H2') <= part.tagName;
    return shown.filter((part, at) => isEmpty(part, shown[at + 1])).map(part => part.textContent);
})()"""
FIND_SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll('svg text')].map(text =>
    parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a))"""
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


class Visit:
    """A page that must cause no console message, no error and no request."""

    def __init__(self, browser, path, **options):
        self.page, self.path, self.problems = browser.new_page(**options), path, []

    def __enter__(self):
        page, uri, note = self.page, self.path.as_uri(), self.problems.append
        page.on("console", lambda message: note(message.text))
        page.on("pageerror", lambda error: note(error))
        page.on("request", lambda request: request.url == uri or note(request.url))
        page.goto(uri)
        return page

    def __exit__(self, *_):
        self.page.close()
        assert not self.problems, self.problems


def run(*arguments):
    ran = subprocess.run([NINEBENCH, *arguments], cwd=FOLDER, capture_output=True, check=False)
    assert ran.returncode in (0, 1), ran.stderr
    return ran.stdout


def check_looks(page, name):
    for device, width in [("phone", 375), ("desktop", 1200)]:
        page.set_viewport_size({"width": width, "height": 800})
        backgrounds = set()
        for scheme in ["dark", "light"]:
            page.emulate_media(color_scheme=scheme)
            backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
            if SCREENSHOTS:
                page.screenshot(path=f"{SCREENSHOTS}/{name}-{device}-{scheme}.png", full_page=True)
        assert len(backgrounds) == 2
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(FIND_CLIPPED_TEXT) == []


def check_report(browser, name, arguments, charts):
    path = FOLDER / name / "report.html"
    path.parent.mkdir()
    run(
        *arguments,
        *(["--out", name] if arguments[0] in ("bench", "report") else ["--report", path]),
    )
    with Visit(browser, path) as page:
        assert page.locator("figure svg").count() == charts, page.locator("figure svg").count()
        assert page.locator("img, script").count() == 0
        assert name == "analysis" or page.locator("table.data:not(:has(caption))").count() == 0
        assert "`" not in page.locator("body").inner_text()
        assert page.evaluate(FIND_BROKEN_LINKS) == []
        check_looks(page, name)


def check_report_controls(browser):
    size = {"width": 1200, "height": 800}
    path = FOLDER / "default/report.html"
    with Visit(browser, path, java_script_enabled=False, viewport=size) as page:
        for first in ["table.data", "#naive-bitmask-time svg", "#naive-bitmask-calls svg"]:
            expect(page.locator(first).first).to_be_in_viewport(ratio=1)
        step = page.locator("#naive-bitmask-time .s3 .target").nth(3)
        step.hover()
        expect(step).to_have_css("fill-opacity", "0.45")
        value = page.locator("#naive-bitmask-time .value:visible")
        expect(value).to_have_text(re.compile("^bitmask, .*%$"))

        column, curves = page.locator("th", has_text="propagate"), page.locator("g.s7:visible")
        page.get_by_role("checkbox", name="propagate").uncheck()
        expect(column).to_be_hidden()
        assert curves.count() == 0 < page.locator("g.s5:visible").count()
        page.emulate_media(media="print")
        expect(column).to_be_visible()
        page.emulate_media(media="screen")
        page.get_by_role("checkbox", name="propagate").check()
        assert curves.count() > 0

        page.get_by_role("link", name="minimal", exact=True).click()
        expect(page.get_by_role("heading", name="minimal", exact=True)).to_be_in_viewport()
        page.get_by_role("link", name="p90").first.click()
        expect(page.locator(".glossary :target")).to_contain_text("99% of the puzzles")

    with Visit(browser, FOLDER / "namesakes/report.html") as page:
        assert {"a/p.csv", "b/p.csv"} < set(page.locator("nav a").all_text_contents())


def check_switches(browser):
    """Whatever is left on the page makes sense, down to the last solver and past it."""
    with Visit(browser, FOLDER / "default/report.html") as page:
        assert "★" in page.locator("body").inner_text()
        for solver in ["propagate", "naive", "bitmask", "mrv"]:
            page.get_by_role("checkbox", name=solver).uncheck()
            text = page.locator("body").inner_text()
            assert not {"★", "†"} & set(text) and "Head to head" not in text, solver
            assert "propagate is the fastest" in text and "switched off" in text
            assert page.evaluate(FIND_EMPTY_HEADINGS) == [], solver
            is_left = solver == "propagate"
            assert page.locator("#naive-bitmask-time").is_visible() == is_left
        assert page.locator("figure:visible").count() == 0


def check_phone(browser):
    with Visit(browser, FOLDER / "default/report.html", **PHONE) as page:
        for winner in page.locator(".best").all():
            box = winner.bounding_box()
            assert box["x"] + box["width"] <= 375
        assert page.evaluate(FIND_SMALLEST_TEXT) > 11.5
        page.locator("#naive-bitmask-time .s3 .target").nth(3).tap()
        expect(page.locator(".value:visible")).to_contain_text("bitmask, ")
        winner = page.locator(".best").first
        winner.tap()
        assert "p99" in winner.evaluate("cell => getComputedStyle(cell, '::after').content")
        page.get_by_role("heading", name="hard").scroll_into_view_if_needed()
        expect(page.locator(".to-contents")).to_be_in_viewport()
        page.locator(".to-contents").tap()
        expect(page.get_by_role("link", name="easy")).to_be_in_viewport()
    run("replay", PUZZLE, "--out", "phone.html")
    with Visit(browser, FOLDER / "phone.html", **PHONE) as page:
        size = "cell => parseFloat(getComputedStyle(cell).fontSize)"
        assert page.locator("td").first.evaluate(size) >= 16
        assert page.locator("#scrubber").bounding_box()["height"] >= 44


def shown(page, solver):
    panel = page.locator(f"[data-solver='{solver}']")
    board = "".join(cell or "." for cell in panel.locator("td").all_text_contents())
    counts = {n.get_attribute("data-counter"): n.text_content() for n in panel.locator("dd").all()}
    return board, {name: int(text.replace(",", "")) for name, text in counts.items()}


def check_replay_controls(browser):
    run("replay", PUZZLE, "--out", "replay.html")
    with Visit(browser, FOLDER / "replay.html") as page:
        naive, position = page.locator("[data-solver=naive]"), page.locator("#position")
        page.get_by_label("Step forward").click()
        for _ in range(3):
            page.keyboard.press("ArrowRight")
        page.get_by_label("Step back").click()
        page.keyboard.press("ArrowLeft")
        expect(naive.locator(".said")).to_have_text(
            "Try 1 in row 1, column 4. It clashes with the 1 in row 1, column 3."
        )
        assert naive.locator("td").nth(2).get_attribute("class").endswith("blocking")
        page.locator("#scrubber").fill("30")
        check_looks(page, "replay")

        page.get_by_label("Step forward").focus()
        page.keyboard.press("Space")
        expect(position).to_contain_text("step 31 ")
        page.get_by_label("Step forward").blur()
        page.keyboard.press("Space")
        expect(position).not_to_contain_text("step 31 ")
        page.get_by_role("button", name="Pause").click()
        paused = position.text_content()
        page.wait_for_timeout(300)
        assert position.text_content() == paused
        page.locator("#speed").select_option("10000")
        page.keyboard.press("+")
        page.get_by_role("button", name="Play").click()
        expect(naive.locator(".said")).to_have_text("Solved.")
        assert shown(page, "naive")[1]["calls"] == 4209
        page.keyboard.press("Home")
        assert shown(page, "naive")[0] == shown(page, "mrv")[0] == PUZZLE


def check_replay_ending(browser):
    """The search passes the limit on steps, and finds no solution."""
    puzzle = "17.3.9..8.8..7..4........3.....5.3.......4.5...2...7.96.72........1.5.....5....92"
    run("replay", puzzle, "--out", "none.html")
    with Visit(browser, FOLDER / "none.html") as page:
        naive, position = page.locator("[data-solver=naive]"), page.locator("#position")
        expect(page.get_by_text("After 100,000 steps, naive skips")).to_be_in_viewport()
        assert "".join(naive.locator("th").all_text_contents()) == "123456789" * 2
        page.keyboard.press("End")
        assert shown(page, "naive")[0] == puzzle
        expect(naive.locator(".said")).to_contain_text("No solution: every choice")
        expect(position).to_have_text("step 100,001 of 100,001")
        expect(naive.locator("figcaption")).to_contain_text(
            "now 0. This board stops at step 100,001"
        )

        page.locator("#scrubber").fill("500")
        page.goto("about:blank")
        page.go_back()
        expect(position).to_contain_text(f"step {page.locator('#scrubber').input_value()} of")


def check_replay_candidates(browser):
    """The third cell can take 1, 2 or 4, and placing the 1 there takes it from the seventh."""
    run("replay", PUZZLE, "--solvers", "forward,arc", "--out", "candidates.html")
    with Visit(browser, FOLDER / "candidates.html") as page:
        forward, arc = (page.locator(f"[data-solver={name}]") for name in ("forward", "arc"))
        expect(forward.locator("td").nth(2)).to_have_text("124")
        page.keyboard.press("ArrowRight")
        assert set(forward.locator("s").all_text_contents()) == {"1"}
        expect(forward.locator("td").nth(6).locator("s")).to_have_text("1")
        expect(arc.locator(".said")).to_contain_text("A cell with one candidate")
        check_looks(page, "candidates")
        while "no candidate left" not in forward.locator(".said").text_content():
            page.keyboard.press("ArrowRight")
        expect(forward.locator(".trying.emptied")).to_have_text("")
        page.keyboard.press("Home")
        expect(arc.locator("td").nth(2)).to_have_text("124")


def check_replay_counters(browser, puzzle, solvers, limit):
    """The page counts the steps itself, and must come to what the solver reports."""
    budget = ["--max-calls", "50000"]
    run("replay", puzzle, "--solvers", solvers, *budget, "--trace-limit", limit, "--out", "a.html")
    with Visit(browser, FOLDER / "a.html") as page:
        for solver in solvers.split(","):
            trace = run("solve", puzzle, "--solver", solver, *budget, "--trace", "--json")
            end = json.loads(trace.splitlines()[-1])
            keys = ["calls", "backtracks", "max_depth", "checks"]
            counters = {key: end[key] for key in keys if end[key] is not None}
            page.keyboard.press("End")
            board, final = shown(page, solver)
            assert final == counters and end["solution"] in (board, None), solver
            panel = page.locator(f"[data-solver='{solver}']")
            if f"{solver} skips" not in page.locator("body").inner_text():
                last = panel.locator("figcaption").text_content().split()[-1]
                page.locator("#scrubber").fill(str(int(re.sub("[,.]", "", last)) - 1))
                counted = shown(page, solver)[1]
                assert all(counted[key] == counters[key] for key in keys[:3]), solver
        check_looks(page, f"replay-{len(puzzle)}")


def check_explanation(browser):
    """The page keeps the candidates itself, and must strike out just what each step says."""
    puzzle = run("generate", "--level", "expert").decode().strip()
    run("explain", puzzle, "--out", "steps.html")
    steps = json.loads(run("explain", puzzle, "--json"))["steps"]
    number, step = next((n, step) for n, step in enumerate(steps, 1) if step["eliminations"])
    with Visit(browser, FOLDER / "steps.html") as page:
        cells = page.locator("td")
        page.locator(".steps button").nth(number - 1).click()
        expect(page.locator("#position")).to_have_text(f"step {number} of {len(steps)}")
        expect(page.locator(".said")).to_contain_text(step["text"])
        expect(page.locator("td.blocking")).to_have_count(len(step["cells"]))
        expect(page.locator("td s")).to_have_count(len(step["eliminations"]))
        gone = step["eliminations"][0]
        cell = cells.nth(9 * gone["row"] + gone["column"] - 10)
        assert str(gone["digit"]) in cell.locator("s").all_text_contents()
        check_looks(page, "explanation")
        page.keyboard.press("ArrowLeft")
        assert str(gone["digit"]) in cell.locator("span").all_text_contents()
        page.keyboard.press("End")
        assert "".join(cells.all_text_contents()) == run("solve", puzzle).decode().strip()


NINEBENCH, SCREENSHOTS = Path(sys.argv[1]).resolve(), "".join(sys.argv[2:3])
with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
    FOLDER = Path(temporary)
    for copy in (HOSTILE, "a/p.csv", "b/p.csv"):
        (FOLDER / copy).parent.mkdir(exist_ok=True)
        shutil.copy(EASY, FOLDER / copy)
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    large = run("generate", "--size", "16", "--clues", "170").decode().strip()
    run("generate", "--clues", "30-50", "--count", "5", "--out", "sweep.csv")
    checks = [(check_report, name, *page) for name, page in PAGES.items()] + [
        (check_report_controls,),
        (check_switches,),
        (check_phone,),
        (check_replay_controls,),
        (check_replay_ending,),
        (check_replay_candidates,),
        (check_explanation,),
        (check_replay_counters, PUZZLE, "lcv+arc,forward+random+restarts", "45000"),
        (check_replay_counters, PUZZLE, "brute,naive,cursor,bitmask,mrv-scan,mrv", "45000"),
        (check_replay_counters, "1.....2..3.....4", "naive,mrv", "9"),
        (check_replay_counters, large, "bitmask,mrv", "100000"),
    ]
    for check, *details in checks:
        print(check.__name__, *details[:1], flush=True)
        check(chromium, *details)
print(f"{len(checks)} passed, 0 failed")
