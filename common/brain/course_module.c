#include "common/brain/course_module.h"

#include "common/base/embed.h"

EMBED(course_module_source, "common/brain/course_brain.py");

const char *course_module_text(void) {
    return course_module_source;
}
