#include "engine/sweep/region.h"

enum { FIXED_POINT_ONE = 1 << 14 };

static void widen(ordo_region *region, ordo_scaled_weights least, ordo_scaled_weights most)
{
    region->least ^= (region->least ^ least) & (least < region->least);
    region->most ^= (region->most ^ most) & (most > region->most);
}

void ordo_region_add(ordo_grid_cell *cells, ordo_region *region, uint32_t cell)
{
    cells[cell].next = region->first;
    region->last = region->first == ORDO_NO_CELL ? cell : region->last;
    region->first = cell;
    widen(region, cells[cell].scaled, cells[cell].scaled);
}

ordo_region ordo_grid_region(ordo_grid_cell *cells, uint32_t width, uint32_t first, uint32_t end)
{
    ordo_region region = ORDO_EMPTY_REGION;
    for (uint32_t index = first; index < end; index++) {
        ordo_grid_cell *cell = &cells[index];
        cell->class_weight = (uint16_t)(index / width + 1);
        cell->method_weight = (uint16_t)(index % width + 1);
        int sum = cell->class_weight + cell->method_weight;
        cell->scaled =
            (ordo_scaled_weights){0, (int16_t)(FIXED_POINT_ONE / sum),
                                  (int16_t)(FIXED_POINT_ONE * cell->class_weight / sum),
                                  (int16_t)(FIXED_POINT_ONE * cell->method_weight / sum)};
        ordo_region_add(cells, &region, index);
    }
    return region;
}

void ordo_region_merge(ordo_grid_cell *cells, ordo_region *region, const ordo_region *other)
{
    cells[region->last].next = other->first;
    region->last = other->last;
    widen(region, other->least, other->most);
}

static int64_t pack(ordo_scaled_weights scaled)
{
    int64_t counts = 0;
    for (int field = 0; field < ORDO_PACKED_FIELDS; field++)
        counts |= (int64_t)scaled[field] << 16 * field;
    return counts;
}

/* A row's gain in a cell, with its priority in the low bits. */
static int64_t key_in(const ordo_grid_cell *cell, int64_t counts)
{
    int64_t gain = ordo_packed_field(counts, ORDO_ALL_UNITS) +
                   (int64_t)ordo_packed_field(counts, ORDO_CLASS_UNITS) * cell->class_weight +
                   (int64_t)ordo_packed_field(counts, ORDO_METHOD_UNITS) * cell->method_weight;
    return gain * 0x10000 + ordo_packed_field(counts, ORDO_PRIORITY);
}

typedef struct {
    const ordo_kernel *kernel;
    ordo_weight_range range;
    const ordo_grid_cell *sample; /* the cell in which `best` is the best so far */
    int64_t best, best_key;
    ordo_choice *choices;
    uint32_t count;
} candidate_search;

static void add_candidates(candidate_search *search, const int64_t *packed)
{
    unsigned candidates = search->kernel->candidates(packed, search->best, search->range);
    for (; candidates; candidates &= candidates - 1) {
        int64_t counts = packed[__builtin_ctz(candidates)];
        int64_t key = key_in(search->sample, counts);
        search->choices[search->count++].counts = counts;
        search->best = key > search->best_key ? counts : search->best;
        search->best_key = key > search->best_key ? key : search->best_key;
    }
}

/* Lists every row that may be the best in some cell. Skips blocks whose upper bound cannot be. */
static void find_candidates(candidate_search *search, const ordo_row_counts *rows)
{
    for (size_t first = 0; first < rows->blocks; first += ORDO_BLOCK) {
        int64_t *bounds = rows->bounds + first;
        unsigned blocks = search->kernel->candidates(bounds, search->best, search->range);
        while (blocks) {
            size_t block = (size_t)__builtin_ctz(blocks);
            const int64_t *packed = rows->packed + (first + block) * ORDO_BLOCK;
            int64_t former_best = search->best;
            add_candidates(search, packed);
            blocks &= blocks - 1;
            if (blocks && search->best != former_best)
                blocks &= search->kernel->candidates(bounds, search->best, search->range);
            bounds[block] = search->kernel->upper_bound(packed);
        }
    }
}

