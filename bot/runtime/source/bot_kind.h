// The kinds of thing that a BOT argument can name.
#pragma once

typedef enum {
    BOT_BUILT_IN,
    BOT_COURSE_BRAIN, // it assumes an 18x14 map
    BOT_PYTHON,
    BOT_JAVASCRIPT,
    BOT_C, // or C++
    BOT_JAVA,
    BOT_JAR,
    BOT_EXECUTABLE, // a file, or a folder's `run`
    BOT_COMMAND,
} BotKind;
