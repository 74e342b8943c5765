/* Every distance follows from dot products. Neighbouring tests of a suite cover nearly the same,
 * so each point is written as a step from the one before; the products of the short steps, summed
 * along both axes, are the products of the points. All in integers, so nothing is lost. */
#include "engine/techniques/distances.h"

#include <math.h>
#include <string.h>

#include "engine/base/memory.h"
#include "engine/base/rng.h"
#include "engine/techniques/numbering.h"

enum { WHOLE_SHARE = 1 << 20, LONGEST_SHARED_ROW = 1 << 21 };

typedef struct {
    uint32_t index; /* a unit in a step, a point in a unit's list */
    int32_t amount;
} term;

typedef struct {
    const ordo_shares *shares;
    uint32_t *test_of; /* per point, a test that stands there */
    bool *follows;     /* per point: its step starts at the point before, not at the origin */
    int32_t *change;   /* per unit; zero between uses */
    uint32_t *scratch;
    term *step;
    size_t *starts, *ends; /* per unit, its list in `lists` */
    term *lists;           /* for each unit, the steps so far that move along it */
    int64_t *of_steps;     /* the current step times each step so far */
    int64_t *of_points;    /* the current point times each point so far */
    int64_t *squares;      /* each point times itself */
} workspace;

static ordo_status find_points(const ordo_matrix *matrix, ordo_distances *result, uint32_t *test_of)
{
    ordo_numbering numbering = {0};
    ordo_status status = ORDO_OK;
    for (uint32_t test = 0; test < matrix->tests && status == ORDO_OK; test++) {
        size_t bytes = ordo_matrix_row_words(matrix, test) * sizeof(uint32_t);
        uint64_t fingerprint =
            bytes ? ordo_hash(matrix->counts[test], matrix->words + matrix->starts[test], bytes)
                  : 0;
        status = ordo_number(&numbering, fingerprint, &result->point_of[test]);
        if (status == ORDO_OK)
            test_of[result->point_of[test]] = test;
    }
    result->points = numbering.count;
    ordo_numbering_free(&numbering);
    return status == ORDO_OK && result->points > ORDO_MAX_POINTS ? ORDO_TOO_LARGE : status;
}

/* Adds a point's shares to `change`, and lists their units in the step from slot `size` on. */
static uint32_t add_point(const workspace *work, uint32_t point, int sign, uint32_t size)
{
    const ordo_shares *shares = work->shares;
    uint32_t test = work->test_of[point];
    const uint32_t *row = ordo_matrix_row(shares->matrix, test, work->scratch);
    for (uint32_t i = 0; i < shares->matrix->counts[test]; i++) {
        uint32_t unit = ordo_shares_unit(shares, row[i]);
        int32_t amount = shares->share ? (int32_t)(shares->share[row[i]] * WHOLE_SHARE) : 1;
        work->change[unit] += sign * amount;
        work->step[size++].index = unit;
    }
    return size;
}

static uint32_t write_step(const workspace *work, uint32_t point)
{
    uint32_t listed = add_point(work, point, 1, 0);
    if (work->follows[point])
        listed = add_point(work, point - 1, -1, listed);
    uint32_t size = 0;
    for (uint32_t i = 0; i < listed; i++) {
        uint32_t unit = work->step[i].index;
        if (work->change[unit])
            work->step[size++] = (term){unit, work->change[unit]};
        work->change[unit] = 0;
    }
    return size;
}

/* Chooses the shorter step to each point, and returns the room that the units' lists need. */
static size_t plan_steps(const workspace *work, uint32_t points)
{
    for (uint32_t point = 0; point < points; point++) {
        work->follows[point] = point > 0;
        uint32_t size = write_step(work, point);
        if (size > work->shares->matrix->counts[work->test_of[point]]) {
            work->follows[point] = false;
            size = write_step(work, point);
        }
        for (uint32_t i = 0; i < size; i++)
            work->ends[work->step[i].index]++;
    }
    size_t room = 0;
    for (uint32_t unit = 0; unit < work->shares->units; unit++) {
        work->starts[unit] = room;
        room += work->ends[unit];
        work->ends[unit] = work->starts[unit];
    }
    return room;
}