/* Puts the best first, and after it only the candidates that may still beat it. */
static void drop_dominated(candidate_search *search)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < search->count; i++) {
        int64_t counts = search->choices[i].counts;
        search->choices[kept].counts = counts;
        kept += ordo_may_beat(counts, search->best, search->range);
    }
    search->choices[kept].counts = search->choices[0].counts;
    search->choices[0].counts = search->best;
    search->count = kept + 1;
}

/* Many candidates are alike but for their priority, and only the best of those can be chosen. */
static void drop_tie_losers(candidate_search *search)
{
    ordo_choice *choices = search->choices;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < search->count; i++) {
        int64_t counts = choices[i].counts;
        uint32_t place = 1;
        while (place < kept && (choices[place].counts ^ counts) >> 16)
            place++;
        if (place == kept || (int16_t)counts > (int16_t)choices[place].counts)
            choices[place].counts = counts;
        kept += place == kept;
    }
    search->count = kept;
}

/* Each choice costs a step for every cell, so it pays to compare the few that are left in pairs. */
static void drop_outdone(candidate_search *search)
{
    ordo_choice *choices = search->choices;
    for (uint32_t i = search->count; i-- > 1;) {
        bool stays = true;
        for (uint32_t other = 1; other < search->count; other++)
            stays &= other == i ||
                     ordo_may_beat(choices[i].counts, choices[other].counts, search->range);
        if (!stays)
            choices[i].counts = choices[--search->count].counts;
    }
}

static uint32_t split(ordo_grid_cell *cells, const ordo_region *region, ordo_choice *choices,
                      uint32_t count)
{
    const int64_t places = 0x10000;
    const int64_t unit = places * 0x10000;
    for (uint32_t i = 0; i < count; i++) {
        int64_t counts = choices[i].counts;
        choices[i].constant = ordo_packed_field(counts, ORDO_ALL_UNITS) * unit +
                              ordo_packed_field(counts, ORDO_PRIORITY) * places + i;
        choices[i].per_class_weight = ordo_packed_field(counts, ORDO_CLASS_UNITS) * unit;
        choices[i].per_method_weight = ordo_packed_field(counts, ORDO_METHOD_UNITS) * unit;
        choices[i].region = ORDO_EMPTY_REGION;
    }
    /* Neighbouring cells mostly choose alike, so the region that grows stays in a local variable.
     */
    ordo_choice *current = choices;
    ordo_region growing = ORDO_EMPTY_REGION;
    for (uint32_t cell = region->first, next; cell != ORDO_NO_CELL; cell = next) {
        next = cells[cell].next;
        int64_t best = 0;
        for (uint32_t i = 0; i < count; i++) {
            int64_t key = choices[i].constant +
                          choices[i].per_class_weight * cells[cell].class_weight +
                          choices[i].per_method_weight * cells[cell].method_weight;
            best = key > best ? key : best;
        }
        ordo_choice *winner = &choices[best & (places - 1)];
        if (winner != current) {
            current->region = growing;
            current = winner;
            growing = winner->region;
        }
        ordo_region_add(cells, &growing, cell);
    }
    current->region = growing;
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < count; i++)
        if (choices[i].region.first != ORDO_NO_CELL)
            choices[chosen++] = choices[i];
    return chosen;
}

uint32_t ordo_choose(const ordo_kernel *kernel, const ordo_row_counts *rows, uint32_t guess,
                     ordo_grid_cell *cells, const ordo_region *region, ordo_choice *choices)
{
    /* The search starts from an imaginary row that gains nothing and wins every tie, so that only a
     * row that gains something can beat it. */
    candidate_search search = {.kernel = kernel,
                               .range = {pack(region->least), pack(region->most + 1)},
                               .sample = &cells[region->first],
                               .best = INT16_MAX,
                               .choices = choices};
    /* A used-up row may have negative counts. */
    if (ordo_packed_field(rows->packed[guess], ORDO_ALL_UNITS) > 0) {
        search.best = choices[search.count++].counts = rows->packed[guess];
        search.best_key = key_in(search.sample, search.best);
    }
    find_candidates(&search, rows);
    if (!search.count)
        return 0;
    drop_dominated(&search);
    if (search.count > 1 && region->first != region->last) {
        drop_tie_losers(&search);
        drop_outdone(&search);
        return split(cells, region, choices, search.count);
    }
    choices[0].region = *region;
    return 1;
}
