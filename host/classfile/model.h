/* What is kept of a Java program: classes, their methods, and what each method refers to.
 * Names are spelt as in class files: java/lang/String, (IJ)V. */
#ifndef ORDO_CLASSFILE_MODEL_H
#define ORDO_CLASSFILE_MODEL_H

#include "classfile/symbols.h"

typedef struct java_class java_class;
typedef struct java_method java_method;
typedef JAVA_LIST(java_class *) java_classes;
typedef JAVA_LIST(java_method *) java_methods;

enum {
    JAVA_PUBLIC = 0x0001,
    JAVA_PRIVATE = 0x0002,
    JAVA_PROTECTED = 0x0004,
    JAVA_STATIC = 0x0008,
    JAVA_BRIDGE = 0x0040,
    JAVA_INTERFACE = 0x0200,
    JAVA_ABSTRACT = 0x0400,
    JAVA_SYNTHETIC = 0x1000,
};

typedef enum {
    JAVA_MISSING, /* named by another class but never read, as the JDK's classes are */
    JAVA_LIBRARY, /* read for its declarations, not its code */
    JAVA_MAIN,
    JAVA_TEST,
} java_role;

/* A field or method as code names it. One object stands for each owner, name and descriptor. */
typedef struct {
    uint32_t id;
    java_class *owner;
    const java_symbol *name, *descriptor;
    java_method *method;   /* when the owner itself declares such a method */
    bool is_field;         /* when the owner itself declares such a field */
    uint16_t field_access; /* of that field */
} java_member;

typedef enum {
    JAVA_CALL_VIRTUAL,
    JAVA_CALL_INTERFACE,
    JAVA_CALL_SPECIAL,
    JAVA_CALL_STATIC,
    JAVA_USE_FIELD,
    JAVA_USE_STATIC_FIELD,
    JAVA_CREATE,       /* `new`, or a lambda of this interface */
    JAVA_MENTION_TYPE, /* a cast, an instanceof, an array or a class literal */
} java_reference_kind;

typedef struct {
    java_reference_kind kind;
    bool through_handle; /* a lambda or method reference, not an invoke instruction */
    java_class *type;
    java_member *member; /* NULL for JAVA_CREATE and JAVA_MENTION_TYPE */
} java_reference;

static inline bool java_is_call(const java_reference *reference)
{
    return reference->kind <= JAVA_CALL_STATIC;
}

/* Annotations nested in another's values are listed beside it. */
typedef struct {
    java_class *type;
    JAVA_LIST(const java_symbol *) strings;
    java_classes classes;
} java_annotation;
typedef JAVA_LIST(java_annotation) java_annotations;

typedef struct {
    uint32_t lines, instructions, complexity, fan_in, fan_out, parameters, locals, loops,
        loop_depth, handlers;
} java_method_metrics;

typedef struct {
    uint32_t lines, instructions, methods, wmc, dit, rfc, noc, cbo, lcom, instance_variables,
        instance_methods, bases, public_methods, protected_methods, private_methods, max_complexity,
        fan_in, fan_out, loop_depth;
} java_class_metrics;

struct java_method {
    uint32_t id;
    java_class *owner;
    const java_symbol *name, *descriptor;
    uint16_t access;
    bool is_generated; /* by a compiler or a tool, with nothing in the source to cover */
    bool is_unit;      /* a column of method coverage */
    java_annotations annotations;
    JAVA_LIST(java_reference) references; /* in the order of the code */
    java_numbers lines;                   /* ascending */
    uint64_t own_fingerprint;             /* of its declaration and code */
    uint64_t fingerprint; /* of those, and of the lambdas and accessors that it calls */
    java_method_metrics metrics;
    const java_method *last_caller; /* so that fan-in counts each caller once */
};

typedef enum { JAVA_TOP_LEVEL, JAVA_MEMBER, JAVA_LOCAL, JAVA_ANONYMOUS } java_nesting;

struct java_class {
    uint32_t id;
    const java_symbol *name, *source_file;
    java_role role;
    bool among_tests; /* was given as a test class, perhaps after being given as a main one */
    bool is_generated;
    uint16_t access; /* as in the source, where a nested class can be private or static */
    java_nesting nesting;
    java_class *outer, *superclass;
    java_classes interfaces;
    JAVA_LIST(java_member *) fields;
    java_methods methods; /* by name, then descriptor */
    java_annotations annotations;
    JAVA_LIST(const java_symbol *) mentions; /* names that may be types', with repeats */
    uint64_t fingerprint;                    /* of all but its methods */

    java_classes ancestors; /* itself, its superclasses upwards, then all their interfaces */
    uint32_t lineage;       /* how many of the ancestors are itself and its superclasses */
    java_classes subtypes;  /* main and test classes that have it among their ancestors */
    java_class_metrics metrics;
    const java_class *last_caller; /* so that fan-in counts each caller once */
    unsigned junit_marks;          /* of an annotation type, once junit.c has worked them out */
    uint64_t visit;                /* see java_new_visit */
};

static inline bool java_has_code(const java_class *type)
{
    return type->role == JAVA_MAIN || type->role == JAVA_TEST;
}

/* Where a search of the call graph starts. */
typedef struct {
    java_methods methods;
    java_classes objects; /* classes that the test framework instantiates */
} java_roots;

typedef struct {
    java_class *owner;
    const java_symbol *name;
    java_roots own;
    const java_roots *fixtures; /* shared by the tests of a class; NULL for a disabled test */
} java_test;

#endif
