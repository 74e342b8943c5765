#include "classfile/program.h"

#include "engine/base/memory.h"

typedef struct {
    uint32_t owner, name, descriptor;
} member_key;

java_program *java_program_new(void)
{
    java_program *program = ordo_allocate_zeroed(1, sizeof *program);
    if (program)
        program->pool.failure = program->scratch.failure = &program->failure;
    return program;
}

void java_program_free(java_program *program)
{
    if (program)
        java_pool_clear(&program->pool);
    ordo_free(program);
}

ordo_status java_attempt(java_program *program, void (*step)(java_program *, void *), void *context)
{
    program->failure.status = ORDO_OK;
    if (setjmp(program->failure.escape) == 0)
        step(program, context);
    java_pool_clear(&program->scratch);
    return program->failure.status;
}

void java_poll(java_program *program)
{
    if (ordo_interrupted())
        java_abandon(&program->failure, ORDO_INTERRUPTED);
}

const java_symbol *java_name(java_program *program, const char *text, size_t length)
{
    return java_intern(&program->pool, &program->names, text, length);
}

java_class *java_class_named(java_program *program, const java_symbol *name)
{
    if (name->meaning)
        return name->meaning;
    java_class *type = java_allocate(&program->pool, 1, sizeof *type);
    type->id = program->classes.count;
    type->name = name;
    JAVA_PUSH(&program->pool, program->classes, type);
    java_find_symbol(&program->names, name->text, name->length)->meaning = type;
    return type;
}

java_member *java_member_of(java_program *program, java_class *owner, const java_symbol *name,
                            const java_symbol *descriptor)
{
    member_key key = {owner->id, name->id, descriptor->id};
    java_symbol *entry = java_intern(&program->pool, &program->members, &key, sizeof key);
    if (!entry->meaning) {
        java_member *member = java_allocate(&program->pool, 1, sizeof *member);
        *member =
            (java_member){.id = entry->id, .owner = owner, .name = name, .descriptor = descriptor};
        entry->meaning = member;
    }
    return entry->meaning;
}

java_member *java_find_member(const java_program *program, const java_class *owner,
                              const java_symbol *name, const java_symbol *descriptor)
{
    member_key key = {owner->id, name->id, descriptor->id};
    const java_symbol *entry = java_find_symbol(&program->members, &key, sizeof key);
    return entry ? entry->meaning : NULL;
}

uint64_t java_new_visit(java_program *program)
{
    return ++program->visits;
}

bool java_first_visit(java_class *type, uint64_t visit)
{
    bool first = type->visit != visit;
    type->visit = visit;
    return first;
}
