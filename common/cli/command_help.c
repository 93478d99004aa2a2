#include "common/cli/command_help.h"

#include <stdio.h>
#include <string.h>

#include "common/rules/registry.h"

enum {
    PAGE_WIDTH = 80,
    HELP_COLUMN = 28
};

static const Option standard_options[] = {
    {.name = "help", .help = "show the help"},
    {.name = "version", .help = "show the version"},
    {0},
};

// Where the same outline is written: on the terminal, or in the manual.
typedef struct {
    void (*heading)(const char *title);
    void (*item)(const char *term, const char *text);
} Writer;

char *command_help_usage(const Program *program, const Command *command) {
    GString *usage = g_string_new(program->name);
    if (command->name)
        g_string_append_printf(usage, " %s", command->name);
    if (command->arguments && *command->arguments)
        g_string_append_printf(usage, " %s", command->arguments);
    if (command->options || program->options)
        g_string_append(usage, " [OPTION]...");
    return g_string_free(usage, false);
}

static void write_limits(const Writer *writer, const LimitArguments *limits) {
    for (const LimitEntry *entry = limits->table; entry->key; entry++) {
        g_autofree char *term = g_strdup_printf("  %s=%d", entry->key, entry->standard);
        writer->item(term, entry->help);
    }
}

static void write_sentence(const Writer *writer, const char *term, const char *text) {
    g_autofree char *sentence = g_strdup(text);
    sentence[0] = g_ascii_toupper(sentence[0]);
    writer->item(term, sentence);
}

static void write_options(const Writer *writer, const Option *options) {
    for (; options && options->name; options++) {
        g_autofree char *name = g_strconcat("--", options->name, NULL);
        g_autofree char *term = g_strjoin(" ", name, options->placeholder, NULL);
        if (options->help)
            write_sentence(writer, term, options->help);
        if (options->kind == OPTION_LIMITS)
            write_limits(writer, options->target);
    }
}

static bool takes_settings(const Command *command) {
    for (const Option *option = command->options; option && option->name; option++)
        if (strcmp(option->name, "set") == 0)
            return true;
    return false;
}

static void write_setting(const Writer *writer, const char *game, const Setting *entry) {
    g_autofree char *term = g_strdup_printf("%s: %s", game, entry->key);
    g_autoptr(GString) text = g_string_new(entry->help);
    if (entry->kind == SETTING_NUMBER)
        g_string_append_printf(text, " (%d to %d; default %d", entry->min, entry->max,
                               entry->for_bots);
    if (entry->kind == SETTING_NUMBER && entry->for_people != entry->for_bots)
        g_string_append_printf(text, ", with people %d", entry->for_people);
    for (int i = 0; entry->built_in && entry->built_in(i); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : " (built in: ", entry->built_in(i));
    if (entry->kind != SETTING_TEXT)
        g_string_append_c(text, ')');
    if (entry->help)
        writer->item(term, text->str);
}

static void write_settings(const Writer *writer) {
    writer->heading("Settings");
    for (const Game *const *game = registry_games; *game; game++)
        for (const Setting *entry = (*game)->settings; entry && entry->key; entry++)
            write_setting(writer, (*game)->name, entry);
    const Game bare = {0}; // has only the settings that all games share
    for (int i = 0; settings_entry(&bare, i); i++)
        write_setting(writer, "any game", settings_entry(&bare, i));
}

static void write_commands(const Writer *writer, const Program *program) {
    writer->heading("Commands");
    for (const Command *const *each = program->commands; *each; each++) {
        const Command *command = *each;
        g_autofree char *term =
            g_strjoin(" ", command->name ? command->name : "(none)", command->arguments, NULL);
        if (command->summary)
            write_sentence(writer, term, command->summary);
    }
}

static void write_outline(const Writer *writer, const Program *program, const Command *only) {
    if (!only && program->commands[1])
        write_commands(writer, program);
    writer->heading("Options");
    for (const Command *const *command = program->commands; *command; command++)
        if (only ? *command == only : !(*command)->name)
            write_options(writer, (*command)->options);
    write_options(writer, program->options);
    write_options(writer, standard_options);

    bool has_settings = false;
    for (const Command *const *each = program->commands; *each; each++) {
        const Command *command = *each;
        has_settings |= (!only || command == only) && takes_settings(command);
        if (only || !command->name || !command->options || !command->summary)
            continue;
        g_autofree char *title = g_strconcat("Options of ", command->name, NULL);
        writer->heading(title);
        write_options(writer, command->options);
    }
    if (has_settings)
        write_settings(writer);
}

static void print_wrapped(const char *text, int column, int indent) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        if (word > words && column + 1 + (int)strlen(*word) > PAGE_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        else if (word > words)
            column += printf(" ");
        column += printf("%s", *word);
    }
    printf("\n");
}

static void print_heading(const char *title) {
    printf("\n%s:\n", title);
}

