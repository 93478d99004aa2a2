#include "common/cli/command_line.h"

#include <locale.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/cli/command_help.h"
#include "common/cli/signals.h"

enum {
    MAX_OPTIONS = 48
};

// What GLib parsed for one option.
typedef struct {
    const Option *option;
    gboolean flag;
    GStrv values;
} Parsed;

typedef struct {
    Parsed options[MAX_OPTIONS];
    size_t count;
    GStrv arguments;
} Parse;

static void parse_clear(Parse *parse) {
    for (size_t i = 0; i < parse->count; i++)
        g_strfreev(parse->options[i].values);
    g_strfreev(parse->arguments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parse, parse_clear)

static bool wants_help, wants_version, wants_manual, wants_completion;

static const Option standard_options[] = {
    {.name = "help", .target = &wants_help},
    {.name = "version", .target = &wants_version},
    {.name = "print-manual", .target = &wants_manual},
    {.name = "print-completion", .target = &wants_completion},
    {0},
};

static const Command *find_command(const Program *program, const char *name) {
    for (const Command *const *command = program->commands; *command; command++)
        if (g_strcmp0((*command)->name, name) == 0)
            return *command;
    return NULL;
}

static bool takes_value(const Option *options, const char *word) {
    for (; options && options->name; options++)
        if (g_str_has_prefix(word, "--") && strcmp(word + 2, options->name) == 0)
            return options->kind != OPTION_FLAG;
    return false;
}

// The first word that is neither an option nor an option's value.
static const char *first_argument(const Program *program, char **words) {
    for (; *words && **words == '-'; words++) {
        bool has_value = takes_value(program->options, *words);
        for (const Command *const *command = program->commands; *command; command++)
            has_value |= takes_value((*command)->options, *words);
        if (has_value && words[1])
            words++;
    }
    return *words;
}

// Values are taken as file names, since GLib leaves those bytes alone in every locale.
static void add_options(GOptionContext *context, Parse *parse, const Option *options) {
    for (; options && options->name; options++) {
        g_assert(parse->count < MAX_OPTIONS);
        Parsed *parsed = &parse->options[parse->count++];
        parsed->option = options;
        bool is_flag = options->kind == OPTION_FLAG;
        GOptionEntry entries[2] = {{
            .long_name = options->name,
            .short_name = options->target == &wants_help ? 'h' : '\0',
            .arg = is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
            .arg_data = is_flag ? (void *)&parsed->flag : (void *)&parsed->values,
        }};
        g_option_context_add_main_entries(context, entries, NULL);
    }
}

static bool store_option(const Parsed *parsed, GError **error) {
    const Option *option = parsed->option;
    if (parsed->flag)
        *(bool *)option->target = true;
    if (!parsed->values)
        return true;
    char *last = parsed->values[g_strv_length(parsed->values) - 1];
    gint64 number = 0;
    if (option->kind == OPTION_LIST)
        *(char ***)option->target = parsed->values;
    else if (option->kind == OPTION_LIMITS)
        ((LimitArguments *)option->target)->values = parsed->values;
    else if (option->kind == OPTION_TEXT)
        *(char **)option->target = last;
    else if (g_ascii_string_to_signed(last, 10, option->min, option->max, &number, NULL))
        *(int *)option->target = (int)number;
    else
        return error_usage(error, "--%s takes a whole number from %d to %d, not '%s'.",
                           option->name, option->min, option->max, last);
    return true;
}

static bool parse_words(const Program *program, const Command *command, char **argv, Parse *parse,
                        GError **error) {
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, false);
    add_options(context, parse, standard_options);
    add_options(context, parse, command ? command->options : NULL);
    add_options(context, parse, program->options);
    GOptionEntry rest[2] = {{.long_name = G_OPTION_REMAINING,
                             .arg = G_OPTION_ARG_FILENAME_ARRAY,
                             .arg_data = &parse->arguments}};
    g_option_context_add_main_entries(context, rest, NULL);

    g_auto(GStrv) words = g_strdupv(argv);
    g_autoptr(GError) refusal = NULL;
    if (!g_option_context_parse_strv(context, &words, &refusal))
        return error_usage(error, "%s. See '%s --help'.", refusal->message, program->name);
    for (size_t i = 0; i < parse->count; i++)
        if (!store_option(&parse->options[i], error))
            return false;
    if (!parse->arguments)
        parse->arguments = g_new0(char *, 1);
    return true;
}

static bool refuse_command(const Program *program, const char *word, GError **error) {
    g_autoptr(GString) names = g_string_new("");
    for (const Command *const *command = program->commands; *command; command++)
        if ((*command)->name && (*command)->summary)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*command)->name);
    if (!word)
        return error_usage(error, "Name a command: %s. See '%s --help'.", names->str,
                           program->name);
    return error_usage(error, "There is no command called '%s'. The commands are %s.", word,
                       names->str);
}

static bool check_arguments(const Program *program, const Command *command, char **arguments,
                            GError **error) {
    int count = (int)g_strv_length(arguments);
    if (count >= command->min_arguments && count <= command->max_arguments)
        return true;
    g_autofree char *usage = command_help_usage(program, command);
    if (count < command->min_arguments)
        return error_usage(error, "An argument is missing. Usage: %s", usage);
    return error_usage(error, "'%s' is one argument too many. Usage: %s",
                       arguments[command->max_arguments], usage);
}

static bool run(const Program *program, char **argv, GError **error) {
    const char *word = first_argument(program, argv + 1);
    const Command *named = word ? find_command(program, word) : NULL;
    const Command *command = named ? named : find_command(program, NULL);
    bool has_named_commands = program->commands[0]->name || program->commands[1];
    if (word && !named && has_named_commands && !(command && command->max_arguments))
        return refuse_command(program, word, error);

    g_auto(Parse) parse = {0};
    if (!parse_words(program, command, argv, &parse, error))
        return false;
    if (wants_help)
        command_help_print(program, named);
    else if (wants_version)
        printf("%s %s\n", program->name, PARLOR_VERSION);
    else if (wants_manual)
        command_help_print_manual(program);
    else if (wants_completion)
        command_help_print_completion(program);
    else if (!command)
        return refuse_command(program, NULL, error);
    else {
        char **arguments = parse.arguments + (named && parse.arguments[0] ? 1 : 0);
        return check_arguments(program, command, arguments, error) &&
               command->run(arguments, error);
    }
    return true;
}

int command_line_run(const Program *program, char **argv) {
    setlocale(LC_CTYPE, ""); // only this, so that numbers and messages are the same everywhere
    signals_ignore_write_failures();
    g_set_prgname(program->name);
    g_autoptr(GError) error = NULL;
    bool done = sodium_init() >= 0 ? run(program, argv, &error)
                                   : error_failure(&error, "libsodium cannot start.");
    if ((fflush(stdout) != 0 || ferror(stdout)) && done)
        done = error_failure(&error, "The output could not be written in full.");
    if (done)
        return 0;
    if (!error)
        return ERROR_FAILURE;
    g_autofree char *message = text_plain_lines(error->message);
    fprintf(stderr, "%s: %s\n", program->name, message);
    return error->domain == PARLOR_ERROR ? error->code : ERROR_FAILURE;
}
