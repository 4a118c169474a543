/* A plug-in solver.
 *
 *   cc -O2 -shared -fPIC examples/plugin.c -o plugin.so
 *   ninebench bench --solvers bitmask --plugin c=./plugin.so:solve
 *
 * On Windows, build plugin.dll in the same way, with MinGW's gcc.
 */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct search {
    char cells[81];
    unsigned rows[9], columns[9], boxes[9];
    size_t found, limit, guesses;
    char *solution;
};

static int box_of(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

static void toggle(struct search *s, int cell, unsigned bit) {
    s->rows[cell / 9] ^= bit;
    s->columns[cell % 9] ^= bit;
    s->boxes[box_of(cell)] ^= bit;
}

static void explore(struct search *s, int cell) {
    while (cell < 81 && s->cells[cell] != '.') cell++;
    if (cell == 81) {
        if (s->found++ == 0) memcpy(s->solution, s->cells, 81);
        return;
    }
    unsigned left = 0x1FF & ~(s->rows[cell / 9] | s->columns[cell % 9] | s->boxes[box_of(cell)]);
    for (; left != 0 && s->found < s->limit; left &= left - 1) {
        int digit = __builtin_ctz(left);
        s->guesses++;
        s->cells[cell] = (char)('1' + digit);
        toggle(s, cell, 1u << digit);
        explore(s, cell + 1);
        toggle(s, cell, 1u << digit);
    }
    s->cells[cell] = '.';
}

/* Returns the number of solutions found, up to `limit`, and writes the first to `solution`. */
#ifdef _WIN32
__declspec(dllexport)
#endif
size_t solve(const char *puzzle, size_t limit, uint32_t config, char *solution, size_t *guesses) {
    (void)config;
    struct search s = {.limit = limit, .solution = solution};
    memcpy(s.cells, puzzle, 81);
    for (int cell = 0; cell < 81; cell++) {
        if (puzzle[cell] != '.') toggle(&s, cell, 1u << (puzzle[cell] - '1'));
    }
    explore(&s, 0);
    *guesses = s.guesses;
    return s.found;
}
