#include "classfile/analyse/junit.h"

#include <string.h>

#include "classfile/limits.h"

enum { MARKS_KNOWN = 1 << 30 };

static const struct {
    const char *name; /* after org/ */
    junit_mark mark;
} ANNOTATIONS[] = {
    {"junit/Test", JUNIT4_TEST},
    {"junit/experimental/theories/Theory", JUNIT4_TEST},
    {"junit/runner/RunWith", JUNIT4_RUNNER},
    {"junit/Ignore", JUNIT4_IGNORED},
    {"junit/Before", JUNIT_FIXTURE},
    {"junit/After", JUNIT_FIXTURE},
    {"junit/BeforeClass", JUNIT_FIXTURE},
    {"junit/AfterClass", JUNIT_FIXTURE},
    {"junit/Rule", JUNIT_FIXTURE},
    {"junit/ClassRule", JUNIT_FIXTURE},
    {"junit/runners/Parameterized$Parameters", JUNIT_FIXTURE},
    {"junit/runners/Parameterized$BeforeParam", JUNIT_FIXTURE},
    {"junit/runners/Parameterized$AfterParam", JUNIT_FIXTURE},
    {"junit/experimental/theories/DataPoint", JUNIT_FIXTURE},
    {"junit/experimental/theories/DataPoints", JUNIT_FIXTURE},
    {"junit/jupiter/api/Test", JUNIT5_TEST},
    {"junit/jupiter/api/RepeatedTest", JUNIT5_TEST},
    {"junit/jupiter/api/TestTemplate", JUNIT5_TEST},
    {"junit/jupiter/params/ParameterizedTest", JUNIT5_TEST},
    {"junit/jupiter/api/TestFactory", JUNIT5_TEST_FACTORY},
    {"junit/jupiter/api/Nested", JUNIT5_NESTED},
    {"junit/jupiter/api/Disabled", JUNIT5_DISABLED},
    {"junit/jupiter/api/BeforeEach", JUNIT_FIXTURE},
    {"junit/jupiter/api/AfterEach", JUNIT_FIXTURE},
    {"junit/jupiter/api/BeforeAll", JUNIT_FIXTURE},
    {"junit/jupiter/api/AfterAll", JUNIT_FIXTURE},
    {"junit/jupiter/params/BeforeParameterizedClassInvocation", JUNIT_FIXTURE},
    {"junit/jupiter/params/AfterParameterizedClassInvocation", JUNIT_FIXTURE},
    {"junit/jupiter/params/provider/MethodSource", JUNIT_NAMES_METHODS},
    {"junit/jupiter/params/provider/ArgumentsSource", JUNIT_NAMES_CLASSES},
    {"junit/jupiter/api/extension/ExtendWith", JUNIT_NAMES_CLASSES},
    /* TestNG's test methods follow the same rules as Jupiter's. */
    {"testng/annotations/Test", JUNIT5_TEST},
    {"testng/annotations/BeforeMethod", JUNIT_FIXTURE},
    {"testng/annotations/AfterMethod", JUNIT_FIXTURE},
    {"testng/annotations/BeforeClass", JUNIT_FIXTURE},
    {"testng/annotations/AfterClass", JUNIT_FIXTURE},
    {"testng/annotations/DataProvider", JUNIT_FIXTURE},
};

static unsigned own_mark(const java_symbol *name)
{
    static const char PACKAGE[] = "org/";
    if (!java_symbol_starts(name, PACKAGE))
        return 0;
    for (size_t i = 0; i < sizeof ANNOTATIONS / sizeof *ANNOTATIONS; i++)
        if (!strcmp(name->text + strlen(PACKAGE), ANNOTATIONS[i].name))
            return ANNOTATIONS[i].mark;
    return 0;
}

static unsigned composed_marks(java_class *type, int depth)
{
    /* Noted before going deeper, since annotations may annotate one another in a circle. */
    if (!(type->junit_marks & MARKS_KNOWN) && depth <= JAVA_MAX_NESTING) {
        type->junit_marks = MARKS_KNOWN | own_mark(type->name);
        for (uint32_t i = 0; i < type->annotations.count; i++)
            type->junit_marks |= composed_marks(type->annotations.items[i].type, depth + 1);
    }
    return type->junit_marks & ~MARKS_KNOWN;
}

unsigned junit_marks_of_type(java_class *annotation_type)
{
    return composed_marks(annotation_type, 0);
}

unsigned junit_marks(const java_annotations *annotations)
{
    unsigned marks = 0;
    for (uint32_t i = 0; i < annotations->count; i++)
        marks |= junit_marks_of_type(annotations->items[i].type);
    return marks;
}

bool junit_is_test_case(const java_class *type)
{
    for (uint32_t i = 1; i < type->lineage; i++) {
        const java_class *above = type->ancestors.items[i];
        if (java_symbol_is(above->name, "junit/framework/TestCase") ||
            (above->role == JAVA_MISSING && java_symbol_ends(above->name, "TestCase")))
            return true;
    }
    return false;
}
