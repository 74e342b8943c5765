#include "bindings/support/java_tables.h"

#include <string.h>

typedef struct {
    const char *name;
    size_t offset;
} metric;

#define OF_METHOD(name)                                                                            \
    {                                                                                              \
#name, offsetof(java_method_metrics, name)                                                 \
    }
#define OF_CLASS(name)                                                                             \
    {                                                                                              \
#name, offsetof(java_class_metrics, name)                                                  \
    }

static const metric METHOD_METRICS[] = {
    OF_METHOD(lines),
    OF_METHOD(instructions),
    OF_METHOD(complexity),
    OF_METHOD(fan_in),
    OF_METHOD(fan_out),
    OF_METHOD(parameters),
    OF_METHOD(locals),
    OF_METHOD(loops),
    OF_METHOD(loop_depth),
    OF_METHOD(handlers),
    {NULL, 0},
};

static const metric CLASS_METRICS[] = {
    OF_CLASS(lines),
    OF_CLASS(instructions),
    OF_CLASS(methods),
    OF_CLASS(loop_depth),
    OF_CLASS(wmc),
    OF_CLASS(dit),
    OF_CLASS(rfc),
    OF_CLASS(noc),
    OF_CLASS(cbo),
    OF_CLASS(lcom),
    OF_CLASS(instance_variables),
    OF_CLASS(instance_methods),
    OF_CLASS(bases),
    OF_CLASS(public_methods),
    OF_CLASS(protected_methods),
    OF_CLASS(private_methods),
    OF_CLASS(max_complexity),
    OF_CLASS(fan_in),
    OF_CLASS(fan_out),
    {NULL, 0},
};

static void append(lua_State *L)
{
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static void set_metric_names(lua_State *L, const char *key, const metric *metrics)
{
    lua_newtable(L);
    for (; metrics->name; metrics++) {
        lua_pushstring(L, metrics->name);
        append(L);
    }
    lua_setfield(L, -2, key);
}

void ordo_set_java_metric_names(lua_State *L)
{
    set_metric_names(L, "class_metrics", CLASS_METRICS);
    set_metric_names(L, "method_metrics", METHOD_METRICS);
}

static void set_metrics(lua_State *L, const metric *metrics, const void *values)
{
    lua_newtable(L);
    for (; metrics->name; metrics++) {
        uint32_t value = 0;
        memcpy(&value, (const char *)values + metrics->offset, sizeof value);
        lua_pushinteger(L, value);
        append(L);
    }
    lua_setfield(L, -2, "metrics");
}

static void set_text(lua_State *L, const char *key, const java_symbol *text)
{
    lua_pushlstring(L, text->text, text->length);
    lua_setfield(L, -2, key);
}

static void set_fingerprint(lua_State *L, uint64_t fingerprint)
{
    lua_pushinteger(L, (lua_Integer)fingerprint);
    lua_setfield(L, -2, "fingerprint");
}

static void set_calls(lua_State *L, const java_method *method)
{
    lua_newtable(L);
    for (uint32_t i = 0; i < method->references.count; i++) {
        const java_reference *call = &method->references.items[i];
        if (!java_is_call(call) || call->through_handle)
            continue;
        lua_pushfstring(L, "%s.%s:%s", call->type->name->text, call->member->name->text,
                        call->member->descriptor->text);
        append(L);
    }
    lua_setfield(L, -2, "calls");
}

static void push_method(lua_State *L, const java_method *method, bool with_calls)
{
    lua_createtable(L, 0, 8);
    set_text(L, "name", method->name);
    set_text(L, "descriptor", method->descriptor);
    lua_pushboolean(L, method->is_unit);
    lua_setfield(L, -2, "is_unit");
    ordo_push_list(L, method->lines.items, method->lines.count, 0);
    lua_setfield(L, -2, "lines");
    set_fingerprint(L, method->fingerprint);
    set_metrics(L, METHOD_METRICS, &method->metrics);
    if (with_calls)
        set_calls(L, method);
}

static void push_class(lua_State *L, const java_class *type, bool with_calls)
{
    lua_newtable(L);
    set_text(L, "name", type->name);
    if (type->source_file)
        set_text(L, "source_file", type->source_file);
    set_fingerprint(L, type->fingerprint);
    set_metrics(L, CLASS_METRICS, &type->metrics);
    lua_newtable(L);
    for (uint32_t i = 0; i < type->methods.count; i++) {
        push_method(L, type->methods.items[i], with_calls);
        append(L);
    }
    lua_setfield(L, -2, "methods");
}

void ordo_push_java_classes(lua_State *L, const java_program *program, bool with_calls)
{
    lua_newtable(L);
    for (uint32_t i = 0; i < program->classes.count; i++) {
        if (program->classes.items[i]->role != JAVA_MAIN)
            continue;
        push_class(L, program->classes.items[i], with_calls);
        append(L);
    }
}

void ordo_push_java_tests(lua_State *L, const java_program *program)
{
    lua_newtable(L);
    for (uint32_t i = 0; i < program->tests.count; i++) {
        lua_createtable(L, 0, 2);
        set_text(L, "class", program->tests.items[i].owner->name);
        set_text(L, "method", program->tests.items[i].name);
        append(L);
    }
}

void ordo_push_java_dependencies(lua_State *L, const java_program *program)
{
    lua_newtable(L);
    for (uint32_t i = 0; i < program->classes.count; i++) {
        const java_class *type = program->classes.items[i];
        if (!java_has_code(type))
            continue;
        lua_newtable(L);
        for (uint32_t m = 0; m < type->mentions.count; m++) {
            const java_class *other = type->mentions.items[m]->meaning;
            if (other && other != type && java_has_code(other)) {
                lua_pushboolean(L, true);
                lua_setfield(L, -2, other->name->text);
            }
        }
        lua_setfield(L, -2, type->name->text);
    }
}
