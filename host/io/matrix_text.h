/* Matrices as text, a test a line. Spaces, tabs, commas and semicolons all separate.
 * After ORDO_BAD_INPUT the stream holds the line's number and the problem. */
#ifndef ORDO_IO_MATRIX_TEXT_H
#define ORDO_IO_MATRIX_TEXT_H

#include "engine/matrix/matrix.h"
#include "io/stream.h"

/* Each line lists unit ids, from 0. A blank line is a test that covers nothing. */
ordo_status ordo_read_id_lists(ordo_stream *stream, ordo_matrix **matrix);

/* Each line has a 0 or 1 for every unit, separated or not. Blank lines are skipped.
 * Lines may end in a verdict, + or -, as GZoltar's do: then `*verdicts` has one per test and the
 * caller releases it with ordo_free. Otherwise it is NULL. */
ordo_status ordo_read_bit_rows(ordo_stream *stream, ordo_matrix **matrix, uint8_t **verdicts);

#endif
