/*
 * The Hybrid Knight (UVa 10477), in the ANSI C that UVa compiles.
 *
 * A piece cycles through three moves, may open with any of them, and may finish with one diagonal
 * step. Its future depends only on its square and on the move that is due, so a breadth-first
 * search over those 3 N^2 states finds the shortest routes. The diagonal step ends a route: it can
 * lower a square's distance, but never enters the queue.
 *
 * One search answers every query with the same start. Time O(N^4 + S) a set, memory O(N^4).
 */
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = 20, MAX_SQUARES = MAX_SIDE * MAX_SIDE, TURNS = 3, UNREACHED = UCHAR_MAX };

struct move {
    int count;
    int steps[8][2];
};

/* The knight's move, the long knight's move, and one square along a row or column. */
static const struct move CYCLE[TURNS] = {
    {8, {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}}},
    {8, {{1, 3}, {3, 1}, {-1, 3}, {-3, 1}, {1, -3}, {3, -1}, {-1, -3}, {-3, -1}}},
    {4, {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}},
};

static const struct move DIAGONAL = {4, {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

struct state {
    int square, turn, moves;
};

/* The square that `step` leads to, or -1 if that is off the board. */
static int after(int side, int square, const int step[2])
{
    int row = square / side + step[0], column = square % side + step[1];
    return row >= 0 && row < side && column >= 0 && column < side ? row * side + column : -1;
}

/* Fills `distance` with the fewest moves from `start` to each square. */
static void search(int side, int start, unsigned char distance[MAX_SQUARES])
{
    struct state queue[TURNS * MAX_SQUARES];
    char seen[MAX_SQUARES][TURNS] = {{0}};
    int head, tail, i;

    memset(distance, UNREACHED, MAX_SQUARES);
    for (tail = 0; tail < TURNS; tail++) {
        queue[tail].square = start;
        queue[tail].turn = tail;
        queue[tail].moves = 0;
        seen[start][tail] = 1;
    }
    for (head = 0; head < tail; head++) {
        struct state here = queue[head], next;
        next.turn = (here.turn + 1) % TURNS;
        next.moves = here.moves + 1;

        if (here.moves < distance[here.square])
            distance[here.square] = (unsigned char)here.moves;
        for (i = 0; i < DIAGONAL.count; i++) {
            int end = after(side, here.square, DIAGONAL.steps[i]);
            if (end >= 0 && next.moves < distance[end])
                distance[end] = (unsigned char)next.moves;
        }
        for (i = 0; i < CYCLE[here.turn].count; i++) {
            next.square = after(side, here.square, CYCLE[here.turn].steps[i]);
            if (next.square >= 0 && !seen[next.square][next.turn]) {
                seen[next.square][next.turn] = 1;
                queue[tail++] = next;
            }
        }
    }
}

/* Reads one set's queries and answers them. Returns 0 if the input is bad. */
static int answer_set(int side, long queries)
{
    static unsigned char distances[MAX_SQUARES][MAX_SQUARES];
    char searched[MAX_SQUARES] = {0};
    int begin, end;

    for (; queries > 0; queries--) {
        if (scanf("%d %d", &begin, &end) != 2)
            return 0;
        if (begin < 1 || begin > side * side || end < 1 || end > side * side)
            return 0;
        if (!searched[begin - 1]) {
            search(side, begin - 1, distances[begin - 1]);
            searched[begin - 1] = 1;
        }
        printf("%d\n", distances[begin - 1][end - 1]);
    }
    return 1;
}

int main(void)
{
    int set, side;
    long queries;

    for (set = 1; scanf("%d", &side) == 1 && side != 0; set++) {
        printf("Set %d:\n", set);
        if (side < 1 || side > MAX_SIDE || scanf("%ld", &queries) != 1
            || !answer_set(side, queries)) {
            fprintf(stderr, "set %d is not `N S` and S pairs of squares, with N <= 20\n", set);
            return 1;
        }
    }
    return 0;
}
