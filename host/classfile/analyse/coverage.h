/* Static coverage, as in JUPTA: a test covers the whole of every method that it can reach. */
#ifndef ORDO_CLASSFILE_ANALYSE_COVERAGE_H
#define ORDO_CLASSFILE_ANALYSE_COVERAGE_H

#include "classfile/analyse/graph.h"
#include "engine/matrix/matrix.h"

typedef enum { JAVA_BY_METHOD, JAVA_BY_STATEMENT } java_unit;

/* Makes a matrix, which the caller frees, with a row for each test of a finished program.
 * Its columns are the methods that are units, in the order of classes and their methods, or the
 * lines of each of those. `*matrix` is NULL on failure, and the program stays usable. */
ordo_status java_cover(java_program *program, java_analysis analysis, java_unit unit,
                       ordo_matrix **matrix);

#endif
