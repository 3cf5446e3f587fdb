// Reiter's automaton as a textbook has it: floats, and a pass each for the receptive cells, the
// diffusion and the sum. It has the grid of Frazil's snow, and the weather of its preset `ribs`.

#include <stdbool.h>

enum { COLUMNS = 320, ROWS = 240, NEIGHBOURS = 6 };

static const float ALPHA = 1.0f, BETA = 0.8f, GAMMA = 0.01f;

// Column and row steps to the neighbours. Odd columns lie half a cell lower than even ones.
static const int AROUND[2][NEIGHBOURS][2] = {
    {{0, -1}, {0, 1}, {-1, -1}, {-1, 0}, {1, -1}, {1, 0}},
    {{0, -1}, {0, 1}, {-1, 0}, {-1, 1}, {1, 0}, {1, 1}},
};

struct cell {
    float water, diffusing, held, diffused;
};

// The rim stays at the background level.
struct cell grid[ROWS][COLUMNS];

#define EACH_INNER_CELL                  \
    for (int y = 1; y < ROWS - 1; y++) \
        for (int x = 1; x < COLUMNS - 1; x++)

static const struct cell *neighbour(int x, int y, int index) {
    return &grid[y + AROUND[x % 2][index][1]][x + AROUND[x % 2][index][0]];
}

// The bench stops the board here to count.
__attribute__((noinline)) void step(void) {
    EACH_INNER_CELL {
        struct cell *cell = &grid[y][x];
        bool is_receptive = cell->water >= 1.0f;
        for (int index = 0; index < NEIGHBOURS; index++) {
            is_receptive = is_receptive || neighbour(x, y, index)->water >= 1.0f;
        }
        cell->diffusing = is_receptive ? 0.0f : cell->water;
        cell->held = is_receptive ? cell->water + GAMMA : 0.0f;
    }
    EACH_INNER_CELL {
        float sum = 0.0f;
        for (int index = 0; index < NEIGHBOURS; index++) sum += neighbour(x, y, index)->diffusing;
        const float own = grid[y][x].diffusing;
        grid[y][x].diffused = own + ALPHA / 2 * (sum * (1.0f / NEIGHBOURS) - own);
    }
    EACH_INNER_CELL grid[y][x].water = grid[y][x].diffused + grid[y][x].held;
}

void grow(void) {
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) grid[y][x].water = grid[y][x].diffusing = BETA;
    }
    grid[ROWS / 2][COLUMNS / 2].water = 1.0f;
    for (;;) step();
}

// Takes a stack, and turns the floating-point unit on.
__attribute__((naked)) void _start(void) {
    __asm__(
        "mov sp, #0x1000000\n"
        "mov r0, #0xF << 20\n"
        "mcr p15, 0, r0, c1, c0, 2\n"
        "isb\n"
        "mov r0, #1 << 30\n"
        "vmsr fpexc, r0\n"
        "b grow");
}
