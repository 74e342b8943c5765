/* ordo.core.loop: the state of a greedy loop, over coverage or over distances. */
#include "bindings/support/types.h"
#include "engine/vector/cover.h"
#include "engine/vector/spacing.h"

#define LOOP "ordo.Loop"

/* See support/vectors.c for why this is checked in the place of the metatable. */
static const uint64_t TAG = 0xe3b9a47c15d2f86bU;

/* A cover has two live vectors, and a spacing one for each summary. */
enum { GAINS, COUNTS, MOST_VIEWS = ORDO_DISTANCE_SUMMARIES };

/* The user values. */
enum {
    MATRIX_VALUE = 1,
    LOOKUP_VALUE,     /* a function that gives a test's number, from the matrix and its name */
    WEIGHTS_VALUE,    /* a cover's own copy of its first weights */
    FIRST_VIEW_VALUE, /* and those after it: each live vector that has been asked for */
};

typedef struct {
    uint64_t tag;
    ordo_matrix *const *coverage; /* the slot of a userdata, which is NULL once that is freed */
    ordo_picks *picks;            /* the cover's or the spacing's, or NULL once closed */
    bool is_cover;
    ordo_cover cover;
    ordo_spacing spacing;

    ordo_item_kind weight_kind, factor_kind;
    ordo_lua_vector *views[MOST_VIEWS];
    bool is_current[MOST_VIEWS];
} loop;

static loop *check_open(lua_State *L, loop *state)
{
    if (!state->picks || !*state->coverage)
        ordo_fail(L, "the loop's state has been freed");
    return state;
}

static loop *check_loop(lua_State *L)
{
    loop *state = lua_touserdata(L, 1);
    if (!state || lua_rawlen(L, 1) != sizeof *state || state->tag != TAG)
        ordo_fail(L, "expected what ordo.cover or ordo.distances gives (call methods with `:`)");
    return check_open(L, state);
}

static loop *check_loop_of(lua_State *L, bool is_cover)
{
    loop *state = check_loop(L);
    if (state->is_cover != is_cover)
        ordo_fail(L, "expected what ordo.%s gives", is_cover ? "cover" : "distances");
    return state;
}

static uint32_t check_test(lua_State *L, loop *state)
{
    if (lua_type(L, 2) == LUA_TSTRING) {
        lua_getiuservalue(L, 1, LOOKUP_VALUE);
        lua_getiuservalue(L, 1, MATRIX_VALUE);
        lua_pushvalue(L, 2);
        lua_call(L, 2, 1);
        lua_replace(L, 2);
        check_open(L, state);
    }
    return (uint32_t)ordo_check_range(L, 2, 1, state->picks->tests, "a test") - 1;
}

static void note_change(loop *state)
{
    memset(state->is_current, 0, sizeof state->is_current);
}

static int loop_free(lua_State *L)
{
    loop *state = luaL_checkudata(L, 1, LOOP);
    state->picks = NULL;
    note_change(state);
    ordo_cover_close(&state->cover);
    ordo_spacing_close(&state->spacing);
    return 0;
}

/* For the matrix at index 1, and the function at `lookup_index`. It is closed until the caller sets
 * `picks`. */
static loop *push_loop(lua_State *L, int lookup_index)
{
    loop *state =
        ordo_push_object(L, LOOP, "ordo.core.loop", sizeof *state, WEIGHTS_VALUE + MOST_VIEWS);
    state->tag = TAG;
    state->coverage = lua_touserdata(L, 1);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, MATRIX_VALUE);
    lua_pushvalue(L, lookup_index);
    lua_setiuservalue(L, -2, LOOKUP_VALUE);
    return state;
}

static const double *check_worth(lua_State *L, int index, size_t count, const char *noun,
                                 const char *owner, ordo_item_kind *kind)
{
    *kind = ordo_wider_kind(ordo_check_vector(L, index)->kind, ORDO_INTEGERS);
    const double *values = ordo_check_numbers(L, index, count, noun, owner);
    if (ordo_kernel_in_use()->numbers->largest(values, ordo_groups(count)) > ORDO_LARGEST_WORTH)
        ordo_fail(L, "a %s may be at most %f", noun, ORDO_LARGEST_WORTH);
    return values;
}

