#include "classfile/analyse/discovery.h"

#include <stdlib.h>
#include <string.h>

#include "classfile/analyse/fixtures.h"
#include "classfile/analyse/hierarchy.h"
#include "classfile/analyse/junit.h"
#include "classfile/limits.h"

/* How JUnit would run a class. JUnit 5 runs it beside the older versions, not instead of them. */
typedef struct {
    java_class *type;
    bool by_junit3, by_junit4, by_junit5;
    bool disabled;          /* under JUnit 5, by an annotation on it or on a class around it */
    java_classes instances; /* the class, and for an inner one the classes it runs inside */
} test_class;

typedef struct {
    java_method *method;
    bool disabled;
} found_test;
typedef JAVA_LIST(found_test) found_tests;

bool java_is_test_class(const java_class *type)
{
    for (uint32_t i = 0; i < type->ancestors.count; i++) {
        const java_methods *methods = &type->ancestors.items[i]->methods;
        for (uint32_t j = 0; j < methods->count; j++)
            if (junit_marks(&methods->items[j]->annotations) &
                (JUNIT4_TEST | JUNIT5_TEST | JUNIT5_TEST_FACTORY))
                return true;
    }
    return junit_is_test_case(type);
}

static bool can_hold_tests(const java_class *type)
{
    return !(type->access & (JAVA_ABSTRACT | JAVA_INTERFACE | JAVA_PRIVATE)) &&
           (type->nesting == JAVA_TOP_LEVEL || type->nesting == JAVA_MEMBER);
}

static bool is_inner(const java_class *type)
{
    return type->nesting == JAVA_MEMBER && !(type->access & JAVA_STATIC);
}

static unsigned inherited_marks(const java_class *type)
{
    unsigned marks = 0;
    for (uint32_t i = 0; i < type->lineage; i++)
        marks |= junit_marks(&type->ancestors.items[i]->annotations);
    return marks;
}

static bool builds_suite(const java_class *type)
{
    for (uint32_t i = 0; i < type->lineage; i++) {
        const java_methods *methods = &type->ancestors.items[i]->methods;
        for (uint32_t j = 0; j < methods->count; j++)
            if (methods->items[j]->access & JAVA_STATIC &&
                java_symbol_is(methods->items[j]->name, "suite"))
                return true;
    }
    return false;
}

/* An inner class runs inside each concrete class that declares or inherits it, if it is @Nested,
 * or if it is a JUnit 3 test case and that class's suite() is there to instantiate it.
 * Returns whether the outermost of those classes can be instantiated. */
static bool find_instances(java_program *program, java_class *innermost, java_classes *instances)
{
    bool can_run = false;
    uint64_t visit = java_new_visit(program);
    java_first_visit(innermost, visit);
    JAVA_PUSH(&program->scratch, *instances, innermost);
    for (uint32_t i = 0; i < instances->count; i++) {
        const java_class *type = instances->items[i];
        bool nested = inherited_marks(type) & JUNIT5_NESTED;
        can_run |= !is_inner(type);
        if (!is_inner(type) || !(nested || junit_is_test_case(type)))
            continue;
        for (uint32_t j = 0; j < type->outer->subtypes.count; j++) {
            java_class *heir = type->outer->subtypes.items[j];
            if (can_hold_tests(heir) && (nested || builds_suite(heir)) &&
                java_first_visit(heir, visit))
                JAVA_PUSH(&program->scratch, *instances, heir);
        }
    }
    return can_run;
}

static bool is_disabled(const java_class *type)
{
    for (int depth = 0; type && depth < JAVA_MAX_NESTING; depth++) {
        if (junit_marks(&type->annotations) & JUNIT5_DISABLED)
            return true;
        type = is_inner(type) ? type->outer : NULL;
    }
    return false;
}

static test_class classify(java_program *program, java_class *type)
{
    test_class suite = {.type = type, .disabled = is_disabled(type)};
    suite.by_junit5 = find_instances(program, type, &suite.instances);
    if (suite.by_junit5 && type->access & JAVA_PUBLIC) {
        suite.by_junit3 = junit_is_test_case(type) && !(inherited_marks(type) & JUNIT4_RUNNER);
        suite.by_junit4 = !suite.by_junit3 && !is_inner(type);
    }
    return suite;
}

