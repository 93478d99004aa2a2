// The files course_*.py as one Python module, built into the program. They share its names, and
// each of their imports of one another must be one line, `from course_NAME import ...`.
#pragma once

const char *course_module_text(void);
