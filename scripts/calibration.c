/* Solvers whose speed is known, for calibrate.py. Built as a library, it has the plug-ins `slowed` and
 * `laboured`. Built as a program, it calls any plug-in in one of two ways:
 *
 *   calibration loop LIBRARY SYMBOL LIMIT < PUZZLES    prints the puzzles a second of a plain loop
 *   calibration exec|plain LIBRARY SYMBOL CONFIG       speaks the line protocol, with `ns` or without
 */
#define _POSIX_C_SOURCE 200809L
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "../examples/plugin.c"

typedef size_t solver(const char *, size_t, uint32_t, char *, size_t *);

static long long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

/* The example plug-in, followed by a wait of so many percent of the time that it took. */
size_t slowed(const char *puzzle, size_t limit, uint32_t percent, char *solution, size_t *guesses) {
    long long started = now();
    size_t found = solve(puzzle, limit, 0, solution, guesses);
    long long until = started + (now() - started) * (100 + percent) / 100;
    while (now() < until) {}
    return found;
}

/* The example plug-in, followed by so many units of arithmetic for each digit that it placed. One
 * unit takes some fifty times as long as the placing, so four units take nearly four times as long
 * as one. Unlike a wait on the clock, this is the same work however often it is interrupted. */
size_t laboured(const char *puzzle, size_t limit, uint32_t units, char *solution, size_t *guesses) {
    size_t found = solve(puzzle, limit, 0, solution, guesses);
    uint64_t state = found;
    for (size_t step = 0; step < *guesses * units * 400; step++) {
        state = (state ^ state >> 29) * 0x9E3779B97F4A7C15u + 1;
    }
    volatile uint64_t result = state;
    (void)result;
    return found;
}

static void loop(solver *function, size_t limit) {
    static char puzzles[200000][96];
    char solution[256];
    size_t count = 0, guesses;
    while (count < sizeof puzzles / sizeof *puzzles && scanf("%81s", puzzles[count]) == 1) count++;
    for (size_t i = 0; i < count / 10; i++) function(puzzles[i], limit, 0, solution, &guesses);
    long long started = now();
    for (size_t i = 0; i < count; i++) function(puzzles[i], limit, 0, solution, &guesses);
    printf("%f\n", count * 1e9 / (now() - started));
}

static void answer(solver *function, uint32_t config, int with_ns) {
    char puzzle[256], solution[256] = {0};
    size_t guesses;
    while (scanf("%81s", puzzle) == 1) {
        long long started = now();
        size_t found = function(puzzle, 1, config, solution, &guesses);
        long long ns = now() - started;
        printf(with_ns ? "%.81s ns=%lld\n" : "%.81s\n", found ? solution : "none", ns);
        fflush(stdout);
    }
}

int main(int count, char **words) {
    void *library = count == 5 ? dlopen(words[2], RTLD_NOW) : NULL;
    solver *function = library ? (solver *)dlsym(library, words[3]) : NULL;
    if (!function) return 2;
    if (strcmp(words[1], "loop") == 0) {
        loop(function, (size_t)atoi(words[4]));
    } else {
        answer(function, (uint32_t)atoi(words[4]), strcmp(words[1], "exec") == 0);
    }
    return 0;
}