/* Whether a nearer ancestor overrides the method, with one that has all of `marks`. */
static bool is_overridden(const java_program *program, const java_class *type,
                          const java_method *method, unsigned marks)
{
    for (uint32_t i = 0; type->ancestors.items[i] != method->owner; i++) {
        const java_member *member =
            java_find_member(program, type->ancestors.items[i], method->name, method->descriptor);
        const java_method *nearer = member ? member->method : NULL;
        if (nearer && !(nearer->access & (JAVA_SYNTHETIC | JAVA_PRIVATE)) &&
            (junit_marks(&nearer->annotations) & marks) == marks)
            return true;
    }
    return false;
}

static bool is_junit3_test(const java_method *method)
{
    return method->access & JAVA_PUBLIC && java_symbol_starts(method->name, "test") &&
           java_symbol_is(method->descriptor, "()V");
}

/* Kotlin gives a suspend function a last parameter and a result, whatever its source says. */
static bool is_suspending(const java_method *method)
{
    return java_symbol_ends(method->descriptor,
                            "Lkotlin/coroutines/Continuation;)Ljava/lang/Object;");
}

static bool is_junit5_test(const java_method *method, unsigned marks)
{
    bool returns_nothing = java_symbol_ends(method->descriptor, ")V");
    unsigned fitting = returns_nothing ? JUNIT5_TEST : JUNIT5_TEST_FACTORY;
    if (is_suspending(method))
        fitting |= JUNIT5_TEST;
    return !(method->access & (JAVA_STATIC | JAVA_PRIVATE | JAVA_ABSTRACT)) && marks & fitting;
}

/* Under JUnit 4 an override inherits @Test; under JUnit 5 it must say so again. */
static void consider(java_program *program, const test_class *suite, java_method *method,
                     found_tests *found)
{
    unsigned marks = junit_marks(&method->annotations);
    bool in_class = !(method->owner->access & JAVA_INTERFACE);
    found_test test = {method, junit_marks(&suite->type->annotations) & JUNIT4_IGNORED};
    if (suite->by_junit5 && is_junit5_test(method, marks) &&
        !is_overridden(program, suite->type, method, 0))
        test.disabled = suite->disabled || marks & JUNIT5_DISABLED;
    else if (suite->by_junit4 && in_class && marks & JUNIT4_TEST &&
             !is_overridden(program, suite->type, method, JUNIT4_TEST))
        test.disabled |= (marks & JUNIT4_IGNORED) != 0;
    else if (!suite->by_junit3 || !in_class || !is_junit3_test(method))
        return;
    JAVA_PUSH(&program->scratch, *found, test);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const found_test *)left)->method->name->text,
                  ((const found_test *)right)->method->name->text);
}

/* Overloads share a name, so they are one test. */
static void add_tests(java_program *program, const test_class *suite, const found_tests *found)
{
    java_roots *fixtures = java_allocate(&program->pool, 1, sizeof *fixtures);
    for (uint32_t i = 0; i < suite->instances.count; i++)
        java_add_fixtures(program, fixtures, suite->instances.items[i]);

    qsort(found->items, found->count, sizeof *found->items, compare_names);
    for (uint32_t i = 0; i < found->count; i++) {
        java_method *method = found->items[i].method;
        if (i == 0 || method->name != found->items[i - 1].method->name)
            JAVA_PUSH(&program->pool, program->tests,
                      (java_test){.owner = suite->type, .name = method->name});
        if (found->items[i].disabled)
            continue;
        java_test *test = &program->tests.items[program->tests.count - 1];
        test->fixtures = fixtures;
        java_add_test_method(program, &test->own, suite->type, method);
    }
}

static void discover_in(java_program *program, java_class *type)
{
    test_class suite = classify(program, type);
    found_tests found = {0};
    for (uint32_t i = 0; i < type->ancestors.count; i++) {
        const java_methods *methods = &type->ancestors.items[i]->methods;
        for (uint32_t j = 0; j < methods->count; j++)
            if (!(methods->items[j]->access & JAVA_SYNTHETIC))
                consider(program, &suite, methods->items[j], &found);
    }
    if (found.count > 0)
        add_tests(program, &suite, &found);
}

void java_discover_tests(java_program *program)
{
    for (uint32_t i = 0; i < program->classes.count; i++) {
        java_class *type = program->classes.items[i];
        java_poll(program);
        if (type->among_tests && can_hold_tests(type))
            discover_in(program, type);
    }
}
