#include "bot/runtime/source/language.h"

#include <glib.h>
#include <string.h>

#include "bot/sandbox/limits.h"

#define C_MAIN "(?m)(^|\\b(int|void|auto)\\s+)main\\s*\\("
// Strings are matched too, so that nothing in one is taken for a comment. Group 1 is kept.
#define STRING_ON_A_LINE "(\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+')"
#define C_COMMENT STRING_ON_A_LINE "|//.*|(?s:/\\*.*?(?:\\*/|\\z))"
#define PYTHON_COMMENT "(?s:\"\"\".*?\"\"\"|'''.*?''')|" STRING_ON_A_LINE "|#.*"
// The JVM would write its warnings and its crash report among the moves.
#define JAVA_OPTIONS                                                                               \
    SANDBOX_JAVA_OPTIONS " -Xss8m -XX:+DisplayVMOutputToStderr -Xlog:disable "                     \
                         "-Xlog:all=warning:stderr -Dfile.encoding=UTF-8 "

static const Language languages[] = {
    {BOT_PYTHON, ".py ", "stdin|json\\.loads|fileinput|\\binput\\(\\)|\\bopen\\(0", PYTHON_COMMENT,
     .run = {"python3", "python3", "{entry}"}},
    {BOT_JAVASCRIPT, ".js .mjs .cjs ", "stdin|read(File)?Sync\\(0", C_COMMENT,
     .run = {"node", "nodejs", "{entry}"}},
    {BOT_C,
     ".c ",
     C_MAIN,
     C_COMMENT,
     {"cc", "gcc", "-O2 -o {tools}/bot -x c {sources} -lm"},
     {.arguments = "{tools}/bot"}},
    {BOT_C,
     ".cpp .cc .cxx .c++ ",
     C_MAIN,
     C_COMMENT,
     {"c++", "g++", "-O2 -std=gnu++20 -pthread -o {tools}/bot -x c++ {sources}"},
     {.arguments = "{tools}/bot"}},
    {BOT_JAVA,
     ".java ",
     "\\bvoid\\s+main\\s*\\(",
     C_COMMENT,
     {"javac", "default-jdk-headless",
      "-J-XX:TieredStopAtLevel=1 -encoding UTF-8 -proc:none -cp {classpath} -d {tools} {sources}"},
     {"java", "default-jre-headless", JAVA_OPTIONS "-cp {classpath} {class}"}},
    {BOT_JAR, ".jar ", .run = {"java", "default-jre-headless", JAVA_OPTIONS "-jar {entry}"}},
};

const Language *language_of(const char *path) {
    const char *dot = strrchr(path, '.');
    if (!dot || strchr(dot, ' '))
        return NULL;
    g_autofree char *lower = g_ascii_strdown(dot, -1);
    g_autofree char *ending = g_strconcat(lower, " ", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        if (strstr(languages[i].endings, ending))
            return &languages[i];
    return NULL;
}

bool language_has_kind(const char *path, BotKind kind) {
    const Language *language = language_of(path);
    return language && language->kind == kind;
}
