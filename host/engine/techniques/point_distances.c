/* Every distance follows from dot products, which are kept as integers and so lose nothing. Tests
 * have their most popular units in common, so a new origin corrects the products by only the units
 * in which it differs from the last. */
#include "engine/techniques/point_distances.h"

#include <math.h>

/* Shares are in fixed point, and a row's square must fit 61 bits. */
enum { WHOLE_SHARE = 1 << 20, LONGEST_SHARED_ROW = 1 << 21 };

static void lay_out(ordo_point_distances *from)
{
    const ordo_matrix *matrix = from->shares->matrix;
    size_t columns = from->updater.reduction->columns.count;
    ORDO_CARVE(&from->arena, from->updater.listed, columns + 1);
    ORDO_CARVE(&from->arena, from->test_of, from->points);
    ORDO_CARVE(&from->arena, from->products, ordo_blocks(from->points) * ORDO_BLOCK);
    ORDO_CARVE(&from->arena, from->squares, from->points);
    ORDO_CARVE(&from->arena, from->unit_changes, from->shares->units);
    ORDO_CARVE(&from->arena, from->column_changes, columns);
    ORDO_CARVE(&from->arena, from->is_listed, columns);
    ORDO_CARVE(&from->arena, from->first_columns, from->shares->units);
    ORDO_CARVE(&from->arena, from->next_columns, matrix->units);
    ORDO_CARVE(&from->arena, from->scratch[0], matrix->longest_row);
    ORDO_CARVE(&from->arena, from->scratch[1], matrix->longest_row);
}

static int32_t amount_of(const ordo_shares *shares, uint32_t column)
{
    return shares->share ? (int32_t)(shares->share[column] * WHOLE_SHARE) : 1;
}

static ordo_ids row_of(const ordo_point_distances *from, uint32_t point, uint32_t *scratch)
{
    if (point == from->points)
        return (ordo_ids){scratch, 0};
    const ordo_matrix *matrix = from->shares->matrix;
    uint32_t test = from->test_of[point];
    return (ordo_ids){ordo_matrix_row(matrix, test, scratch), matrix->counts[test]};
}

static void index_points(const ordo_point_distances *from)
{
    const ordo_shares *shares = from->shares;
    const ordo_reduction *reduction = from->updater.reduction;
    for (uint32_t test = 0; test < shares->matrix->tests; test++)
        from->test_of[from->point_of[test]] = test;
    for (uint32_t point = 0; point < from->points; point++) {
        ordo_ids row = row_of(from, point, from->scratch[0]);
        for (uint32_t i = 0; i < row.count; i++) {
            int64_t amount = amount_of(shares, row.ids[i]);
            from->squares[point] += amount * amount;
        }
    }
    for (uint32_t column = 0; column < shares->matrix->units; column++) {
        if (reduction->column_of[column] == reduction->columns.count)
            continue;
        uint32_t unit = ordo_shares_unit(shares, column);
        from->next_columns[column] = from->first_columns[unit];
        from->first_columns[unit] = column + 1;
    }
}

ordo_status ordo_point_distances_open(ordo_point_distances *from, const ordo_shares *shares,
                                      ordo_metric metric)
{
    *from = (ordo_point_distances){.shares = shares, .metric = metric};
    if (shares->share && shares->matrix->longest_row > LONGEST_SHARED_ROW)
        return ORDO_TOO_LARGE;
    const ordo_prepared *prepared = NULL;
    ordo_status status = ordo_prepare(shares->matrix, &prepared);
    if (status != ORDO_OK)
        return status;
    const ordo_kernel *kernel = ordo_kernel_in_use();
    from->updater = ordo_gain_updater_for(kernel, &kernel->wide, &prepared->reduction);
    from->points = from->origin = prepared->reduction.rows.count;
    from->point_of = prepared->row_of;
    lay_out(from);
    if (!ordo_arena_allocate(&from->arena))
        return ORDO_NO_MEMORY;
    lay_out(from);
    from->updater.weights = from->column_changes;
    index_points(from);
    return ORDO_OK;
}

static void change_units(const ordo_point_distances *from, ordo_ids row, int sign)
{
    for (uint32_t i = 0; i < row.count; i++)
        from->unit_changes[ordo_shares_unit(from->shares, row.ids[i])] +=
            sign * amount_of(from->shares, row.ids[i]);
}

/* Moves the changes of a row's units to their prepared columns, and adds those to the `listed`. */
static uint32_t change_columns(const ordo_point_distances *from, ordo_ids row, uint32_t listed)
{
    const uint32_t *column_of = from->updater.reduction->column_of;
    for (uint32_t i = 0; i < row.count; i++) {
        uint32_t unit = ordo_shares_unit(from->shares, row.ids[i]);
        int64_t change = from->unit_changes[unit];
        from->unit_changes[unit] = 0;
        for (uint32_t link = from->first_columns[unit]; change && link;
             link = from->next_columns[link - 1]) {
            uint32_t column = column_of[link - 1];
            from->updater.listed[listed] = column;
            listed += !from->is_listed[column];
            from->is_listed[column] = true;
            from->column_changes[column] += change * amount_of(from->shares, link - 1);
        }
    }
    return listed;
}

/* A sparse matrix still has some popular columns, and those are most of the work. */
static void add_changes(const ordo_point_distances *from, uint32_t listed)
{
    ordo_gain_updater popular = from->updater;
    const ordo_sets *columns = &popular.reduction->columns;
    uint32_t others = 0;
    for (uint32_t i = 0; i < listed; i++) {
        uint32_t column = popular.listed[i];
        if (2 * ordo_set_chunks(ordo_sets_at(columns, column)) < ordo_blocks(from->points)) {
            popular.listed[i] = popular.listed[others];
            popular.listed[others++] = column;
        }
    }
    ordo_subtract_listed(&from->updater, from->products, others, -1);
    popular.listed += others;
    popular.sparse = false;
    ordo_subtract_listed(&popular, from->products, listed - others, -1);
}

void ordo_point_distances_move(ordo_point_distances *from, uint32_t origin)
{
    ordo_ids old_row = row_of(from, from->origin, from->scratch[0]);
    ordo_ids new_row = row_of(from, origin, from->scratch[1]);
    change_units(from, old_row, -1);
    change_units(from, new_row, 1);
    uint32_t listed = change_columns(from, new_row, change_columns(from, old_row, 0));
    add_changes(from, listed);
    for (uint32_t i = 0; i < listed; i++) {
        from->column_changes[from->updater.listed[i]] = 0;
        from->is_listed[from->updater.listed[i]] = false;
    }
    from->origin = origin;
}

static inline float distance_to(const ordo_point_distances *from, uint32_t point)
{
    int64_t common = from->products[point];
    int64_t apart = from->squares[from->origin] + from->squares[point] - 2 * common;
    if (from->metric == ORDO_EUCLIDEAN)
        return sqrtf((float)apart) * (from->shares->share ? 1.0F / WHOLE_SHARE : 1);
    return (float)apart;
}

void ordo_distances_to_some(const ordo_point_distances *from, const uint32_t *points,
                            uint32_t count, float *distances)
{
    for (uint32_t i = 0; i < count; i++)
        distances[i] = distance_to(from, points[i]);
}

void ordo_point_distances_close(ordo_point_distances *from)
{
    ordo_free(from->arena.block);
}
