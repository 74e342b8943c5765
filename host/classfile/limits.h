/* Input past these limits is refused. docs/static-analysis.md states them for users. */
#ifndef ORDO_CLASSFILE_LIMITS_H
#define ORDO_CLASSFILE_LIMITS_H

enum {
    JAVA_OLDEST_VERSION = 45, /* Java 1.1 */
    JAVA_NEWEST_VERSION = 70, /* Java 26 */
    JAVA_MAX_CLASS_MEGABYTES = 16,
    JAVA_MAX_JAR_MEGABYTES = 512, /* of class files, once expanded */
    JAVA_MAX_NESTING = 64,        /* of annotation values, and of constants made from constants */
    JAVA_MAX_ANCESTORS = 1000,
};

#define JAVA_MEGABYTE (UINT64_C(1) << 20)

#endif
