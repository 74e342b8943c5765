#include "io/xml_fields.h"

#include <stdarg.h>
#include <stdio.h>

#include <expat.h>

static void stop(ordo_xml *xml, ordo_status status)
{
    if (xml->status == ORDO_OK)
        xml->status = status;
    XML_StopParser(xml->parser, XML_FALSE);
}

__attribute__((format(printf, 2, 3))) static void refuse(ordo_xml *xml, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (xml->status == ORDO_OK)
        vsnprintf(xml->problem, sizeof xml->problem, format, values);
    va_end(values);
    stop(xml, ORDO_BAD_INPUT);
}

static void refuse_long_text(ordo_xml *xml)
{
    refuse(xml, "a tag or text is longer than the limit of %zu MiB", xml->longest_text >> 20);
}

static bool same(const char *left, const char *right)
{
    return left[0] == right[0] && strcmp(left, right) == 0;
}

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r';
}

static ordo_xml_element *find_element(ordo_xml *xml, const char *name)
{
    for (int i = 0; i < xml->element_count; i++)
        if (same(xml->elements[i].name, name))
            return &xml->elements[i];
    return NULL;
}

/* Takes the first field out of a set of them. */
static ordo_xml_field *next_field(ordo_xml *xml, uint64_t *set)
{
    int first = __builtin_ctzll(*set);
    *set &= *set - 1;
    return &xml->fields[first];
}

static void append(ordo_xml *xml, ordo_xml_field *field, const char *bytes, size_t length)
{
    if (field->value.length - field->last_start + length > xml->longest_text)
        refuse_long_text(xml);
    else if (!ordo_buffer_add(&field->value, bytes, length))
        stop(xml, ORDO_NO_MEMORY);
}

static void start_value(ordo_xml *xml, ordo_xml_field *field)
{
    if (field->found && !ordo_buffer_add(&field->value, "", 1))
        stop(xml, ORDO_NO_MEMORY);
    field->found = true;
    field->last_start = field->value.length;
}

static void on_text(void *data, const char *text, int length)
{
    ordo_xml *xml = data;
    for (uint64_t set = xml->text_fields; set;) {
        ordo_xml_field *field = next_field(xml, &set);
        int skipped = 0;
        if (field->value.length == field->last_start)
            while (skipped < length && is_space(text[skipped]))
                skipped++;
        append(xml, field, text + skipped, (size_t)(length - skipped));
    }
}

/* Most text is the space between elements, which expat passes over if nothing listens. */
static void listen(ordo_xml *xml, uint64_t text_fields)
{
    if (!text_fields != !xml->text_fields)
        XML_SetCharacterDataHandler(xml->parser, text_fields ? on_text : NULL);
    xml->text_fields = text_fields;
}

static void take_attributes(ordo_xml *xml, uint64_t set, const char **attributes)
{
    while (set) {
        ordo_xml_field *field = next_field(xml, &set);
        const char **pair = attributes;
        while (*pair && !same(*pair, field->attribute))
            pair += 2;
        if (!xml->rules[field->rule].open)
            continue;
        if (*pair) {
            start_value(xml, field);
            append(xml, field, pair[1], strlen(pair[1]));
        } else if (!*field->attribute) {
            field->found = true;
        }
    }
}

static void visit(ordo_xml *xml, int rule, bool at_end)
{
    if (xml->status == ORDO_OK && !xml->visit(xml->context, rule, at_end))
        stop(xml, ORDO_BAD_INPUT);
}

static void on_start(void *data, const char *name, const char **attributes)
{
    ordo_xml *xml = data;
    if (xml->depth == ORDO_XML_DEEPEST)
        refuse(xml, "elements are nested deeper than the limit of %d", ORDO_XML_DEEPEST);
    if (xml->status != ORDO_OK)
        return;
    const ordo_xml_element *element = find_element(xml, name);
    xml->ancestors[xml->depth].element = element;
    xml->ancestors[xml->depth++].text_fields = xml->text_fields;
    if (!element)
        return;

    ordo_xml_rule *rule = element->rule >= 0 ? &xml->rules[element->rule] : NULL;
    if (rule) {
        rule->open++;
        for (int i = 0; i < rule->field_count; i++) {
            ordo_xml_field *field = &xml->fields[rule->first_field + i];
            field->found = false;
            field->value.length = field->last_start = 0;
        }
    }
    take_attributes(xml, element->attribute_fields, attributes);
    for (uint64_t set = element->text_fields; set;) {
        ordo_xml_field *field = next_field(xml, &set);
        if (xml->rules[field->rule].open) {
            start_value(xml, field);
            listen(xml, xml->text_fields | (uint64_t)1 << (field - xml->fields));
        }
    }
    if (rule && rule->at_start)
        visit(xml, element->rule, false);
}

