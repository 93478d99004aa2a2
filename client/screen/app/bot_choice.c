#include "client/screen/app/bot_choice.h"

#include "client/core/table_request.h"
#include "common/base/child.h"
#include "common/base/message_json.h"

#define OWN_BOT "Your own bot"
#define STRONGEST_BOT "champion"

// One dialog is open at a time, and this is where its answer goes.
static BotHandler *awaiting;

// An object of help texts by name; empty if parlor-bot cannot be run.
static json_t *list_bots(const Game *game) {
    g_autofree char *program = child_find_program("parlor-bot", NULL), *output = NULL;
    if (program)
        g_spawn_sync(NULL, (char *[]){program, "--list", "--json", NULL}, NULL,
                     G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL, NULL, NULL);
    g_autoptr(json_t) all = output ? json_loads(output, 0, NULL) : NULL;
    json_t *bots = json_object(), *bot;
    size_t index;
    json_array_foreach(json_object_get(all, "bots"), index, bot) {
        const char *name, *its_game, *help;
        if (json_unpack(bot, "{ss ss ss}", "name", &name, "game", &its_game, "help", &help) == 0 &&
            g_str_equal(its_game, game->name))
            json_object_set_new(bots, name, json_string(help));
    }
    return bots;
}

void bots_add_choices(Choice *choice, const Game *game) {
    static const char *const first[] = {DEFAULT_OPPONENT, STRONGEST_BOT};
    g_autoptr(json_t) bots = list_bots(game);
    const char *name;
    json_t *help;
    for (size_t index = 0; index < G_N_ELEMENTS(first); index++) {
        if ((help = json_object_get(bots, first[index])))
            choice_add(choice, first[index], json_string_value(help));
        json_object_del(bots, first[index]);
    }
    json_object_foreach(bots, name, help) {
        choice_add(choice, name, json_string_value(help));
    }
    choice_add(choice, OWN_BOT, "a file, a folder or exec:COMMAND");
}

static bool take_typed(Page *owner, const char *answer, GError **error) {
    if (!*answer)
        return error_usage(error, "Type a bot, or press Esc.");
    g_autofree char *bot = dialog_expand_path(answer);
    awaiting(owner, bot);
    return true;
}

void bots_take_choice(Page *owner, const char *label, BotHandler *chosen) {
    awaiting = chosen;
    if (!g_str_equal(label, OWN_BOT))
        chosen(owner, label);
    else
        dialog_prompt(owner, &(Prompt){.title = OWN_BOT,
                                       .question = "A .py, .js or .c file, a program, a folder, "
                                                   "exec:COMMAND, or a built-in name:",
                                       .answered = take_typed});
}

static void take_chosen(Page *owner, int index G_GNUC_UNUSED, const char *label) {
    bots_take_choice(owner, label, awaiting);
}

void bots_choose(Page *owner, const Game *game, const char *title, BotHandler *chosen) {
    awaiting = chosen;
    bots_add_choices(dialog_choice(owner, title, take_chosen), game);
}

char *bots_strongest(const Game *game) {
    g_autoptr(json_t) bots = list_bots(game);
    const char *name, *last = STRONGEST_BOT;
    json_t *help;
    json_object_foreach(bots, name, help) {
        last = name;
    }
    return g_strdup(json_object_get(bots, STRONGEST_BOT) ? STRONGEST_BOT : last);
}
