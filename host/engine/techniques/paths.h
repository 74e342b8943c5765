/* The distinct ways in which tests run each whole (a method), told apart by the parts (its
 * statements) that they cover. */
#ifndef ORDO_ENGINE_TECHNIQUES_PATHS_H
#define ORDO_ENGINE_TECHNIQUES_PATHS_H

#include "engine/matrix/matrix.h"

typedef struct {
    uint64_t fingerprint; /* of the set of parts */
    uint32_t whole;
    uint32_t parts;
} ordo_path;

typedef struct {
    ordo_matrix *matrix; /* tests by paths, which are numbered as they are first met */
    ordo_path *paths;    /* one per column */
} ordo_paths;

/* `whole_of`: for each unit of `coverage`, a number below `wholes`.
 * The caller frees `result`, on failure too. */
ordo_status ordo_paths_find(const ordo_matrix *coverage, const uint32_t *whole_of, uint32_t wholes,
                            ordo_paths *result);

void ordo_paths_free(ordo_paths *paths);

#endif