static void multiply_steps(const workspace *work, uint32_t point)
{
    int64_t *products = work->of_steps;
    memset(products, 0, (point + 1) * sizeof *products);
    for (uint32_t i = 0, size = write_step(work, point); i < size; i++) {
        uint32_t unit = work->step[i].index;
        int64_t amount = work->step[i].amount;
        work->lists[work->ends[unit]++] = (term){point, work->step[i].amount};
        const term *end = work->lists + work->ends[unit];
        for (const term *other = work->lists + work->starts[unit]; other < end; other++)
            products[other->index] += amount * other->amount;
    }
}

static void multiply_points(const workspace *work, uint32_t point)
{
    multiply_steps(work, point);
    bool follows = work->follows[point];
    int64_t step_times_other = 0;
    for (uint32_t other = 0; other <= point; other++) {
        step_times_other = work->of_steps[other] + (work->follows[other] ? step_times_other : 0);
        /* Last comes the point before times this one, which the turn before has just found. */
        int64_t before = follows ? work->of_points[other < point ? other : point - 1] : 0;
        work->of_points[other] = before + step_times_other;
    }
    work->squares[point] = work->of_points[point];
}

static void fill_row(const workspace *work, uint32_t point, ordo_metric metric, float *row)
{
    float whole = work->shares->share ? WHOLE_SHARE : 1;
    for (uint32_t other = 0; other < point; other++) {
        int64_t common = work->of_points[other];
        int64_t apart = work->squares[point] + work->squares[other] - 2 * common;
        if (metric == ORDO_EUCLIDEAN)
            row[other] = sqrtf((float)apart) / whole;
        else
            row[other] = (float)apart / (metric == ORDO_JACCARD ? (float)(apart + common) : 1);
    }
}

static ordo_status fill_table(workspace *work, ordo_metric metric, ordo_distances *result)
{
    size_t points = result->points;
    work->lists = ordo_allocate(plan_steps(work, result->points), sizeof(term));
    result->table = ordo_allocate(points * (points - 1) / 2, sizeof(float));
    if (!work->lists || !result->table)
        return ORDO_NO_MEMORY;
    float *row = result->table;
    for (uint32_t point = 0; point < points; row += point++) {
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
        multiply_points(work, point);
        fill_row(work, point, metric, row);
    }
    return ORDO_OK;
}

ordo_status ordo_distances_measure(const ordo_shares *shares, ordo_metric metric,
                                   ordo_distances *result)
{
    const ordo_matrix *matrix = shares->matrix;
    *result = (ordo_distances){.tests = matrix->tests};
    if (shares->share && matrix->longest_row > LONGEST_SHARED_ROW)
        return ORDO_TOO_LARGE;
    result->point_of = ordo_allocate(matrix->tests, sizeof(uint32_t));
    workspace work = {
        .shares = shares,
        .test_of = ordo_allocate(matrix->tests, sizeof(uint32_t)),
        .follows = ordo_allocate(matrix->tests, sizeof(bool)),
        .change = ordo_allocate_zeroed(shares->units, sizeof(int32_t)),
        .scratch = ordo_allocate(matrix->longest_row, sizeof(uint32_t)),
        .step = ordo_allocate(matrix->longest_row, 2 * sizeof(term)),
        .starts = ordo_allocate(shares->units, sizeof(size_t)),
        .ends = ordo_allocate_zeroed(shares->units, sizeof(size_t)),
        .of_steps = ordo_allocate(matrix->tests, sizeof(int64_t)),
        .of_points = ordo_allocate(matrix->tests, sizeof(int64_t)),
        .squares = ordo_allocate(matrix->tests, sizeof(int64_t)),
    };
    bool allocated = result->point_of && work.test_of && work.follows && work.change &&
                     work.scratch && work.step && work.starts && work.ends && work.of_steps &&
                     work.of_points && work.squares;
    ordo_status status = allocated ? find_points(matrix, result, work.test_of) : ORDO_NO_MEMORY;
    if (status == ORDO_OK)
        status = fill_table(&work, metric, result);

    void *blocks[] = {work.test_of, work.follows,  work.change,   work.scratch,
                      work.step,    work.starts,   work.ends,     work.lists,
                      work.squares, work.of_steps, work.of_points};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        ordo_free(blocks[i]);
    return status;
}

void ordo_distances_free(ordo_distances *distances)
{
    ordo_free(distances->point_of);
    ordo_free(distances->table);
    *distances = (ordo_distances){0};
}
