#include "client/screen/pages/setup.h"

#include "client/core/wording.h"
#include "client/screen/app/bot_choice.h"
#include "client/screen/canvas/widgets.h"
#include "client/screen/table/table.h"
#include "common/cli/settings_arguments.h"
#include "common/rules/presets.h"
#include "common/rules/registry.h"

#define OPEN_SEATS "open for people"
#define OWN_FILE "A file..."

enum {
    LABEL_COLUMNS = 20
};

// The game's own settings follow these.
typedef enum {
    ROW_START,
    ROW_GAME,
    ROW_PRESET,
    ROW_SEATS,
    ROW_OWN_SEATS,
    ROW_OTHERS,
    ROW_LISTED,
    ROW_SEED,
    FIXED_ROWS,
} Row;

static const char *const labels[FIXED_ROWS][2] = {
    {"Start the match", "a match begins when its seats are full, or when you say"},
    {"Game", ""},
    {"Preset", "sets the rows below; a preset counts as standard, so it can be rated"},
    {"Seats", "how many play"},
    {"At this keyboard", "more than one is a hot seat"},
    {"Other seats", "open seats can also be given to bots later"},
    {"Who can find it", "a private match is in no list: only its code leads to it"},
    {"Seed", "any text fixes the deal; the match is then unrated"},
};

typedef struct {
    Page page;
    TableRequest *request;
    char *bot;   // for the other seats; NULL leaves them open
    char *rival; // to challenge; may be NULL
    Picker picker;
} Setup;

static const Game *game_of(const Setup *setup) {
    return settings_game(setup->request->settings);
}

// NULL for a fixed row, and past the last.
static const Setting *setting_at(const Setup *setup, int row) {
    const Setting *entry;
    for (int index = 0, at = FIXED_ROWS; (entry = settings_entry(game_of(setup), index)); index++)
        if (entry->help && at++ == row)
            break;
    return entry;
}

static const char *label_at(const Setup *setup, int row) {
    if (row < FIXED_ROWS)
        return labels[row][0];
    const Setting *entry = setting_at(setup, row);
    return entry->label ? entry->label : entry->key;
}

static const char *help_at(const Setup *setup, int row) {
    return row < FIXED_ROWS ? labels[row][1] : setting_at(setup, row)->help;
}

static int row_count(const Setup *setup) {
    int count = FIXED_ROWS;
    while (setting_at(setup, count))
        count++;
    return count;
}

static void use_game(Setup *setup, const Game *game) {
    const Destination *destination = setup->page.app->destination;
    bool unlisted = setup->request && setup->request->unlisted;
    table_request_free(setup->request);
    setup->request = table_request_to_create(settings_new(game));
    setup->request->seats = CLAMP(2, game->min_seats, game->max_seats);
    setup->request->unlisted = unlisted;
    settings_use_defaults(setup->request->settings, true);
    if (presets_entry(game, 0))
        presets_apply(presets_entry(game, 0), setup->request->settings, false);
    table_request_allow_countdown(setup->request->settings);
    g_free(setup->bot);
    setup->bot =
        destination && destination_is_private(destination) ? g_strdup(DEFAULT_OPPONENT) : NULL;
}

static char *value_at(const Setup *setup, int row) {
    const TableRequest *request = setup->request;
    switch (row) {
    case ROW_START:
        return g_strdup("");
    case ROW_GAME:
        return g_strdup(game_of(setup)->title);
    case ROW_PRESET:
        return g_strdup(presets_find(request->settings) ? presets_find(request->settings)->name
                                                        : "none");
    case ROW_SEATS:
    case ROW_OWN_SEATS:
        return g_strdup_printf("%d", row == ROW_SEATS ? request->seats : request->own_seats);
    case ROW_OTHERS:
        if (setup->rival)
            return g_strdup_printf("a challenge to %s", setup->rival);
        return g_strdup(request->seats == request->own_seats ? "none"
                        : setup->bot                         ? setup->bot
                                                             : OPEN_SEATS);
    case ROW_LISTED:
        return g_strdup(request->unlisted ? "private" : "public");
    case ROW_SEED:
        return g_strdup(request->seed ? request->seed : "");
    default:
        return wording_setting(request->settings, setting_at(setup, row));
    }
}

