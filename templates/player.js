// The controls and the drawing that a replay and an explanation share. The page's own script follows this one.

/** Steps a second. */
const SPEEDS = [1, 3, 10, 30, 100, 1000, 10000, 100000];

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} root
 * @returns {T}
 */
function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

const data = JSON.parse(find("#data", HTMLScriptElement).text);
/** @type {{puzzle: number[], symbols: string[]}} */
const { puzzle, symbols } = data;
const side = symbols.length - 1;

/** @type {(count: number) => string} */
const grouped = (count) => count.toLocaleString("en");

/** @type {(candidates: number, isStruck: (digit: number) => boolean) => HTMLElement} Each digit has its own place. */
function drawCandidates(candidates, isStruck) {
  const all = document.createElement("div");
  all.className = "pencilmarks";
  for (let digit = 1; digit <= side; digit++) {
    const one = all.appendChild(document.createElement(isStruck(digit) ? "s" : "span"));
    if (isStruck(digit) || (candidates >> digit) & 1) one.textContent = symbols[digit];
  }
  return all;
}

/**
 * Shows the controls, and step 0.
 * @param {number} last The number of the last step.
 * @param {(step: number) => void} show
 * @param {number} firstSpeed An index into SPEEDS.
 * @returns {(step: number) => void} A function that pauses, and goes to a step.
 */
function startPlayer(last, show, firstSpeed) {
  const [play, speed] = [find("#play", HTMLButtonElement), find("#speed", HTMLSelectElement)];
  const scrubber = find("#scrubber", HTMLInputElement);
  /** With the fraction of a step that playing has got into the next. */
  let position = 0;
  /** The frame that playing waits for, or 0 when paused. */
  let request = 0;

  /** @param {number} wanted */
  function seek(wanted) {
    position = Math.min(Math.max(wanted, 0), last);
    const step = Math.floor(position);
    show(step);
    scrubber.value = String(step);
    find("#position", HTMLOutputElement).value = `step ${grouped(step)} of ${grouped(last)}`;
  }

  function pause() {
    cancelAnimationFrame(request);
    request = 0;
    play.textContent = "Play";
  }

  function toggle() {
    if (request) return pause();
    if (position === last) seek(0);
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      // A tab that was hidden goes on where it was.
      seek(position + (Math.min(now - before, 250) / 1000) * SPEEDS[speed.selectedIndex]);
      before = now;
      if (position === last) pause();
      else request = requestAnimationFrame(tick);
    };
    request = requestAnimationFrame(tick);
    play.textContent = "Pause";
  }

  /** @param {number} step */
  function goTo(step) {
    pause();
    seek(step);
  }

  /** @type {(steps: number) => void} */
  const move = (steps) => goTo(Math.floor(position) + steps);

  /** @param {number} change */
  function shiftSpeed(change) {
    speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + change, 0), SPEEDS.length - 1);
  }

  /** @type {Record<string, (() => void) | undefined>} */
  const KEYS = {
    " ": toggle,
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    PageUp: () => move(-100),
    PageDown: () => move(100),
    Home: () => move(-last),
    End: () => move(last),
    "-": () => shiftSpeed(-1),
    "+": () => shiftSpeed(1),
    "=": () => shiftSpeed(1),
  };

  document.addEventListener("keydown", (event) => {
    const act = KEYS[event.key];
    const isForControl = event.key === " " && event.target instanceof Element && event.target.matches("button, select");
    if (!act || isForControl || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
  play.addEventListener("click", toggle);
  find("#back", HTMLButtonElement).addEventListener("click", () => move(-1));
  find("#forward", HTMLButtonElement).addEventListener("click", () => move(1));
  scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));

  speed.append(...SPEEDS.map((steps) => new Option(`${grouped(steps)} step${steps === 1 ? "" : "s"} a second`, String(steps))));
  speed.selectedIndex = firstSpeed;
  scrubber.max = String(last);
  find("#controls", HTMLElement).hidden = false;
  seek(0);
  return goTo;
}
