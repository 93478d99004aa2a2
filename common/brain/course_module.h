// course_brain.py, built into the program.
#pragma once

const char *course_module_text(void);
