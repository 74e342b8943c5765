/* A matrix as bytes, before compression. All numbers are varints: the tests, the units, then for
 * each row its number of runs, and for each run the units skipped and the units covered, less
 * one. A program's lines run in stretches, so runs are far fewer than entries. */
#ifndef ORDO_IO_MATRIX_CODEC_H
#define ORDO_IO_MATRIX_CODEC_H

#include "engine/matrix/matrix.h"

/* The caller releases `*bytes` with ordo_free. It is NULL on failure. */
ordo_status ordo_matrix_encode(const ordo_matrix *matrix, uint8_t **bytes, size_t *length);

/* Gives ORDO_BAD_INPUT for bytes that ordo_matrix_encode cannot have written. */
ordo_status ordo_matrix_decode(const uint8_t *bytes, size_t length, ordo_matrix **matrix);

/* The same for those bytes as a zlib stream. */
ordo_status ordo_matrix_inflate(const uint8_t *packed, size_t length, ordo_matrix **matrix);

#endif
