/* Picks the attributes and texts that a reader has declared out of XML, as it streams by. */
#ifndef ORDO_IO_XML_FIELDS_H
#define ORDO_IO_XML_FIELDS_H

#include <stdint.h>

#include "engine/base/status.h"
#include "io/buffer.h"

enum { ORDO_XML_MOST_FIELDS = 64, ORDO_XML_MOST_RULES = 16, ORDO_XML_DEEPEST = 200 };

/* An attribute or the trimmed text of a rule's own element, or of the elements inside it. */
typedef struct {
    const char *element;
    const char *attribute; /* NULL for the text; empty to learn only whether the element is there */
    int rule;
    bool found;
    ordo_buffer value; /* where several elements have one, a NUL stands between them */
    size_t last_start; /* of the last of those */
} ordo_xml_field;

typedef struct {
    const char *element;
    int first_field, field_count;
    bool at_start, at_end; /* when `visit` is called */
    int open;              /* how many such elements are */
} ordo_xml_rule;

/* What to do at an element of some name. */
typedef struct {
    const char *name;
    int rule; /* or -1 */
    uint64_t attribute_fields, text_fields;
} ordo_xml_element;

/* Zero it, fill in the first group, and call ordo_xml_begin. */
typedef struct {
    ordo_xml_rule rules[ORDO_XML_MOST_RULES];
    ordo_xml_field fields[ORDO_XML_MOST_FIELDS];
    int rule_count, field_count;
    size_t longest_text;
    bool (*visit)(void *context, int rule, bool at_end); /* false stops the parser */
    void *context;

    struct XML_ParserStruct *parser;
    ordo_xml_element elements[ORDO_XML_MOST_RULES + ORDO_XML_MOST_FIELDS];
    int element_count, depth;
    struct {
        const ordo_xml_element *element;
        uint64_t text_fields;
    } ancestors[ORDO_XML_DEEPEST];
    uint64_t text_fields; /* those that take the text at this point */
    int64_t fed, parsed;
    ordo_status status;
    char problem[240]; /* after ORDO_BAD_INPUT; empty if `visit` stopped the parser */
} ordo_xml;

/* The text is UTF-8, whatever it declares. Call ordo_xml_end whatever this returns. */
ordo_status ordo_xml_begin(ordo_xml *xml);
void ordo_xml_end(ordo_xml *xml);

/* Parses the next bytes, under 2^31 of them. A length of 0 ends the document. */
ordo_status ordo_xml_feed(ordo_xml *xml, const char *bytes, size_t length);

/* The line that the parser has reached. */
uint64_t ordo_xml_line(const ordo_xml *xml);

#endif