static void draw_setup(Page *page, Area whole) {
    Setup *setup = (Setup *)page;
    int count = row_count(setup);
    app_title(page->app, "New match");
    Area area = draw_dialog(whole, 68, count + 3, "New match");
    Area list = area_part(area, 0, 0, area.width, area.height - 3);
    int end = picker_lay_out(&setup->picker, count, list);
    for (int row = setup->picker.top; row < end; row++) {
        g_autofree char *value = value_at(setup, row);
        Style style = picker_row_style(&setup->picker, row, list);
        int y = row - setup->picker.top;
        draw(list, 1, y, style || row ? style : GOOD, "%s", label_at(setup, row));
        draw(list, LABEL_COLUMNS, y, style ? style : ACCENT, "%s", value);
        if (row == setup->picker.chosen)
            draw_paragraph(area, list.height + 1, DIM, help_at(setup, row));
    }
    bar_add(PRESS_DOWN, UP_DOWN_KEYS, "move");
    bar_add(PRESS_ENTER, "Enter", setup->picker.chosen == ROW_START ? "start" : "change");
    bar_add(PRESS_RIGHT, LEFT_RIGHT_KEYS, "less, more");
    bar_add('s', "s", "start");
    bar_add(PRESS_ESCAPE, "Esc", "back");
}

static void start(Setup *setup) {
    g_autoptr(GError) error = NULL;
    if (!settings_check(setup->request->settings, &error)) {
        app_notice(setup->page.app, "%s", error->message);
        return;
    }
    setup->request->rival = g_strdup(setup->rival);
    if (setup->bot && !setup->rival)
        table_request_fill_with_bots(setup->request, setup->bot);
    page_close(&setup->page);
    table_open(setup->page.app, g_steal_pointer(&setup->request));
}

static bool take_setting(Setup *setup, const Setting *entry, const char *value, GError **error) {
    g_autoptr(GString) notes = g_string_new("");
    if (!settings_arguments_set(setup->request->settings, entry->key, value, notes, error))
        return false;
    if (notes->len > 0)
        app_notice(setup->page.app, "%s", g_strchomp(g_strdelimit(notes->str, "\n", ' ')));
    return true;
}

static bool take_text(Page *page, const char *answer, GError **error) {
    Setup *setup = (Setup *)page;
    const Setting *entry = setting_at(setup, setup->picker.chosen);
    g_autofree char *path = dialog_expand_path(answer);
    if (entry)
        return take_setting(setup, entry, entry->kind == SETTING_FILE ? path : answer, error);
    g_free(setup->request->seed);
    setup->request->seed = g_strdup(answer);
    return true;
}

static void ask_for_text(Setup *setup) {
    dialog_prompt(&setup->page, &(Prompt){.title = label_at(setup, setup->picker.chosen),
                                          .question = help_at(setup, setup->picker.chosen),
                                          .answered = take_text});
}

static void take_built_in(Page *page, int index G_GNUC_UNUSED, const char *label) {
    if (g_str_equal(label, OWN_FILE))
        ask_for_text((Setup *)page);
    else
        take_text(page, label, NULL);
}

static void take_bot(Page *page, const char *bot) {
    g_free(((Setup *)page)->bot);
    ((Setup *)page)->bot = g_strdup(bot);
}

static void take_others(Page *page, int index, const char *label) {
    if (index == 0)
        take_bot(page, NULL);
    else
        bots_take_choice(page, label, take_bot);
}

static int wrap(int value, int least, int most) {
    return value > most ? least : value < least ? most : value;
}

