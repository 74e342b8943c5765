#include "classfile/analyse/coverage.h"

#include <string.h>

#include "engine/matrix/builder.h"

enum { WORD_BITS = 32 };

typedef struct {
    uint32_t first, count;
} column_span;

typedef struct {
    java_analysis analysis;
    java_unit unit;
    ordo_builder rows;
    uint32_t columns;
    column_span *spans; /* by method */

    java_graph graph;
    bool *reached;   /* by node */
    uint32_t *queue; /* the nodes reached, in the order they were */
    uint32_t queued;
} search;

static void assign_columns(java_program *program, search *walk)
{
    walk->spans = java_allocate(&program->scratch, program->method_count, sizeof *walk->spans);
    for (uint32_t i = 0; i < program->classes.count; i++) {
        const java_methods *methods = &program->classes.items[i]->methods;
        for (uint32_t j = 0; j < methods->count; j++) {
            const java_method *method = methods->items[j];
            if (!method->is_unit)
                continue;
            uint32_t count = walk->unit == JAVA_BY_METHOD ? 1 : method->lines.count;
            walk->spans[method->id] = (column_span){walk->columns, count};
            walk->columns += count;
            if (walk->columns > ORDO_MAX_UNITS)
                java_abandon(&program->failure, ORDO_TOO_LARGE);
        }
    }
}

static void reach(search *walk, uint32_t node)
{
    if (!walk->reached[node]) {
        walk->reached[node] = true;
        walk->queue[walk->queued++] = node;
    }
}

static void reach_from(search *walk, const java_roots *roots)
{
    uint32_t next = walk->queued;
    for (uint32_t i = 0; i < roots->objects.count; i++)
        reach(walk, java_instantiate_node(&walk->graph, roots->objects.items[i]));
    for (uint32_t i = 0; i < roots->methods.count; i++) {
        reach(walk, java_run_node(roots->methods.items[i]));
        reach(walk, java_initialise_node(&walk->graph, roots->methods.items[i]->owner));
    }
    for (; next < walk->queued; next++) {
        java_edges edges = walk->graph.edges[walk->queue[next]];
        for (uint32_t i = 0; i < edges.count; i++)
            if (walk->reached[edges.items[i].guard])
                reach(walk, edges.items[i].target);
    }
}

static void set_span(uint32_t *row, column_span span)
{
    while (span.count > 0) {
        uint32_t offset = span.first % WORD_BITS;
        uint32_t bits = span.count < WORD_BITS - offset ? span.count : WORD_BITS - offset;
        row[span.first / WORD_BITS] |= UINT32_MAX >> (WORD_BITS - bits) << offset;
        span.first += bits;
        span.count -= bits;
    }
}

/* Marks the columns of the methods reached, and forgets the search. */
static void drain_into(search *walk, uint32_t *row)
{
    for (uint32_t i = 0; i < walk->queued; i++) {
        uint32_t node = walk->queue[i];
        walk->reached[node] = false;
        if (node < walk->graph.methods)
            set_span(row, walk->spans[node]);
    }
    walk->queued = 0;
}

static void cover(java_program *program, void *context)
{
    search *walk = context;
    assign_columns(program, walk);
    walk->graph = java_build_graph(program, walk->analysis);
    walk->reached = java_allocate(&program->scratch, walk->graph.nodes, sizeof *walk->reached);
    walk->queue = java_allocate(&program->scratch, walk->graph.nodes, sizeof *walk->queue);
    size_t words = walk->columns / WORD_BITS + 1;
    uint32_t *row = java_allocate(&program->scratch, words, sizeof *row);

    for (uint32_t i = 0; i < program->tests.count; i++) {
        const java_test *test = &program->tests.items[i];
        java_poll(program);
        if (test->fixtures) {
            reach_from(walk, test->fixtures);
            reach_from(walk, &test->own);
        }
        memset(row, 0, words * sizeof *row);
        drain_into(walk, row);
        ordo_status status = ordo_builder_add_bitset(&walk->rows, row, words);
        if (status != ORDO_OK)
            java_abandon(&program->failure, status);
    }
}

ordo_status java_cover(java_program *program, java_analysis analysis, java_unit unit,
                       ordo_matrix **matrix)
{
    search walk = {.analysis = analysis, .unit = unit};
    ordo_status status = java_attempt(program, cover, &walk);
    if (status == ORDO_OK)
        return ordo_builder_finish(&walk.rows, walk.columns, matrix);
    ordo_builder_discard(&walk.rows);
    *matrix = NULL;
    return status;
}