static void print_item(const char *term, const char *text) {
    int column = printf("  %s", term);
    if (column > HELP_COLUMN - 2)
        column = printf("\n") - 1;
    printf("%*s", HELP_COLUMN - column, "");
    print_wrapped(text, HELP_COLUMN, HELP_COLUMN);
}

static char *program_usage(const Program *program) {
    return program->commands[1] ? g_strconcat(program->name, " [OPTION]... COMMAND", NULL)
                                : command_help_usage(program, program->commands[0]);
}

void command_help_print(const Program *program, const Command *command) {
    g_autofree char *usage =
        command ? command_help_usage(program, command) : program_usage(program);
    printf("Usage: %s\n", usage);
    print_wrapped(command && command->summary ? command->summary : program->summary, 0, 0);
    if (!command && program->description) {
        printf("\n");
        g_auto(GStrv) lines = g_strsplit(program->description, "\n", -1);
        for (char **line = lines; *line; line++)
            print_wrapped(*line, 0, 0);
    }
    write_outline(&(Writer){print_heading, print_item}, program, command);
}

static void print_roff_line(const char *prefix, const char *text) {
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    g_string_replace(line, "`", "\\(ga", 0);
    g_string_replace(line, "'", "\\(aq", 0);
    g_string_replace(line, "\n", "\n.br\n\\&", 0);
    printf("%s\\&%s\\fR\n", prefix, line->str);
}

static void print_roff_heading(const char *title) {
    g_autofree char *capitals = g_ascii_strup(title, -1);
    printf(".SH %s\n", capitals);
}

static void print_roff_item(const char *term, const char *text) {
    print_roff_line(".TP\n\\fB", term);
    print_roff_line("", text);
}

void command_help_print_manual(const Program *program) {
    g_autofree char *capitals = g_ascii_strup(program->name, -1);
    printf(".TH %s 6 \"\" \"Parlor %s\"\n.nh\n.ad l\n.SH NAME\n%s \\- %s\n.SH SYNOPSIS\n", capitals,
           PARLOR_VERSION, program->name, program->summary);
    for (const Command *const *command = program->commands; *command; command++) {
        g_autofree char *usage = command_help_usage(program, *command);
        if ((*command)->summary || !(*command)->name)
            print_roff_line(".br\n", usage);
    }
    if (program->description)
        print_roff_line(".SH DESCRIPTION\n", program->description);
    write_outline(&(Writer){print_roff_heading, print_roff_item}, program, NULL);
    printf(".SH EXIT STATUS\n0 on success, 1 on failure, 2 on bad usage.\n"
           ".SH SEE ALSO\nparlor(6), parlor\\-server(6), parlor\\-bot(6), parlor\\-arena(6)\n"
           ".PP\nThe whole manual is installed in share/doc/parlor.\n");
}

static void print_option_words(const Option *options) {
    for (; options && options->name; options++)
        if (options->help)
            printf(" --%s", options->name);
}

static void print_game_words(void) {
    for (const Game *const *game = registry_games; *game; game++)
        printf(" %s", (*game)->name);
}

// Those of the game that the line names so far.
static void print_setting_words(void) {
    for (const Game *const *game = registry_games; *game; game++) {
        printf("    [[ $3 == --set && $COMP_LINE == *' %s '* ]] && words='", (*game)->name);
        for (int i = 0; settings_entry(*game, i); i++)
            if (settings_entry(*game, i)->help)
                printf(" %s=", settings_entry(*game, i)->key);
        printf("'\n");
    }
}

static void print_completion_case(const Command *command) {
    printf("    '%s')\n        options+='", command->name ? command->name : "");
    print_option_words(command->options);
    printf("'\n");
    if (command->arguments && strstr(command->arguments, "GAME")) {
        printf("        [[ $3 == \"$command\" ]] && words='");
        print_game_words();
        printf("'\n");
    }
    printf("        ;;\n");
}

void command_help_print_completion(const Program *program) {
    g_autoptr(GString) names = g_string_new("");
    for (const Command *const *command = program->commands; *command; command++)
        if ((*command)->name && (*command)->summary)
            g_string_append_printf(names, " %s", (*command)->name);
    printf("_%s() {\n    local word command= commands='%s ' options='", program->name, names->str);
    print_option_words(program->options);
    print_option_words(standard_options);
    printf("'\n    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
           "        [[ -z $command && $commands == *\" $word \"* ]] && command=$word\n"
           "    done\n"
           "    local words=\n"
           "    [[ -z $command ]] && words=$commands\n"
           "    case $command in\n");
    for (const Command *const *command = program->commands; *command; command++)
        print_completion_case(*command);
    printf("    esac\n    [[ $3 == --game ]] && words='");
    print_game_words();
    printf("'\n");
    print_setting_words();
    printf("    [[ $2 == -* ]] && words=$options\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
           "    if [[ $3 == --set ]]; then compopt -o nospace 2>/dev/null; fi\n"
           "}\ncomplete -o default -F _%s %s\n",
           program->name, program->name);
}