static void step_setting(Setup *setup, const Setting *entry, int steps) {
    int now = settings_number(setup->request->settings, entry->key);
    int stride = g_str_has_suffix(entry->key, "_ms") ? 50 : 1;
    g_autofree char *value =
        g_strdup_printf("%d", CLAMP(now + steps * stride, entry->min, entry->max));
    settings_set(setup->request->settings, entry->key, value, NULL);
}

static void step_preset(Setup *setup, int steps) {
    const Game *game = game_of(setup);
    const Preset *now = presets_find(setup->request->settings);
    int count = 0;
    while (presets_entry(game, count))
        count++;
    if (count)
        presets_apply(
            presets_entry(game, now ? wrap((int)(now - game->presets) + steps, 0, count - 1) : 0),
            setup->request->settings, false);
}

// Returns false for a row that has no next value.
static bool step(Setup *setup, int steps) {
    TableRequest *request = setup->request;
    const Game *game = game_of(setup);
    const Setting *entry = setting_at(setup, setup->picker.chosen);
    if (entry && entry->kind == SETTING_NUMBER)
        step_setting(setup, entry, steps);
    else if (setup->picker.chosen == ROW_GAME)
        use_game(setup, registry_next(game, steps));
    else if (setup->picker.chosen == ROW_PRESET)
        step_preset(setup, steps);
    else if (setup->picker.chosen == ROW_SEATS)
        request->seats = wrap(request->seats + steps, game->min_seats, game->max_seats);
    else if (setup->picker.chosen == ROW_OWN_SEATS)
        request->own_seats = wrap(request->own_seats + steps, 1, request->seats);
    else if (setup->picker.chosen == ROW_LISTED)
        request->unlisted = !request->unlisted;
    else
        return false;
    setup->request->own_seats = MIN(setup->request->own_seats, setup->request->seats);
    return true;
}

static void change(Setup *setup) {
    int row = setup->picker.chosen;
    const Setting *entry = setting_at(setup, row);
    if (row == ROW_OTHERS) {
        Choice *choice = dialog_choice(&setup->page, labels[row][0], take_others);
        choice_add(choice, OPEN_SEATS, "they join from the lobby, or by the code");
        bots_add_choices(choice, game_of(setup));
    } else if (entry && entry->kind == SETTING_FILE) {
        Choice *choice = dialog_choice(&setup->page, entry->key, take_built_in);
        for (int index = 0; entry->built_in(index); index++)
            choice_add(choice, entry->built_in(index), "");
        choice_add(choice, OWN_FILE, "");
    } else if (entry || row == ROW_SEED) {
        ask_for_text(setup);
    } else {
        step(setup, 1);
    }
}

static bool setup_key(Page *page, Key key) {
    Setup *setup = (Setup *)page;
    PickerResult result = picker_key(&setup->picker, row_count(setup), key);
    bool sideways = key == PRESS_LEFT || key == PRESS_RIGHT;
    if (key == 's' || (result == PICKER_PICKED && setup->picker.chosen == ROW_START))
        start(setup);
    else if (result == PICKER_PICKED || (sideways && !step(setup, key == PRESS_LEFT ? -1 : 1)))
        change(setup);
    else
        return sideways || result == PICKER_MOVED;
    return true;
}

static char *setup_help(const Page *page) {
    const Game *game = game_of((const Setup *)page);
    return g_strdup_printf("# %s\n%s", game->title, game->rules);
}

static void free_setup(Page *page) {
    table_request_free(((Setup *)page)->request);
    g_free(((Setup *)page)->bot);
    g_free(((Setup *)page)->rival);
}

void setup_open_challenge(App *app, const Game *game, const char *rival) {
    static const PageKind kind = {
        .draw = draw_setup, .key = setup_key, .help = setup_help, .free = free_setup};
    Setup *setup = APP_OPEN(app, Setup, &kind);
    use_game(setup, game);
    setup->rival = g_strdup(rival);
    setup->picker.chosen = rival ? ROW_START : ROW_GAME;
}

void setup_open(App *app, const Game *game) {
    setup_open_challenge(app, game, NULL);
}
