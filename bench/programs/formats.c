// The programs of the shrinking benchmark. FORMAT picks an input format, and ROLE a program.
//
// Each format is one function, which reads an input strictly and says whether it shows the fault.
// The validator only reads; the brute prints 0; the solution prints 1 where the fault shows.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALIDATOR, BRUTE, SOLUTION };
enum { MAX = 200, VALUE = 1000 };

static int a[MAX + 1], b[MAX + 1], degree[MAX + 1], leader[MAX + 1], weight[MAX + 1][MAX + 1];
static char text[MAX + 1][MAX + 2];

static void require(int holds) {
    if (!holds) exit(1);
}

// Reads a number within bounds, and the character that must follow it.
static int number(int low, int high, char end) {
    int value, first = getchar();
    require(first == '-' || (first >= '0' && first <= '9'));
    ungetc(first, stdin);
    require(scanf("%9d", &value) == 1 && low <= value && value <= high && getchar() == end);
    return value;
}

static void array(int *items, int first, int last, int low, int high) {
    for (int i = first; i <= last; i++) items[i] = number(low, high, i < last ? ' ' : '\n');
}

static void word(char *letters, int length, const char *alphabet) {
    require(fgets(letters, MAX + 2, stdin) != NULL);
    require((int)strspn(letters, alphabet) == length && letters[length] == '\n');
}

static int find(int vertex) { return leader[vertex] == vertex ? vertex : find(leader[vertex]); }

// Reads a connected simple graph whose vertices are numbered from `first`.
static void graph(int n, int m, int first, int is_weighted) {
    memset(weight, 0, sizeof weight);
    for (int v = 0; v <= n; v++) leader[v] = v, degree[v] = 0;
    int parts = n;
    while (m--) {
        int u = number(first, first + n - 1, ' ');
        int v = number(first, first + n - 1, is_weighted ? ' ' : '\n');
        require(u != v && !weight[u][v]);
        weight[u][v] = weight[v][u] = is_weighted ? number(1, VALUE, '\n') : 1;
        degree[u]++, degree[v]++;
        if (find(u) != find(v)) leader[find(u)] = find(v), parts--;
    }
    require(parts == 1);
}

static int has_degree(int n, int wanted) {
    int found = 0;
    for (int v = 0; v <= n; v++) found |= degree[v] >= wanted;
    return found;
}

static int falls_twice(int n) {
    int found = 0;
    for (int i = 3; i <= n; i++) found |= a[i - 2] > a[i - 1] && a[i - 1] > a[i];
    return found;
}

static int plain_array(void) {
    int n = number(1, MAX, '\n');
    array(a, 1, n, 1, VALUE);
    return falls_twice(n);
}

static int two_arrays(void) {
    int n = number(1, MAX, ' '), found = 0;
    number(1, n, '\n');
    array(a, 1, n, 1, VALUE);
    array(b, 1, n, 1, VALUE);
    for (int i = 2; i <= n; i++) found |= a[i - 1] < a[i] && b[i - 1] > b[i];
    return found;
}

static int permutation(void) {
    int n = number(1, MAX, '\n'), found = 0;
    array(a, 1, n, 1, n);
    for (int i = 1; i <= n; i++) require(!b[a[i]]++), found |= a[a[i]] != i;
    return found;
}

static int range_queries(void) {
    int n = number(1, MAX, ' '), q = number(1, MAX, '\n'), found = 0;
    array(a, 1, n, 1, VALUE);
    while (q--) {
        int left = number(1, n, ' '), right = number(left, n, '\n');
        found |= right - left >= 2 && a[left] > a[right];
    }
    return found;
}

static int mixed_queries(void) {
    int n = number(1, MAX, '\n'), found = 0;
    array(a, 1, n, 1, VALUE);
    for (int q = number(1, MAX, '\n'); q--;) {
        int kind = number(1, 2, ' '), at = number(1, n, ' ');
        if (kind == 1) b[at] = number(1, VALUE, '\n');
        else found |= number(at, n, '\n') > at && b[at];
    }
    return found;
}

static int string_queries(void) {
    int n = number(1, MAX, ' '), q = number(1, MAX, '\n'), found = 0;
    word(text[0], n, "abcz");
    while (q--) {
        int left = number(1, n, ' '), right = number(left, n, '\n');
        found |= text[0][right - 1] == 'z';
    }
    return found;
}

