#include "engine/techniques/paths.h"

#include "engine/base/memory.h"
#include "engine/base/rng.h"
#include "engine/matrix/builder.h"
#include "engine/techniques/numbering.h"

typedef struct {
    const ordo_matrix *coverage;
    const uint32_t *whole_of;
    uint64_t *codes;   /* a random number per unit; a set's fingerprint is the sum of its codes */
    ordo_path *open;   /* per whole, the current test's path through it */
    uint32_t *touched; /* the wholes that the current test runs, then its paths */
    uint32_t *scratch;
    ordo_numbering numbering;
    size_t capacity;
} finder;

static uint32_t open_paths(finder *find, uint32_t test)
{
    uint32_t touched = 0;
    const uint32_t *row = ordo_matrix_row(find->coverage, test, find->scratch);
    for (uint32_t i = 0, count = find->coverage->counts[test]; i < count; i++) {
        uint32_t whole = find->whole_of[row[i]];
        ordo_path *path = &find->open[whole];
        find->touched[touched] = path->whole = whole;
        touched += path->parts++ == 0;
        path->fingerprint += find->codes[row[i]];
    }
    return touched;
}

static ordo_status close_paths(finder *find, uint32_t touched, ordo_paths *result)
{
    ordo_path *paths = ordo_grow(result->paths, &find->capacity,
                                 (size_t)find->numbering.count + touched + 1, sizeof *paths);
    if (!paths)
        return ORDO_NO_MEMORY;
    result->paths = paths;
    for (uint32_t i = 0; i < touched; i++)
        ordo_numbering_prefetch(&find->numbering, find->open[find->touched[i]].fingerprint);
    for (uint32_t i = 0; i < touched; i++) {
        ordo_path *path = &find->open[find->touched[i]];
        uint32_t known = find->numbering.count;
        ordo_status status = ordo_number(&find->numbering, path->fingerprint, &find->touched[i]);
        if (status != ORDO_OK)
            return status;
        paths[known] = *path; /* kept only if it is new */
        *path = (ordo_path){0};
    }
    return ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
}

ordo_status ordo_paths_find(const ordo_matrix *coverage, const uint32_t *whole_of, uint32_t wholes,
                            ordo_paths *result)
{
    *result = (ordo_paths){0};
    finder find = {
        .coverage = coverage,
        .whole_of = whole_of,
        .codes = ordo_allocate(coverage->units, sizeof(uint64_t)),
        .open = ordo_allocate_zeroed(wholes, sizeof(ordo_path)),
        .touched = ordo_allocate((size_t)wholes + 1, sizeof(uint32_t)),
        .scratch = ordo_allocate(coverage->longest_row, sizeof(uint32_t)),
    };
    bool allocated = find.codes && find.open && find.touched && find.scratch;
    ordo_builder builder = {.status = allocated ? ORDO_OK : ORDO_NO_MEMORY};

    ordo_rng rng;
    ordo_rng_seed(&rng, 0);
    for (uint32_t unit = 0; allocated && unit < coverage->units; unit++)
        find.codes[unit] = ordo_rng_next(&rng);
    for (uint32_t test = 0; allocated && test < coverage->tests && !builder.status; test++) {
        uint32_t touched = open_paths(&find, test);
        builder.status = close_paths(&find, touched, result);
        ordo_builder_add_row(&builder, find.touched, touched);
    }

    ordo_free(find.codes);
    ordo_free(find.open);
    ordo_free(find.touched);
    ordo_free(find.scratch);
    ordo_numbering_free(&find.numbering);
    return ordo_builder_finish(&builder, 0, &result->matrix);
}

void ordo_paths_free(ordo_paths *paths)
{
    ordo_matrix_free(paths->matrix);
    ordo_free(paths->paths);
    *paths = (ordo_paths){0};
}
