#include "bot/runtime/launch.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "bot/runtime/bot_parts.h"
#include "bot/runtime/limits.h"
#include "bot/sandbox/limits.h"
#include "bot/sandbox/tool.h"
#include "bot/sandbox/workspace.h"
#include "common/base/child.h"
#include "common/base/error.h"
#include "common/brain/course_module.h"
#include "common/brain/process.h"

#define COURSE_MODULE "course_brain.py"
#define COMPILED_COURSE_MODULE "course_brain.pyc"
#define COMPILED_PROGRAM "bot"

#define COMMAND(...) g_strdupv((char **)(const char *[]){__VA_ARGS__, NULL})

static bool copy_file(Bot *bot, const char *file, GError **error) {
    g_autofree char *path = g_build_filename(bot->home, file, NULL);
    g_autoptr(GError) unreadable = NULL;
    g_autoptr(GMappedFile) contents = g_mapped_file_new(path, FALSE, &unreadable);
    if (!contents) {
        bot->problem = g_strdup_printf("The file %s cannot be read.", file);
        return true;
    }
    return workspace_write(bot->copy, file, g_mapped_file_get_contents(contents),
                           g_mapped_file_get_length(contents),
                           g_file_test(path, G_FILE_TEST_IS_EXECUTABLE), error);
}

// The sandbox sees a copy: its user may have no right to the original, a lone file must not see
// its neighbours, and a change in mid-competition must not reach half of the games.
static bool copy_for_sandbox(Bot *bot, GError **error) {
    bot->problem = g_strdup(bot->excess);
    if (!(bot->copy = workspace_claim(error)))
        return false;
    char *lone[] = {bot->entry, NULL};
    for (char **file = bot->files ? bot->files : lone; *file && !bot->problem; file++)
        if (!copy_file(bot, *file, error))
            return false;
    return true;
}

static char *find_tool(const Bot *bot, const char *name, const char *package, GError **error) {
    char *path = bot->sandbox ? sandbox_find_program(name) : g_find_program_in_path(name);
    if (!path)
        error_failure(error, "The bot %s needs %s, which is not installed%s (the package is %s).",
                      bot->name, name, bot->sandbox ? " in /usr, where the sandbox looks" : "",
                      package);
    return path;
}

// Paths as the program sees them.
static char *entry_path(const Bot *bot) {
    return g_build_filename(bot->sandbox ? SANDBOX_HOME : bot->home, bot->entry, NULL);
}

static char *tool_path(const Bot *bot, const char *name) {
    return g_build_filename(bot->sandbox ? SANDBOX_TOOLS : bot->tools, name, NULL);
}

static bool prepare_script(Bot *bot, const char *name, const char *package, GError **error) {
    g_autofree char *interpreter = find_tool(bot, name, package, error);
    g_autofree char *script = entry_path(bot);
    bot->command = COMMAND(interpreter, script);
    return interpreter != NULL;
}

// Python would compile the module at the start of every game. This does it once for all entrants.
static GBytes *compiled_course_module(const char *python, const char *folder, GError **error) {
    static GHashTable *by_interpreter;
    if (!by_interpreter)
        by_interpreter = g_hash_table_new(g_str_hash, g_str_equal);
    GBytes *compiled = g_hash_table_lookup(by_interpreter, python);
    const char *text = course_module_text();
    if (compiled || !workspace_write(folder, COURSE_MODULE, text, strlen(text), false, error))
        return compiled;
    const char *script = "import sys, py_compile; py_compile.compile(*sys.argv[1:], doraise=True)";
    const char *command[] = {python, "-I", "-c", script, COURSE_MODULE, COMPILED_COURSE_MODULE,
                             NULL};
    g_autofree char *problem =
        tool_run(&(BrainOptions){.arguments = command, .folder = folder}, COMPILE_MS);
    g_autofree char *path = g_build_filename(folder, COMPILED_COURSE_MODULE, NULL);
    char *bytes = NULL;
    size_t size = 0;
    if (problem)
        error_failure(error, "%s cannot run course brains: %s", python, problem);
    else if (g_file_get_contents(path, &bytes, &size, error))
        g_hash_table_insert(by_interpreter, g_strdup(python),
                            compiled = g_bytes_new_take(bytes, size));
    return compiled;
}

