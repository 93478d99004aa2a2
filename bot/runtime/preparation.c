#include "bot/runtime/preparation.h"

#include <errno.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "bot/runtime/bot_command.h"
#include "bot/runtime/bot_parts.h"
#include "bot/runtime/source/limits.h"
#include "bot/sandbox/tool.h"
#include "bot/sandbox/workspace.h"
#include "common/base/child.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/loop.h"
#include "common/base/text.h"
#include "common/brain/course_module.h"

#define COURSE_MODULE "course_brain.py"
#define COMPILED_COURSE_MODULE "course_brain.pyc"

#define COMMAND(...) g_strdupv((char **)(const char *[]){__VA_ARGS__, NULL})

struct Preparation {
    Bot *bot;
    struct event *step;
    size_t files_copied;
    Tool *tool; // the compiler, once it has started
    SandboxCell *cell;
    PreparationDone *done;
    void *context;
};

// Python would compile the module at the start of every game, so each interpreter's is kept here.
static GHashTable *compiled_course_modules;

// Linux runs no script as Windows or an old Mac saves it. False if this is no script.
static bool mend_script(GString *bytes) {
    size_t start = g_str_has_prefix(bytes->str, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    size_t size = 0;
    if (!g_str_has_prefix(bytes->str + start, "#!") || strlen(bytes->str) != bytes->len)
        return false;
    const char *line_end = bytes->str + strcspn(bytes->str, "\r\n");
    if (line_end[0] == '\r' && line_end[1] != '\n')
        g_strdelimit(bytes->str, "\r", '\n');
    for (const char *at = bytes->str + start; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            bytes->str[size++] = *at;
    g_string_truncate(bytes, size);
    return true;
}

static bool copy_file(Bot *bot, const char *file, GError **error) {
    g_autofree char *path = g_build_filename(bot->home, file, NULL);
    g_autoptr(GError) unreadable = NULL;
    g_autoptr(GMappedFile) contents = g_mapped_file_new(path, FALSE, &unreadable);
    if (!contents && unreadable->code != G_FILE_ERROR_ACCES)
        return error_failure(error, "%s", unreadable->message);
    if (!contents) {
        bot->problem = g_strdup_printf("The file %s cannot be read.", file);
        return true;
    }
    g_autoptr(GString) bytes = g_string_new_len(g_mapped_file_get_contents(contents),
                                                (gssize)g_mapped_file_get_length(contents));
    if (language_has_kind(file, BOT_PYTHON)) {
        bot->wants_numpy |= strstr(bytes->str, "numpy") != NULL;
        bot->python_bytes += bytes->len;
    }
    bool is_program = mend_script(bytes) || g_str_equal(file, bot->entry);
    return workspace_write(bot->copy, file, bytes->str, bytes->len,
                           is_program || g_file_test(path, G_FILE_TEST_IS_EXECUTABLE), error);
}

// The sandbox sees a copy: its user may have no right to the original, a lone file must not see
// its neighbours, and a change in mid-competition must not reach half of the games.
static const char *next_file_to_copy(const Preparation *preparation) {
    const Bot *bot = preparation->bot;
    if ((!bot->sandbox && !bot->needs_copy) || !bot->path || bot->problem)
        return NULL;
    if (bot->files)
        return bot->files[preparation->files_copied];
    return preparation->files_copied == 0 ? bot->entry : NULL;
}

// Runs a command that reads the bot's files and writes among its tools.
static bool start_tool(Preparation *preparation, const char *const *command, ToolDone *done,
                       GError **error) {
    const Bot *bot = preparation->bot;
    BrainOptions options = {.arguments = command};
    if (bot->sandbox) {
        if (geteuid() == 0 && chown(bot->tools, NOBODY, NOBODY) != 0)
            return error_failure(error, "Cannot give %s to the sandbox: %s.", bot->tools,
                                 g_strerror(errno));
        SandboxRequest request = {command, bot->copy, bot->tools, .writes_tools = true};
        preparation->cell = sandbox_cell_new(bot->sandbox, &request, &options);
    }
    preparation->tool =
        tool_start(event_get_base(preparation->step), &options, COMPILE_MS, done, preparation);
    return true;
}

// If that has failed, each game compiles the brain itself, and tells what is wrong with it.
static void on_studied(void *context, const char *problem G_GNUC_UNUSED) {
    const Preparation *preparation = context;
    preparation->done(preparation->context, NULL);
}

// Only the sandbox's copy is sure not to change between games.
static bool study_course_brain(Preparation *preparation, GError **error) {
    const Bot *bot = preparation->bot;
    const char *command[] = {bot->command[0], bot->command[1], "--study", bot->command[2], NULL};
    return !bot->sandbox || bot->python_bytes < FEWEST_STUDIED_BYTES ||
           start_tool(preparation, command, on_studied, error);
}

static bool keep_course_module(const Bot *bot, GError **error) {
    g_autofree char *path = g_build_filename(bot->tools, COMPILED_COURSE_MODULE, NULL);
    char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return false;
    g_hash_table_insert(compiled_course_modules, g_strdup(bot->command[0]),
                        g_bytes_new_take(bytes, size));
    return workspace_write(bot->tools, COMPILED_COURSE_MODULE, bytes, size, false, error);
}

static void on_course_module_compiled(void *context, const char *problem) {
    Preparation *preparation = context;
    g_autoptr(GError) error = NULL;
    if (problem)
        error_failure(&error, "%s cannot run course brains: %s", preparation->bot->command[0],
                      problem);
    g_clear_pointer(&preparation->tool, tool_free);
    if (!error && keep_course_module(preparation->bot, &error))
        study_course_brain(preparation, &error);
    if (!preparation->tool)
        preparation->done(preparation->context, error);
}

static bool compile_course_module(Preparation *preparation, const char *python, GError **error) {
    const char *folder = preparation->bot->tools, *text = course_module_text();
    if (!workspace_write(folder, COURSE_MODULE, text, strlen(text), false, error))
        return false;
    const char *script = "import sys, py_compile; py_compile.compile(*sys.argv[1:], doraise=True)";
    const char *command[] = {python, "-I", "-c", script, COURSE_MODULE, COMPILED_COURSE_MODULE,
                             NULL};
    preparation->tool = tool_start(event_get_base(preparation->step),
                                   &(BrainOptions){.arguments = command, .folder = folder},
                                   COMPILE_MS, on_course_module_compiled, preparation);
    return true;
}

static bool has_numpy(void) {
    glob_t found;
    int status = glob("/usr{,/local}/lib{,64}/python3*/*-packages/numpy", GLOB_BRACE, NULL, &found);
    globfree(&found);
    return status == 0;
}

static bool prepare_course_brain(Preparation *preparation, GError **error) {
    Bot *bot = preparation->bot;
    g_autofree char *python = bot_command_find_program(bot, "python3", "python3", error);
    if (python && bot->sandbox && bot->wants_numpy && !has_numpy())
        return error_failure(error,
                             "The bot %s needs numpy, which is not installed in /usr, where the "
                             "sandbox looks (the package is python3-numpy).",
                             bot->name);
    if (!python || !(bot->tools = workspace_claim(error)))
        return false;
    g_autofree char *module = bot_command_tool_path(bot, COMPILED_COURSE_MODULE);
    g_autofree char *brain = bot_command_own_path(bot, bot->entry);
    bot->command = COMMAND(python, module, brain, bot->class_name);
    if (!compiled_course_modules)
        compiled_course_modules =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    GBytes *compiled = g_hash_table_lookup(compiled_course_modules, python);
    if (!compiled)
        return compile_course_module(preparation, python, error);
    return workspace_write(bot->tools, COMPILED_COURSE_MODULE, g_bytes_get_data(compiled, NULL),
                           g_bytes_get_size(compiled), false, error) &&
           study_course_brain(preparation, error);
}

static void on_compiled(void *context, const char *messages) {
    const Preparation *preparation = context;
    g_autoptr(GError) error = NULL;
    if (tool_was_failed_by_machine(preparation->tool))
        error_failure(&error, "This machine failed to compile %s. %s", preparation->bot->name,
                      messages);
    else if (messages)
        preparation->bot->problem = g_strconcat("The program does not compile.\n", messages, NULL);
    preparation->done(preparation->context, error);
}

static bool compile(Preparation *preparation, const Language *language, GError **error) {
    Bot *bot = preparation->bot;
    g_auto(GStrv) words = bot_command_to_compile(bot, language, error);
    return words && start_tool(preparation, (const char *const *)words, on_compiled, error);
}

static bool prepare_program(Preparation *preparation, GError **error) {
    Bot *bot = preparation->bot;
    const Language *language = language_of(bot->entry);
    const LanguageStep *compiler =
        language && language->compile.program ? &language->compile : NULL;
    g_autofree char *installed =
        compiler ? bot_command_find_program(bot, compiler->program, compiler->package, error)
                 : NULL;
    if (compiler && (!installed || !(bot->tools = workspace_claim(error))))
        return false;
    bot->command = bot_command_to_run(bot, language, error);
    return bot->command && (!compiler || compile(preparation, language, error));
}

static bool make_command(Preparation *preparation, GError **error) {
    Bot *bot = preparation->bot;
    g_autofree char *program = NULL;
    switch (bot->kind) {
    case BOT_COURSE_BRAIN:
        return prepare_course_brain(preparation, error);
    case BOT_COMMAND:
        bot->command = COMMAND("/bin/sh", "-c", bot->argument + strlen(COMMAND_PREFIX));
        return true;
    case BOT_BUILT_IN:
        program = child_find_program("parlor-bot", NULL);
        bot->command = COMMAND(program ? program : "parlor-bot", bot->argument, "--stdio");
        return true;
    default:
        return prepare_program(preparation, error);
    }
}

// One file is copied in each pass of the loop, so that games go on meanwhile.
static void on_step(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *context) {
    Preparation *preparation = context;
    Bot *bot = preparation->bot;
    const char *file = next_file_to_copy(preparation);
    g_autoptr(GError) error = NULL;
    if (file && (bot->copy || (bot->copy = workspace_claim(&error))) &&
        copy_file(bot, file, &error)) {
        preparation->files_copied++;
        clock_arm(preparation->step, 0);
        return;
    }
    if (!error && !bot->problem)
        make_command(preparation, &error);
    if (!preparation->tool)
        preparation->done(preparation->context, error);
}

Preparation *preparation_start(struct event_base *loop, Bot *bot, Sandbox *sandbox,
                               PreparationDone *done, void *context) {
    bot->sandbox = bot->kind == BOT_BUILT_IN ? NULL : sandbox;
    if (bot->sandbox && bot->excess)
        bot->problem = g_strdup(bot->excess);
    Preparation *preparation = g_new(Preparation, 1);
    *preparation = (Preparation){.bot = bot,
                                 .step = evtimer_new(loop, on_step, preparation),
                                 .done = done,
                                 .context = context};
    clock_arm(preparation->step, 0);
    return preparation;
}

void preparation_free(Preparation *preparation) {
    g_clear_pointer(&preparation->tool, tool_free);
    sandbox_cell_free(preparation->cell);
    event_free(preparation->step);
    g_free(preparation);
}

typedef struct {
    EventLoop *loop;
    GError **error;
    bool is_ready;
} Wait;

static void end_wait(void *context, const GError *error) {
    Wait *wait = context;
    wait->is_ready = !error;
    if (error)
        g_propagate_error(wait->error, g_error_copy(error));
    event_base_loopbreak(wait->loop);
}

bool bot_prepare(Bot *bot, Sandbox *sandbox, GError **error) {
    g_autoptr(EventLoop) loop = event_base_new();
    Wait wait = {.loop = loop, .error = error};
    Preparation *preparation = preparation_start(loop, bot, sandbox, end_wait, &wait);
    event_base_dispatch(loop);
    preparation_free(preparation);
    return wait.is_ready;
}
