#include "classfile/read/mentions.h"

#include <string.h>

/* A descriptor or a signature names a class as Lp/C; or, with type arguments, as Lp/C<...>; */
static void add_described(java_program *program, java_class *type, const char *text, size_t length)
{
    const char *end = text + length;
    while ((text = memchr(text, 'L', (size_t)(end - text)))) {
        const char *name = ++text;
        while (text < end && *text != ';' && *text != '<' && *text != ':')
            text++;
        if (text < end && *text != ':')
            JAVA_PUSH(&program->pool, type->mentions,
                      java_name(program, name, (size_t)(text - name)));
    }
}

/* A string literal may pass for one too. That adds a dependency at worst, and never loses one. */
static bool may_describe_types(const java_constant *text)
{
    return text->first > 0 && text->text[0] && strchr("(<[L", text->text[0]) &&
           !memchr(text->text, 0, text->first);
}

void java_read_mentions(java_constants *constants, java_class *type)
{
    java_program *program = constants->program;
    for (uint32_t i = 1; i < constants->count; i++) {
        const java_constant *constant = &constants->items[i];
        if (constant->tag == JAVA_CLASS)
            JAVA_PUSH(&program->pool, type->mentions, java_text_at(constants, constant->first));
        else if (constant->tag == JAVA_UTF8 && may_describe_types(constant))
            add_described(program, type, (const char *)constant->text, constant->first);
    }
}
