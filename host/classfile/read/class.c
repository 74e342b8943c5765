#include "classfile/read/class.h"

#include <stdlib.h>
#include <string.h>

#include "classfile/limits.h"
#include "classfile/read/annotations.h"
#include "classfile/read/fingerprint.h"
#include "classfile/read/mentions.h"
#include "classfile/read/method.h"

#define CLASS_FILE_MAGIC 0xCAFEBABEU

enum { VERSION_BEFORE_JAVA_1 = 44, SUPER_FLAG = 0x0020 };

typedef struct {
    java_role role;
    const uint8_t *content;
    size_t size;
} class_file;

void java_check_class_size(java_program *program, uint64_t size)
{
    if (size > JAVA_MAX_CLASS_MEGABYTES * JAVA_MEGABYTE)
        java_refuse(&program->failure, "the class file is larger than the limit of %d MB",
                    JAVA_MAX_CLASS_MEGABYTES);
}

static void check_header(java_bytes *bytes)
{
    if (bytes->end - bytes->next < 4 || java_u4(bytes) != CLASS_FILE_MAGIC)
        java_refuse(bytes->failure, "not a class file: it does not start with CAFEBABE");
    java_u2(bytes); /* the minor version */
    int version = java_u2(bytes);
    if (version < JAVA_OLDEST_VERSION || version > JAVA_NEWEST_VERSION)
        java_refuse(bytes->failure,
                    "class file version %d is not supported (expected %d to %d, which is Java %d)",
                    version, JAVA_OLDEST_VERSION, JAVA_NEWEST_VERSION,
                    JAVA_NEWEST_VERSION - VERSION_BEFORE_JAVA_1);
}

static void read_supertypes(java_constants *constants, java_bytes *bytes, java_class *type)
{
    uint16_t superclass = java_u2(bytes);
    type->superclass = superclass ? java_class_at(constants, superclass) : NULL;
    type->fingerprint = java_fingerprint_constant(constants, superclass);
    for (uint32_t left = java_u2(bytes); left > 0; left--) {
        java_class *interface = java_class_at(constants, java_u2(bytes));
        JAVA_PUSH(&constants->program->pool, type->interfaces, interface);
        type->fingerprint += interface->name->hash;
    }
}

static void read_field(java_constants *constants, java_bytes *bytes, java_class *owner)
{
    uint16_t access = java_u2(bytes);
    const java_symbol *name = java_text_at(constants, java_u2(bytes));
    const java_symbol *descriptor = java_text_at(constants, java_u2(bytes));
    uint64_t fingerprint = java_mix(java_mix(name->hash, descriptor->hash), access);
    java_remarks remarks = {0};
    for (uint32_t left = java_u2(bytes); left > 0; left--) {
        java_attribute attribute = java_read_attribute(constants, bytes);
        java_read_remarks(constants, attribute, &remarks);
        if (java_symbol_is(attribute.name, "ConstantValue"))
            fingerprint += java_fingerprint_constant(constants, java_u2(&attribute.content));
    }
    java_member *field = java_member_of(constants->program, owner, name, descriptor);
    field->is_field = true;
    field->field_access = access | (remarks.is_synthetic ? JAVA_SYNTHETIC : 0);
    JAVA_PUSH(&constants->program->pool, owner->fields, field);
    /* A sum, because the order of declarations is no change. */
    owner->fingerprint += java_mix(fingerprint, remarks.fingerprint);
}

static void skip_members(java_constants *constants, java_bytes *bytes)
{
    for (uint32_t members = java_u2(bytes); members > 0; members--) {
        java_take(bytes, 6); /* access, name and descriptor */
        for (uint32_t attributes = java_u2(bytes); attributes > 0; attributes--)
            java_read_attribute(constants, bytes);
    }
}

