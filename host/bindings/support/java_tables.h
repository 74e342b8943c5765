/* A finished Java program's model as Lua tables. lua/meta/ordo/core/classfile.lua has their shape.
 */
#ifndef ORDO_BINDINGS_JAVA_TABLES_H
#define ORDO_BINDINGS_JAVA_TABLES_H

#include "bindings/support/check.h"
#include "classfile/program.h"

void ordo_push_java_classes(lua_State *L, const java_program *program, bool with_calls);
void ordo_push_java_tests(lua_State *L, const java_program *program);
void ordo_push_java_dependencies(lua_State *L, const java_program *program);

/* Sets `class_metrics` and `method_metrics`, the lists of names, in the table on top. */
void ordo_set_java_metric_names(lua_State *L);

#endif