static int string_with_bound(void) {
    int n = number(1, MAX, '\n');
    word(text[0], n, "abcz");
    int at = number(1, n, '\n');
    return text[0][at - 1] >= 'c';
}

static int grid(void) {
    int height = number(1, MAX, ' '), width = number(1, MAX, '\n'), found = 0;
    for (int row = 0; row < height; row++) {
        word(text[row], width, ".#");
        for (int at = 1; row > 0 && at < width; at++)
            found |= text[row][at] == '#' && text[row - 1][at - 1] == '#';
    }
    return found;
}

static int matrix(void) {
    int n = number(1, MAX, '\n'), found = 0;
    for (int row = 1; row <= n; row++) array(weight[row], 1, n, 0, VALUE);
    int from = number(1, n, ' '), to = number(1, n, '\n');
    for (int via = 1; via <= n; via++) {
        require(weight[via][via] == 0);
        found |= weight[from][via] + weight[via][to] < weight[from][to];
    }
    return found;
}

static int tree(void) {
    int n = number(1, MAX, '\n');
    graph(n, n - 1, 1, 0);
    return has_degree(n, 3);
}

static int tree_with_values(int n) {
    int found = 0;
    array(a, 1, n, 1, VALUE);
    graph(n, n - 1, 1, 0);
    for (int v = 1; v <= n; v++) found |= degree[v] >= 2 && a[v] > VALUE / 2;
    return found;
}

static int valued_tree(void) { return tree_with_values(number(1, MAX, '\n')); }

static int weighted_tree_from_zero(void) {
    int n = number(1, MAX, '\n');
    graph(n, n - 1, 0, 1);
    return has_degree(n, 3);
}

static int parents(void) {
    int n = number(2, MAX, '\n'), found = 0;
    for (int v = 2; v <= n; v++) b[v] = number(1, v - 1, v < n ? ' ' : '\n');
    array(a, 1, n, 1, VALUE);
    for (int v = 2; v <= n; v++) found |= b[v] > 1 && a[v] > a[b[v]];
    return found;
}

static int coloured_tree(void) {
    int n = number(1, MAX, '\n'), found = 0;
    word(text[0], n, "BW");
    graph(n, n - 1, 1, 0);
    for (int v = 1; v <= n; v++) found |= degree[v] >= 3 && text[0][v - 1] == 'W';
    return found;
}

static int graph_queries(void) {
    int n = number(1, MAX, ' '), m = number(0, MAX, '\n'), found = 0;
    graph(n, m, 1, 1);
    for (int q = number(1, MAX, '\n'); q--;) {
        int from = number(1, n, ' '), to = number(1, n, '\n');
        found |= from != to && !weight[from][to];
    }
    return found;
}

static int graph_with_ends(void) {
    int n = number(2, MAX, ' '), m = number(1, MAX, ' ');
    int from = number(1, n, ' '), to = number(1, n, '\n');
    require(from != to);
    array(a, 1, n, 1, VALUE);
    graph(n, m, 1, 1);
    return m >= n;
}

static int counted(int (*test)(void)) {
    int found = 0;
    for (int tests = number(1, MAX, '\n'); tests--;) found |= test();
    return found;
}

static int counted_trees(void) { return counted(valued_tree); }

static int counted_graphs(void) { return counted(graph_queries); }

static int closed_trees(void) {
    int found = 0;
    for (int n; (n = number(0, MAX, '\n'));) found |= tree_with_values(n);
    return found;
}

// The fault needs two tests: a large tree, and then a smaller one.
static int stale_trees(void) {
    int found = 0, previous = 0;
    for (int tests = number(1, MAX, '\n'); tests--;) {
        int n = number(1, MAX, '\n');
        found |= tree_with_values(n) && n < previous;
        previous = n;
    }
    return found;
}

int main(void) {
    int (*formats[])(void) = {
        plain_array, two_arrays, permutation, range_queries, mixed_queries, string_queries,
        string_with_bound, grid, matrix, tree, valued_tree, weighted_tree_from_zero, parents,
        coloured_tree, graph_queries, graph_with_ends, counted_trees, counted_graphs, closed_trees,
        stale_trees,
    };
    int shows_fault = formats[FORMAT]();
    require(getchar() == EOF);
    if (ROLE != VALIDATOR) printf("%d\n", ROLE == SOLUTION && shows_fault);
}
