#include "engine/sweep/region.h"

enum { WHOLE_SHARE = 1 << 14 };

static const ordo_region no_cells = {
    ORDO_NO_CELL, ORDO_NO_CELL, {INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX}, {0}};

static void widen(ordo_region *region, ordo_shares least, ordo_shares most)
{
    region->least ^= (region->least ^ least) & (least < region->least);
    region->most ^= (region->most ^ most) & (most > region->most);
}

static void prepend(ordo_grid_cell *cells, ordo_region *region, uint32_t cell)
{
    cells[cell].next = region->first;
    region->last = region->first == ORDO_NO_CELL ? cell : region->last;
    region->first = cell;
    widen(region, cells[cell].shares, cells[cell].shares);
}

ordo_region ordo_grid_region(ordo_grid_cell *cells, uint32_t width, uint32_t first, uint32_t end)
{
    ordo_region region = no_cells;
    for (uint32_t index = first; index < end; index++) {
        ordo_grid_cell *cell = &cells[index];
        cell->class_weight = (uint16_t)(index / width + 1);
        cell->method_weight = (uint16_t)(index % width + 1);
        int sum = cell->class_weight + cell->method_weight;
        cell->shares = (ordo_shares){0, (int16_t)(WHOLE_SHARE / sum),
                                     (int16_t)(WHOLE_SHARE * cell->class_weight / sum),
                                     (int16_t)(WHOLE_SHARE * cell->method_weight / sum)};
        prepend(cells, &region, index);
    }
    return region;
}

void ordo_region_absorb(ordo_grid_cell *cells, ordo_region *region, const ordo_region *other)
{
    cells[region->last].next = other->first;
    region->last = other->last;
    widen(region, other->least, other->most);
}

static int64_t as_tally(ordo_shares shares)
{
    int64_t tally = 0;
    for (int field = 0; field < ORDO_TALLY_FIELDS; field++)
        tally |= (int64_t)shares[field] << 16 * field;
    return tally;
}

/* A row's gain in a cell, with its priority in the low bits. */
static int64_t standing_in(const ordo_grid_cell *cell, int64_t tally)
{
    int64_t gain = ordo_tally_field(tally, ORDO_ALL_UNITS) +
                   (int64_t)ordo_tally_field(tally, ORDO_CLASS_UNITS) * cell->class_weight +
                   (int64_t)ordo_tally_field(tally, ORDO_METHOD_UNITS) * cell->method_weight;
    return gain * 0x10000 + ordo_tally_field(tally, ORDO_PRIORITY);
}

typedef struct {
    const ordo_kernel *kernel;
    ordo_weight_range range;
    const ordo_grid_cell *sample; /* the cell in which `leader` is the best so far */
    int64_t leader, leader_standing;
    ordo_choice *choices;
    uint32_t count;
} contest;

static void enter_block(contest *race, const int64_t *tallies)
{
    unsigned rivals = race->kernel->rivals(tallies, race->leader, race->range);
    for (; rivals; rivals &= rivals - 1) {
        int64_t tally = tallies[__builtin_ctz(rivals)];
        int64_t standing = standing_in(race->sample, tally);
        race->choices[race->count++].tally = tally;
        race->leader = standing > race->leader_standing ? tally : race->leader;
        race->leader_standing = standing > race->leader_standing ? standing : race->leader_standing;
    }
}

/* Lists every row that may lead in some cell, skipping blocks whose ceiling cannot. */
static void find_contenders(contest *race, const ordo_tallies *rows)
{
    for (size_t first = 0; first < rows->blocks; first += ORDO_BLOCK) {
        int64_t *ceilings = rows->ceilings + first;
        unsigned blocks = race->kernel->rivals(ceilings, race->leader, race->range);
        while (blocks) {
            size_t block = (size_t)__builtin_ctz(blocks);
            const int64_t *tallies = rows->tallies + (first + block) * ORDO_BLOCK;
            int64_t former_leader = race->leader;
            enter_block(race, tallies);
            blocks &= blocks - 1;
            if (blocks && race->leader != former_leader)
                blocks &= race->kernel->rivals(ceilings, race->leader, race->range);
            ceilings[block] = race->kernel->ceiling(tallies);
        }
    }
}

/* Puts the leader first, and after it only the contenders that may still outweigh it. */
static void drop_followers(contest *race)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < race->count; i++) {
        int64_t tally = race->choices[i].tally;
        race->choices[kept].tally = tally;
        kept += ordo_may_outweigh(tally, race->leader, race->range);
    }
    race->choices[kept].tally = race->choices[0].tally;
    race->choices[0].tally = race->leader;
    race->count = kept + 1;
}

/* Many contenders are alike but for their priority, and only the best of those can be chosen. */
static void drop_runners_up(contest *race)
{
    ordo_choice *choices = race->choices;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < race->count; i++) {
        int64_t tally = choices[i].tally;
        uint32_t place = 1;
        while (place < kept && (choices[place].tally ^ tally) >> 16)
            place++;
        if (place == kept || (int16_t)tally > (int16_t)choices[place].tally)
            choices[place].tally = tally;
        kept += place == kept;
    }
    race->count = kept;
}

static uint32_t split(ordo_grid_cell *cells, const ordo_region *region, ordo_choice *choices,
                      uint32_t count)
{
    const int64_t places = 0x10000;
    const int64_t unit = places * 0x10000;
    for (uint32_t i = 0; i < count; i++) {
        int64_t tally = choices[i].tally;
        choices[i].constant = ordo_tally_field(tally, ORDO_ALL_UNITS) * unit +
                              ordo_tally_field(tally, ORDO_PRIORITY) * places + i;
        choices[i].per_class_weight = ordo_tally_field(tally, ORDO_CLASS_UNITS) * unit;
        choices[i].per_method_weight = ordo_tally_field(tally, ORDO_METHOD_UNITS) * unit;
        choices[i].region = no_cells;
    }
    /* Neighbours in the list mostly choose alike, so the region that grows is kept at hand. */
    ordo_choice *current = choices;
    ordo_region growing = no_cells;
    for (uint32_t cell = region->first, next; cell != ORDO_NO_CELL; cell = next) {
        next = cells[cell].next;
        int64_t best = 0;
        for (uint32_t i = 0; i < count; i++) {
            int64_t standing = choices[i].constant +
                               choices[i].per_class_weight * cells[cell].class_weight +
                               choices[i].per_method_weight * cells[cell].method_weight;
            best = standing > best ? standing : best;
        }
        ordo_choice *winner = &choices[best & (places - 1)];
        if (winner != current) {
            current->region = growing;
            current = winner;
            growing = winner->region;
        }
        prepend(cells, &growing, cell);
    }
    current->region = growing;
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < count; i++)
        if (choices[i].region.first != ORDO_NO_CELL)
            choices[chosen++] = choices[i];
    return chosen;
}

uint32_t ordo_choose(const ordo_kernel *kernel, const ordo_tallies *rows, ordo_grid_cell *cells,
                     const ordo_region *region, ordo_choice *choices)
{
    /* The first leader gains nothing and wins every tie, so only a row that gains can beat it. */
    contest race = {.kernel = kernel,
                    .range = {as_tally(region->least), as_tally(region->most + 1)},
                    .sample = &cells[region->first],
                    .leader = INT16_MAX,
                    .choices = choices};
    find_contenders(&race, rows);
    if (!race.count)
        return 0;
    drop_followers(&race);
    if (race.count > 1 && region->first != region->last) {
        drop_runners_up(&race);
        return split(cells, region, choices, race.count);
    }
    choices[0].region = *region;
    return 1;
}