/* The arguments are the matrix, the weights or nil, the factors or nil, and the lookup. */
static int loop_cover(lua_State *L)
{
    lua_settop(L, 4);
    ordo_matrix *coverage = ordo_check_matrix(L, 1);
    loop *state = push_loop(L, 4);
    state->is_cover = true;
    state->weight_kind = state->factor_kind = ORDO_INTEGERS;
    const double *weights = NULL;
    if (!lua_isnil(L, 2)) {
        weights = check_worth(L, 2, coverage->units, "weight", "unit", &state->weight_kind);
        memcpy(ordo_push_vector(L, coverage->units, ORDO_FLOATS)->numbers.values, weights,
               coverage->units * sizeof *weights);
        lua_setiuservalue(L, -2, WEIGHTS_VALUE);
    }
    ordo_check_status(L, ordo_cover_open(&state->cover, coverage, weights));
    if (!lua_isnil(L, 3)) {
        ordo_vector factors = ordo_check_vector(L, 3)->numbers;
        if (factors.count == 0)
            ordo_fail(L, "the list of worths is empty");
        check_worth(L, 3, factors.count, "worth", "entry", &state->factor_kind);
        ordo_check_status(L, ordo_cover_fade(&state->cover, weights, factors));
    }
    state->picks = &state->cover.picks;
    ordo_charge_collector(L, state->cover.arena.used + coverage->units * sizeof(double[2]));
    return 1;
}

static int loop_spacing(lua_State *L)
{
    static const char *const metrics[] = {
        [ORDO_JACCARD_DISTANCE] = "jaccard",
        [ORDO_MANHATTAN_DISTANCE] = "manhattan",
        [ORDO_EUCLIDEAN_DISTANCE] = "euclidean",
        [ORDO_COSINE_DISTANCE] = "cosine",
        [ORDO_DICE_DISTANCE] = "dice",
        [ORDO_SHARED_UNITS] = "shared",
        NULL,
    };
    lua_settop(L, 3);
    ordo_matrix *coverage = ordo_check_matrix(L, 1);
    ordo_set_metric metric = luaL_checkoption(L, 2, NULL, metrics);
    loop *state = push_loop(L, 3);
    ordo_check_status(L, ordo_spacing_open(&state->spacing, coverage, metric));
    state->picks = &state->spacing.picks;
    ordo_charge_collector(L, state->spacing.arena.used);
    return 1;
}

static ordo_item_kind kind_of_distances(const loop *state)
{
    ordo_set_metric metric = state->spacing.metric;
    bool counts_units = metric == ORDO_MANHATTAN_DISTANCE || metric == ORDO_SHARED_UNITS;
    return counts_units ? ORDO_INTEGERS : ORDO_FLOATS;
}

static void refresh(lua_State *L, ordo_lua_vector *vector)
{
    loop *state = vector->source;
    int view = 0;
    while (state->views[view] != vector)
        view++;
    if (state->is_current[view])
        return;
    check_open(L, state);
    if (!state->is_cover) {
        state->spacing.records[view].view.by_test = vector->numbers;
        vector->view = &state->spacing.records[view].view;
        vector->kind = kind_of_distances(state);
        ordo_check_status(L, ordo_spacing_update(&state->spacing, view));
    } else if (view == GAINS) {
        state->cover.gains.by_test = vector->numbers;
        vector->view = &state->cover.gains;
        vector->kind = ordo_wider_kind(state->weight_kind, state->factor_kind);
        ordo_cover_update_gains(&state->cover);
    } else {
        vector->kind = ORDO_INTEGERS;
        ordo_cover_counts(&state->cover, vector->numbers.values);
    }
    state->is_current[view] = true;
}

static int loop_view(lua_State *L)
{
    static const char *const of_cover[] = {[GAINS] = "gains", [COUNTS] = "counts", NULL};
    static const char *const of_spacing[] = {
        [ORDO_LEAST_DISTANCE] = "min",
        [ORDO_GREATEST_DISTANCE] = "max",
        [ORDO_SUMMED_DISTANCE] = "sum",
        [ORDO_LAST_DISTANCE] = "last",
        NULL,
    };
    loop *state = check_loop(L);
    int view = luaL_checkoption(L, 2, NULL, state->is_cover ? of_cover : of_spacing);
    if (!state->views[view]) {
        size_t count = state->is_cover && view == COUNTS ? state->cover.units : state->picks->tests;
        state->views[view] = ordo_push_live_vector(L, count, 1, refresh);
        lua_setiuservalue(L, 1, FIRST_VIEW_VALUE + view);
    }
    lua_getiuservalue(L, 1, FIRST_VIEW_VALUE + view);
    return 1;
}

