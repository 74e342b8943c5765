#include "engine/vector/view.h"

#include <math.h>

#include "engine/kernel/kernel.h"

/* Finding and writing a changed row costs about as much as writing this many tests in turn. */
enum { COST_OF_CHANGE = 6 };

#define INLINE static inline __attribute__((always_inline))

static size_t row_blocks(const ordo_picks *picks)
{
    return ordo_blocks(picks->prepared->reduction.rows.count);
}

void ordo_view_lay_out(ordo_view *view, const ordo_picks *picks, ordo_arena *arena)
{
    size_t stretches = ordo_stretches(picks->tests);
    view->shown = ordo_carve(arena, row_blocks(picks) * ORDO_BLOCK, sizeof(double));
    ORDO_CARVE(arena, view->peaks, ordo_groups(stretches) * ORDO_GROUP);
    ORDO_CARVE(arena, view->stale, stretches / ORDO_STRETCH + 1);
    ORDO_CARVE(arena, view->changes, picks->tests / COST_OF_CHANGE + 1);
}

static inline void make_stale(const ordo_view *view, size_t stretch)
{
    view->stale[stretch / ORDO_STRETCH] |= UINT64_C(1) << stretch % ORDO_STRETCH;
}

static inline void write_test(const ordo_view *view, uint32_t test, double value)
{
    view->by_test.values[test] = value;
    make_stale(view, test / ORDO_STRETCH);
}

/* The format is a parameter of its own, so that each of its values compiles to separate loops. */
INLINE double value_of(const ordo_row_values *rows, ordo_row_format format, size_t row)
{
    if (format == ORDO_DOUBLES)
        return ((const double *)rows->values)[row];
    if (format == ORDO_WIDE_KEYS)
        return ordo_times_power((double)((const int64_t *)rows->values)[row], rows->step);
    return ordo_times_power(((const int32_t *)rows->values)[row], rows->step);
}

INLINE size_t item_size(ordo_row_format format)
{
    return format == ORDO_NARROW_KEYS ? sizeof(int32_t) : sizeof(int64_t);
}

INLINE void write_all(ordo_view *view, const ordo_picks *picks, ordo_row_values rows,
                      ordo_row_format format)
{
    double *by_test = view->by_test.values;
    for (size_t place = picks->taken, end = picks->tests; place < end; place++)
        by_test[picks->lined_up[place]] = value_of(&rows, format, picks->row_at[place]);
    memcpy(view->shown, rows.values, row_blocks(picks) * ORDO_BLOCK * item_size(format));
    size_t stretches = ordo_stretches(picks->tests);
    memset(view->stale, 0xff, stretches / ORDO_STRETCH * sizeof *view->stale);
    view->stale[stretches / ORDO_STRETCH] = (UINT64_C(1) << stretches % ORDO_STRETCH) - 1;
    for (size_t padding = stretches; padding % ORDO_GROUP; padding++)
        view->peaks[padding] = NAN;
    view->is_filled = true;
}

/* Whether going through the changed columns is quicker than comparing every row. */
static bool has_few_chunks(const ordo_picks *picks, const ordo_row_values *rows)
{
    if (!rows->changed_columns)
        return false;
    size_t chunks = 0;
    size_t most = row_blocks(picks) / COST_OF_CHANGE;
    for (size_t i = 0; i < rows->changed_column_count && chunks <= most; i++)
        chunks += ordo_set_chunks(
            ordo_sets_at(&picks->prepared->reduction.columns, rows->changed_columns[i]));
    return chunks <= most;
}

/* As the kernel's list_changes, but looks only at the rows of the changed columns. */
INLINE size_t list_changes_in_columns(const ordo_view *view, const ordo_picks *picks,
                                      const ordo_row_values *rows, size_t size, size_t enough)
{
    size_t found = 0;
    for (size_t i = 0; i < rows->changed_column_count; i++) {
        ordo_set column =
            ordo_sets_at(&picks->prepared->reduction.columns, rows->changed_columns[i]);
        size_t block = ORDO_BEFORE_FIRST_BLOCK;
        for (const ordo_chunk *chunk = column.begin; chunk < column.end; chunk++) {
            block += chunk->step;
            for (unsigned members = chunk->members; members; members &= members - 1) {
                size_t row = block * ORDO_BLOCK + (size_t)__builtin_ctz(members);
                const char *item = (const char *)rows->values + row * size;
                char *shown = (char *)view->shown + row * size;
                view->changes[found] = (uint32_t)row;
                found += memcmp(item, shown, size) != 0;
                memcpy(shown, item, size);
                if (found == enough)
                    return found;
            }
        }
    }
    return found;
}

INLINE void update(ordo_view *view, const ordo_picks *picks, const ordo_row_values *rows,
                   ordo_row_format format)
{
    size_t size = item_size(format);
    size_t too_many = (picks->tests - picks->taken) / COST_OF_CHANGE + 1;
    size_t changed = too_many;
    if (view->is_filled && has_few_chunks(picks, rows))
        changed = list_changes_in_columns(view, picks, rows, size, too_many);
    else if (view->is_filled)
        changed = ordo_kernel_in_use()->numbers->list_changes(rows->values, view->shown,
                                                              row_blocks(picks) * ORDO_BLOCK * size,
                                                              size, view->changes, too_many);
    if (changed == too_many) {
        write_all(view, picks, *rows, format);
        return;
    }
    for (size_t i = 0; i < changed; i++) {
        uint32_t row = view->changes[i];
        double value = value_of(rows, format, row);
        for (uint32_t test = picks->first_of[row]; test != ORDO_NOWHERE;
             test = picks->next_of[test])
            write_test(view, test, value);
    }
}

void ordo_view_update(ordo_view *view, const ordo_picks *picks, const ordo_row_values *rows)
{
    for (; view->hidden < picks->taken; view->hidden++)
        write_test(view, picks->lined_up[view->hidden], NAN);
    if (rows->format == ORDO_NARROW_KEYS)
        update(view, picks, rows, ORDO_NARROW_KEYS);
    else if (rows->format == ORDO_WIDE_KEYS)
        update(view, picks, rows, ORDO_WIDE_KEYS);
    else
        update(view, picks, rows, ORDO_DOUBLES);
}

const double *ordo_view_peaks(const ordo_view *view)
{
    ordo_kernel_in_use()->numbers->update_peaks(
        view->by_test.values, ordo_groups(view->by_test.count), view->stale, view->peaks);
    return view->peaks;
}
