// Shows the steps of an explanation on a board with candidates. It deduces nothing itself.

/**
 * @typedef {{row: number, column: number}} Cell
 * @typedef {Cell & {digit: number}} Candidate
 * @typedef {{cells: Cell[], placements: Candidate[], eliminations: Candidate[]}} Step
 */

/** @type {{boxes: number[], steps: Step[]}} */
const { boxes, steps } = data;
const list = find(".steps", HTMLOListElement);
const buttons = [...list.querySelectorAll("button")];

/** @type {(cell: Cell) => number} */
const indexOf = ({ row, column }) => (row - 1) * side + column - 1;
/** @type {(a: number, b: number) => boolean} */
const shareUnit = (a, b) => Math.floor(a / side) === Math.floor(b / side) || a % side === b % side || boxes[a] === boxes[b];

/** @typedef {{cells: number[], candidates: number[]}} Board A cell's candidates are a set with bit d for digit d. */

/** @type {(board: Board, cell: number, digit: number) => Board} */
const placed = ({ cells, candidates }, cell, digit) => ({
  cells: cells.map((own, other) => (other === cell ? digit : own)),
  candidates: candidates.map((own, other) => (shareUnit(cell, other) ? own & ~(1 << digit) : own)),
});

const empty = { cells: puzzle.map(() => 0), candidates: puzzle.map(() => 2 ** (side + 1) - 2) };
/** @type {Board[]} The board before any step, and after each. */
const boards = [puzzle.reduce((board, digit, cell) => (digit ? placed(board, cell, digit) : board), empty)];
for (const { placements, eliminations } of steps) {
  const before = boards[boards.length - 1];
  const after = placements.reduce((board, one) => placed(board, indexOf(one), one.digit), { ...before, candidates: [...before.candidates] });
  for (const one of eliminations) after.candidates[indexOf(one)] &= ~(1 << one.digit);
  boards.push(after);
}

/** @param {number} number Of the latest step on the board, from 1. */
function showStep(number) {
  const { cells: cited, placements, eliminations } = steps[number - 1] ?? { cells: [], placements: [], eliminations: [] };
  const { cells, candidates } = boards[number];
  document.querySelectorAll("td").forEach((element, cell) => {
    /** @type {(one: Cell) => boolean} */
    const isHere = (one) => indexOf(one) === cell;
    const struck = eliminations.filter(isHere).map((one) => one.digit);
    element.replaceChildren(cells[cell] ? symbols[cells[cell]] : drawCandidates(candidates[cell], (digit) => struck.includes(digit)));
    element.classList.toggle("open", puzzle[cell] === 0);
    element.classList.toggle("trying", placements.some(isHere));
    element.classList.toggle("blocking", cited.some(isHere) && !placements.some(isHere));
  });
  const current = buttons[number - 1];
  find(".said", HTMLElement).textContent = current?.textContent ?? "This is the puzzle, before the first step.";
  buttons.forEach((button) => button.setAttribute("aria-current", String(button === current)));
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 3;
}

const goTo = startPlayer(steps.length, showStep, 0);
buttons.forEach((button, index) => button.addEventListener("click", () => goTo(index + 1)));