static bool prepare_course_brain(Bot *bot, GError **error) {
    g_autofree char *python = find_tool(bot, "python3", "python3", error);
    if (!python || !(bot->tools = workspace_claim(error)))
        return false;
    g_autofree char *module = tool_path(bot, COMPILED_COURSE_MODULE);
    g_autofree char *brain = entry_path(bot);
    bot->command = COMMAND(python, module, brain, bot->class_name);
    GBytes *compiled = compiled_course_module(python, bot->tools, error);
    return compiled &&
           workspace_write(bot->tools, COMPILED_COURSE_MODULE, g_bytes_get_data(compiled, NULL),
                           g_bytes_get_size(compiled), false, error);
}

static bool compile(Bot *bot, GError **error) {
    g_autofree char *compiler = find_tool(bot, "cc", "gcc", error);
    if (!compiler || !(bot->tools = workspace_claim(error)))
        return false;
    g_autofree char *source = entry_path(bot);
    g_autofree char *program = tool_path(bot, COMPILED_PROGRAM);
    const char *command[] = {compiler, "-O2", "-o", program, "-x", "c", source, "-lm", NULL};
    BrainOptions options = {.arguments = command};
    SandboxCell *cell = NULL;
    if (bot->sandbox) {
        if (geteuid() == 0 && chown(bot->tools, NOBODY, NOBODY) != 0)
            return error_failure(error, "Cannot give %s to the sandbox: %s.", bot->tools,
                                 g_strerror(errno));
        SandboxRequest request = {command, bot->copy, bot->tools, .writes_tools = true};
        cell = sandbox_cell_new(bot->sandbox, &request, &options);
    }
    g_autofree char *messages = tool_run(&options, COMPILE_MS);
    sandbox_cell_free(cell);
    if (messages)
        bot->problem = g_strconcat("The program does not compile.\n", messages, NULL);
    bot->command = COMMAND(program);
    return true;
}

bool bot_prepare(Bot *bot, Sandbox *sandbox, GError **error) {
    bot->sandbox = bot->kind == BOT_BUILT_IN ? NULL : sandbox;
    if (bot->sandbox && bot->path && !copy_for_sandbox(bot, error))
        return false;
    if (bot->problem)
        return true;
    g_autofree char *program = NULL;
    switch (bot->kind) {
    case BOT_COURSE_BRAIN:
        return prepare_course_brain(bot, error);
    case BOT_PYTHON:
        return prepare_script(bot, "python3", "python3", error);
    case BOT_JAVASCRIPT:
        return prepare_script(bot, "node", "nodejs", error);
    case BOT_C:
        return compile(bot, error);
    case BOT_EXECUTABLE:
        program = entry_path(bot);
        bot->command = COMMAND(program);
        return true;
    case BOT_COMMAND:
        bot->command = COMMAND("/bin/sh", "-c", bot->argument + strlen(COMMAND_PREFIX));
        return true;
    default:
        program = child_find_program("parlor-bot", NULL);
        bot->command = COMMAND(program ? program : "parlor-bot", bot->argument, "--stdio");
        return true;
    }
}

SandboxCell *launch_options(const Bot *bot, BrainOptions *options) {
    const char *const *command = (const char *const *)bot->command;
    if (bot->sandbox)
        return sandbox_cell_new(bot->sandbox,
                                &(SandboxRequest){command, bot->copy, bot->tools, false}, options);
    options->arguments = command;
    options->folder = bot->files ? bot->home : NULL;
    return NULL;
}

bool launch_in_our_place(const Bot *bot, GError **error) {
    g_auto(GStrv) environment = brain_process_environment(NULL);
    workspace_keep_across_exec();
    child_restore_signals();
    if (!bot->files || chdir(bot->home) == 0)
        execve(bot->command[0], bot->command, environment);
    return error_failure(error, "Cannot start %s: %s.", bot->command[0], g_strerror(errno));
}
