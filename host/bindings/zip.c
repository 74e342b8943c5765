/* ordo.core.zip: one file out of a zip archive. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include <minizip/unzip.h>

#include "bindings/support/check.h"

enum { CHUNK_BYTES = 1 << 18, LONGEST_NAME = 4096 };

typedef enum { EXTRACTED, DAMAGED, TOO_LARGE, NOT_WRITTEN, INTERRUPTED } outcome;

static bool ends_with(const char *name, const char *ending)
{
    size_t length = strlen(name);
    return length >= strlen(ending) && !strcmp(name + length - strlen(ending), ending);
}

/* Moves to the first entry whose name has this ending. */
static bool find_entry(unzFile archive, const char *ending, unz_file_info64 *facts)
{
    for (int at = unzGoToFirstFile(archive); at == UNZ_OK; at = unzGoToNextFile(archive)) {
        char name[LONGEST_NAME] = "";
        if (unzGetCurrentFileInfo64(archive, facts, name, sizeof name - 1, NULL, 0, NULL, 0) !=
            UNZ_OK)
            return false;
        if (ends_with(name, ending))
            return true;
    }
    return false;
}

/* minizip stops at the size that the archive declares, so the limit needs checking only once. */
static outcome copy_entry(unzFile archive, const char *ending, uint64_t most_bytes, FILE *target,
                          char *chunk)
{
    unz_file_info64 facts;
    if (!archive || !find_entry(archive, ending, &facts))
        return DAMAGED;
    if (facts.uncompressed_size > most_bytes)
        return TOO_LARGE;
    if (unzOpenCurrentFile(archive) != UNZ_OK)
        return DAMAGED;
    int count = 0;
    while ((count = unzReadCurrentFile(archive, chunk, CHUNK_BYTES)) > 0) {
        if (fwrite(chunk, 1, (size_t)count, target) != (size_t)count)
            return NOT_WRITTEN;
        if (ordo_interrupted())
            return INTERRUPTED;
    }
    /* Only closing the entry reports a wrong checksum. */
    if (count < 0 || unzCloseCurrentFile(archive) != UNZ_OK)
        return DAMAGED;
    return fflush(target) ? NOT_WRITTEN : EXTRACTED;
}

static int zip_extract(lua_State *L)
{
    const char *path = ordo_check_text(L, 1);
    const char *ending = ordo_check_text(L, 2);
    luaL_Stream *target = luaL_checkudata(L, 3, LUA_FILEHANDLE);
    luaL_argcheck(L, target->closef, 3, "the file is closed");
    lua_Integer most_bytes = ordo_check_range(L, 4, 0, LUA_MAXINTEGER, "the largest size");
    char *chunk = ordo_push_scratch(L, CHUNK_BYTES, 1);

    unzFile archive = unzOpen64(path);
    outcome result = copy_entry(archive, ending, (uint64_t)most_bytes, target->f, chunk);
    int write_error = errno;
    if (archive)
        unzClose(archive);

    if (result == INTERRUPTED)
        ordo_check_status(L, ORDO_INTERRUPTED);
    if (result == NOT_WRITTEN)
        ordo_fail(L, "cannot unpack %s: %s (make room, and try again)", path,
                  strerror(write_error));
    lua_pushstring(L, result == EXTRACTED ? "extracted"
                      : result == DAMAGED ? "damaged"
                                          : "too large");
    return 1;
}

int luaopen_ordo_core_zip(lua_State *L)
{
    static const luaL_Reg functions[] = {{"extract", zip_extract}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