static uint32_t take_test(lua_State *L, loop *state)
{
    uint32_t test = check_test(L, state);
    if (ordo_is_taken(state->picks, test))
        ordo_fail(L, "test %I has already been taken", (lua_Integer)test + 1);
    ordo_picks_take(state->picks, test);
    note_change(state);
    return test;
}

static int loop_take(lua_State *L)
{
    loop *state = check_loop(L);
    uint32_t test = take_test(L, state);
    if (!state->is_cover)
        return 0;
    lua_pushinteger(L, ordo_cover_mark(&state->cover, test));
    return 1;
}

static int loop_skip(lua_State *L)
{
    take_test(L, check_loop_of(L, true));
    return 0;
}

static int loop_mark(lua_State *L)
{
    loop *state = check_loop_of(L, true);
    lua_pushinteger(L, ordo_cover_mark(&state->cover, check_test(L, state)));
    note_change(state);
    return 1;
}

/* Only a cover whose units fade can change its weights, so any other starts to. */
static ordo_fading *fading_of(lua_State *L, loop *state)
{
    if (!state->cover.fading) {
        double until_covered[] = {1, 0};
        lua_getiuservalue(L, 1, WEIGHTS_VALUE);
        const ordo_lua_vector *first = ordo_test_vector(L, -1);
        ordo_check_status(L, ordo_cover_fade(&state->cover, first ? first->numbers.values : NULL,
                                             (ordo_vector){until_covered, 2}));
    }
    return state->cover.fading;
}

/* The arguments are the loop, the weights and, unless they are for every unit, their units. */
static int loop_reweight(lua_State *L)
{
    lua_settop(L, 3);
    loop *state = check_loop_of(L, true);
    ordo_item_kind kind = ORDO_FLOATS;
    if (lua_isnil(L, 3)) {
        const double *weights = check_worth(L, 2, state->cover.units, "weight", "unit", &kind);
        ordo_fading_reweight(fading_of(L, state), weights);
        state->weight_kind = kind;
    } else {
        ordo_places units = ordo_check_places(L, 3, state->cover.units);
        const double *weights = check_worth(L, 2, units.count, "weight", "chosen unit", &kind);
        ordo_fading_reweight_some(fading_of(L, state), units.places, units.count, weights);
        state->weight_kind = ordo_wider_kind(state->weight_kind, kind);
    }
    note_change(state);
    return 0;
}

static int loop_reset(lua_State *L)
{
    loop *state = check_loop(L);
    if (state->is_cover)
        ordo_cover_reset(&state->cover);
    else
        ordo_spacing_reset(&state->spacing);
    note_change(state);
    return 0;
}

static int loop_measure(lua_State *L)
{
    loop *state = check_loop_of(L, false);
    uint32_t test = check_test(L, state);
    ordo_lua_vector *result = ordo_push_result(L, 3, state->picks->tests, kind_of_distances(state));
    ordo_spacing_measure(&state->spacing, test, result->numbers.values);
    return 1;
}

static int loop_left(lua_State *L)
{
    const ordo_picks *picks = check_loop(L)->picks;
    lua_pushinteger(L, picks->tests - picks->taken);
    return 1;
}

static int loop_order(lua_State *L)
{
    lua_settop(L, 2);
    const loop *state = check_loop(L);
    lua_getiuservalue(L, 1, MATRIX_VALUE);
    const uint32_t *tie_order = ordo_optional_order(L, 2, 3);
    ordo_picks_order(state->picks, tie_order, ordo_push_order(L, 3));
    return 1;
}

int luaopen_ordo_core_loop(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__gc", loop_free}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"cover", loop_cover},       {"left", loop_left},   {"mark", loop_mark},
        {"measure", loop_measure},   {"order", loop_order}, {"reset", loop_reset},
        {"reweight", loop_reweight}, {"skip", loop_skip},   {"spacing", loop_spacing},
        {"take", loop_take},         {"view", loop_view},   {NULL, NULL},
    };
    ordo_new_type(L, LOOP, metamethods, NULL);
    luaL_newlib(L, functions);
    return 1;
}