static void on_end(void *data, const char *name)
{
    (void)name;
    ordo_xml *xml = data;
    if (xml->status != ORDO_OK)
        return;
    const ordo_xml_element *element = xml->ancestors[--xml->depth].element;
    if (!element)
        return;
    listen(xml, xml->ancestors[xml->depth].text_fields);
    for (uint64_t set = element->text_fields; set;) {
        ordo_xml_field *field = next_field(xml, &set);
        ordo_buffer *text = &field->value;
        while (text->length > field->last_start && is_space(text->bytes[text->length - 1]))
            text->length--;
    }
    if (element->rule >= 0) {
        xml->rules[element->rule].open--;
        if (xml->rules[element->rule].at_end)
            visit(xml, element->rule, true);
    }
}

static void on_entity(void *data, const char *name, int is_parameter, const char *value, int length,
                      const char *base, const char *system, const char *public,
                      const char *notation)
{
    (void)is_parameter, (void)value, (void)length, (void)base, (void)system, (void)public;
    (void)notation;
    refuse(data, "the entity '%.60s' is declared, and no report needs one; entities are refused",
           name);
}

static ordo_xml_element *declare_element(ordo_xml *xml, const char *name)
{
    ordo_xml_element *element = find_element(xml, name);
    if (!element) {
        element = &xml->elements[xml->element_count++];
        *element = (ordo_xml_element){.name = name, .rule = -1};
    }
    return element;
}

ordo_status ordo_xml_begin(ordo_xml *xml)
{
    xml->parser = XML_ParserCreate("UTF-8");
    if (!xml->parser)
        return ORDO_NO_MEMORY;
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetEntityDeclHandler(xml->parser, on_entity);
    for (int i = 0; i < xml->field_count; i++) {
        ordo_xml_element *element = declare_element(xml, xml->fields[i].element);
        if (xml->fields[i].attribute)
            element->attribute_fields |= (uint64_t)1 << i;
        else
            element->text_fields |= (uint64_t)1 << i;
    }
    for (int i = 0; i < xml->rule_count; i++)
        declare_element(xml, xml->rules[i].element)->rule = i;
    return ORDO_OK;
}

void ordo_xml_end(ordo_xml *xml)
{
    XML_ParserFree(xml->parser);
    xml->parser = NULL;
    while (xml->field_count > 0)
        ordo_free(xml->fields[--xml->field_count].value.bytes);
}

ordo_status ordo_xml_feed(ordo_xml *xml, const char *bytes, size_t length)
{
    if (XML_Parse(xml->parser, bytes, (int)length, length == 0) != XML_STATUS_OK) {
        enum XML_Error error = XML_GetErrorCode(xml->parser);
        if (error == XML_ERROR_NO_MEMORY)
            stop(xml, ORDO_NO_MEMORY);
        else if (length)
            refuse(xml, "invalid XML: %s", XML_ErrorString(error));
        else
            refuse(xml, "the XML ends too early (%s); is the report cut short?",
                   XML_ErrorString(error));
    }
    /* expat holds an unfinished tag or comment in memory. */
    xml->fed += (int64_t)length;
    if (XML_GetCurrentByteIndex(xml->parser) > xml->parsed)
        xml->parsed = XML_GetCurrentByteIndex(xml->parser);
    if (length && (size_t)(xml->fed - xml->parsed) > xml->longest_text)
        refuse_long_text(xml);
    return xml->status;
}

uint64_t ordo_xml_line(const ordo_xml *xml)
{
    return XML_GetCurrentLineNumber(xml->parser);
}
