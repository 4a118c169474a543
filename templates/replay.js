// Plays recorded searches. It decides nothing about them: every move is one that a solver made.

/**
 * @typedef {number[]} Move An action, a cell, a digit, the scans since the last move, and then any blocking
 *   cells and any candidates that it strikes out or puts back. A candidate is -(32 * cell + digit).
 * @typedef {Record<string, number>} Counters
 * @typedef {{moves: Move[], pencilmarks: number[] | null, end: {text: string, cells: number[], pencilmarks: number[] | null, counters: Counters}}} Search
 */

const [CHOOSE, UNDO, REFUSE, DEAD_END, INFER, RESTART] = [0, 1, 2, 3, 4, 5];
/** The columns of a chart of depth. */
const COLUMNS = 400;

/** @type {{searches: Search[], groups: string}} */
const { searches, groups } = data;

/** @type {(cell: number) => string} */
const cellName = (cell) => `row ${Math.floor(cell / side) + 1}, column ${(cell % side) + 1}`;

/** @type {(move: Move) => number[]} */
const blockersOf = (move) => move.slice(4).filter((value) => value >= 0);
/** @type {(move: Move) => number[]} Each as 32 * cell + digit. */
const candidatesOf = (move) => move.filter((value) => value < 0).map((value) => -value);

/** @type {(move: Move, cells: number[], hasCandidates: boolean) => string} */
function describe(move, cells, hasCandidates) {
  const [[action, cell, digit], blockers, count] = [move, blockersOf(move), candidatesOf(move).length];
  const [at, symbol, candidates] = [cellName(cell), symbols[digit], `${count} candidate${count === 1 ? "" : "s"}`];
  const passed = new Intl.ListFormat("en-GB").format(blockers.map((other) => symbols[cells[other]]));
  const used = blockers.length === 1 ? `It skips ${passed}, which is` : `It skips ${passed}, which are`;
  if (action === CHOOSE && count) return `Place ${symbol} in ${at}. That strikes out ${candidates}.`;
  if (action === CHOOSE) return `Place ${symbol} in ${at}.${blockers.length ? ` ${used} already used in ${groups}.` : ""}`;
  if (action === UNDO) return `Take back the ${symbol} in ${at}.`;
  if (action === REFUSE) return `Try ${symbol} in ${at}. It clashes with the ${symbol} in ${cellName(blockers[0])}.`;
  if (action === INFER) return `A cell with one candidate must take it, so the cells that must differ from it cannot. That strikes out ${candidates}.`;
  if (action === RESTART) return "This try has used up its calls. Start again, in another random order.";
  return hasCandidates ? `The cell in ${at} has no candidate left, so go back.` : `No digit fits in ${at}, so go back.`;
}

/** One search on its board. */
class Panel {
  /**
   * @param {HTMLElement} root
   * @param {Search} search
   */
  constructor(root, { moves, pencilmarks, end }) {
    this.root = root;
    this.moves = moves;
    this.end = end;
    this.cells = [...puzzle];
    /** For each cell, a set with bit d for digit d, or null if this solver's candidates are not shown. */
    this.pencilmarks = pencilmarks;
    /** The moves that are on the board. */
    this.played = 0;
    /** @type {Counters[]} The counters before any move, and after each. */
    this.history = [{ calls: 1, backtracks: 0, max_depth: 0, checks: 0, depth: 0 }];
    for (const [action, , , scans] of moves) {
      const before = this.history[this.history.length - 1];
      const [down, up] = [Number(action === CHOOSE), Number(action === UNDO)];
      const depth = before.depth + down - up;
      const [calls, backtracks] = [before.calls + down, before.backtracks + up];
      this.history.push({ calls, backtracks, max_depth: Math.max(before.max_depth, depth), checks: before.checks + scans, depth });
    }
    find(".depth", HTMLElement, root).hidden = false;
    find(".all", SVGPathElement, root).setAttribute("d", this.outline(moves.length));
  }

  /** @type {(steps: number) => string} The area under the depth, up to that step. */
  outline(steps) {
    const [all, deepest] = [this.moves.length, this.history[this.moves.length].max_depth];
    let path = "M0,60";
    for (let column = 1; all > 0 && column <= (COLUMNS * steps) / all; column++) {
      const { depth } = this.history[Math.ceil((column * all) / COLUMNS)];
      path += `V${60 - (58 * depth) / Math.max(deepest, 1)}H${column}`;
    }
    return `${path}V60z`;
  }

  /** @param {number} step One past the last move is the end, as the solver gave it. */
  show(step) {
    const target = Math.min(step, this.moves.length);
    while (this.played !== target) {
      const isForward = this.played < target;
      const next = this.moves[isForward ? this.played++ : --this.played];
      const [action, cell, digit] = next;
      if (this.pencilmarks) for (const candidate of candidatesOf(next)) this.pencilmarks[candidate >> 5] ^= 1 << (candidate & 31);
      if (action === CHOOSE || action === UNDO) this.cells[cell] = (action === CHOOSE) === isForward ? digit : 0;
    }
    const isOver = step > this.moves.length;
    const move = isOver ? undefined : this.moves[target - 1];
    const { cells, pencilmarks } = isOver ? this.end : this;
    this.drawBoard(cells, pencilmarks, move);
    find(".said", HTMLElement, this.root).textContent = isOver ? this.end.text : move ? describe(move, cells, this.pencilmarks !== null) : "This is the puzzle, before the first step.";
    const counters = isOver ? this.end.counters : this.history[target];
    for (const element of this.root.querySelectorAll("dd")) {
      element.textContent = grouped(counters[element.dataset.counter ?? ""]);
    }
    find(".past", SVGPathElement, this.root).setAttribute("d", this.outline(target));
    const depth = cells.filter((digit, cell) => digit !== puzzle[cell]).length;
    const caption = `This graph shows the depth, which is now ${depth}. This board stops at step ${grouped(this.moves.length + 1)}.`;
    find("figcaption", HTMLElement, this.root).textContent = caption;
  }

  /** @type {(cells: number[], pencilmarks: number[] | null, move: Move | undefined) => void} */
  drawBoard(cells, pencilmarks, move) {
    const [[action, own, digit], blockers] = [move ?? [], blockersOf(move ?? [])];
    const at = action <= DEAD_END ? own : -1;
    const struck = new Set(move && action !== UNDO ? candidatesOf(move) : []);
    this.root.querySelectorAll("td").forEach((element, cell) => {
      const isGone = cell === at && (action === UNDO || action === REFUSE);
      const value = isGone ? digit : cells[cell];
      element.textContent = value ? symbols[value] : "";
      const candidates = value ? undefined : pencilmarks?.[cell];
      if (candidates !== undefined) element.append(drawCandidates(candidates, (own) => struck.has(32 * cell + own)));
      element.classList.toggle("emptied", candidates === 0);
      element.classList.toggle("open", puzzle[cell] === 0);
      element.classList.toggle("trying", cell === at);
      element.classList.toggle("gone", isGone);
      element.classList.toggle("blocking", blockers.includes(cell));
    });
  }
}

const panels = [...document.querySelectorAll("section")].map((root, index) => new Panel(root, searches[index]));
const last = 1 + Math.max(...searches.map((search) => search.moves.length));
startPlayer(last, (step) => panels.forEach((panel) => panel.show(step)), 2);