static void read_nesting(java_constants *constants, java_bytes table, java_class *type)
{
    for (uint32_t left = java_u2(&table); left > 0; left--) {
        const java_class *inner = java_class_at(constants, java_u2(&table));
        uint16_t outer = java_u2(&table);
        uint16_t simple_name = java_u2(&table);
        uint16_t access = java_u2(&table);
        if (inner != type)
            continue;
        type->access = access | (type->access & JAVA_SYNTHETIC);
        type->nesting = !simple_name ? JAVA_ANONYMOUS : outer ? JAVA_MEMBER : JAVA_LOCAL;
        if (outer)
            type->outer = java_class_at(constants, outer);
    }
}

static void read_class_attributes(java_constants *constants, java_bytes *bytes, java_class *type)
{
    java_remarks remarks = {0};
    for (uint32_t left = java_u2(bytes); left > 0; left--) {
        java_attribute attribute = java_read_attribute(constants, bytes);
        java_read_remarks(constants, attribute, &remarks);
        if (java_symbol_is(attribute.name, "BootstrapMethods"))
            java_read_bootstraps(constants, attribute.content);
        else if (java_symbol_is(attribute.name, "SourceFile"))
            type->source_file = java_text_at(constants, java_u2(&attribute.content));
        else if (java_symbol_is(attribute.name, "InnerClasses"))
            read_nesting(constants, attribute.content, type);
        else if (java_symbol_is(attribute.name, "EnclosingMethod"))
            type->outer = java_class_at(constants, java_u2(&attribute.content));
    }
    type->annotations = remarks.visible;
    type->is_generated =
        remarks.is_generated || remarks.is_synthetic || type->access & JAVA_SYNTHETIC;
    /* Compilers disagree on an anonymous class's flags, which its source cannot set. */
    uint16_t access = type->nesting == JAVA_ANONYMOUS ? 0 : type->access;
    type->fingerprint += java_mix(access, remarks.fingerprint);
}

static int compare_methods(const void *left, const void *right)
{
    const java_method *a = *(java_method *const *)left;
    const java_method *b = *(java_method *const *)right;
    int by_name = strcmp(a->name->text, b->name->text);
    return by_name ? by_name : strcmp(a->descriptor->text, b->descriptor->text);
}

static void read_methods(java_constants *constants, java_bytes bytes, java_class *type)
{
    java_code code = {.constants = constants};
    for (uint32_t left = java_u2(&bytes); left > 0; left--) {
        java_poll(constants->program);
        java_read_method(&code, &bytes, type);
    }
    if (type->methods.count > 1)
        qsort(type->methods.items, type->methods.count, sizeof(java_method *), compare_methods);
}

void java_read_class(java_program *program, java_role role, const uint8_t *content, size_t size)
{
    java_bytes bytes = {content, content + size, &program->failure};
    java_check_class_size(program, size);
    check_header(&bytes);
    java_constants constants = java_read_constants(program, &bytes);
    uint16_t access = java_u2(&bytes);
    java_class *type = java_class_at(&constants, java_u2(&bytes));
    type->among_tests |= role == JAVA_TEST;
    if (type->role != JAVA_MISSING)
        return;

    type->role = role;
    type->access = access & ~SUPER_FLAG;
    read_supertypes(&constants, &bytes, type);
    for (uint32_t left = java_u2(&bytes); left > 0; left--)
        read_field(&constants, &bytes, type);

    /* Code needs the bootstrap methods, which are stored after it. */
    java_bytes methods = bytes;
    skip_members(&constants, &bytes);
    read_class_attributes(&constants, &bytes, type);
    read_methods(&constants, methods, type);
    if (java_has_code(type))
        java_read_mentions(&constants, type);
}

static void read_file(java_program *program, void *context)
{
    const class_file *file = context;
    java_read_class(program, file->role, file->content, file->size);
}

ordo_status java_add_class(java_program *program, java_role role, const void *content, size_t size)
{
    class_file file = {role, content, size};
    return java_attempt(program, read_file, &file);
}
