#include "client/screen/tournament/tournament_setup.h"

#include "client/screen/app/dialogs.h"
#include "client/screen/canvas/widgets.h"
#include "client/screen/tournament/tournament_page.h"
#include "common/rules/registry.h"

enum {
    LABEL_COLUMNS = 24,
    DIALOG_COLUMNS = 68,
};

// A row for each game follows these.
typedef enum {
    SETUP_CREATE,
    SETUP_FORMAT,
    SETUP_ROUNDS,
    SETUP_PLAYERS,
    SETUP_OWN_PART,
    SETUP_LISTED,
    SETUP_SETTINGS,
    SETUP_FIRST_GAME,
} TournamentSetupRow;

static const char *const labels[SETUP_FIRST_GAME][2] = {
    {"Make the tournament", "you get a code, by which people and bots enter"},
    {"Format", NULL},
    {"Rounds", NULL},
    {"Starts", "those who come later can still enter, except in a knockout"},
    {"You", ""},
    {"Who can find it", "a private tournament is in no list: only its code leads to it"},
    {"Settings", "KEY=VALUE for the games that have it, such as: rounds=10 size=6"},
};

typedef struct {
    Page page;
    TournamentRequest *request;
    GPtrArray *games; // their names, in the order chosen
    char *settings;
    Picker picker;
} TournamentSetup;

static int row_count(void) {
    return SETUP_FIRST_GAME + (int)g_strv_length((char **)registry_games);
}

static const Game *game_at(int row) {
    return registry_games[row - SETUP_FIRST_GAME];
}

static char *value_at(const TournamentSetup *setup, int row) {
    const TournamentRequest *request = setup->request;
    guint place = 0;
    switch (row) {
    case SETUP_CREATE:
        return g_strdup("");
    case SETUP_FORMAT:
        return g_strdup(request->format->title);
    case SETUP_ROUNDS:
        return request->rounds ? g_strdup_printf("%d", request->rounds) : g_strdup("as usual");
    case SETUP_PLAYERS:
        return request->players ? g_strdup_printf("when %d have come", request->players)
                                : g_strdup("when you say");
    case SETUP_OWN_PART:
        return g_strdup(request->only_watches ? "only watch" : "play");
    case SETUP_LISTED:
        return g_strdup(request->unlisted ? "private" : "public");
    case SETUP_SETTINGS:
        return g_strdup(setup->settings);
    default:
        return g_ptr_array_find(setup->games, game_at(row)->name, &place)
                   ? g_strdup_printf("game %u", place + 1)
                   : g_strdup("not played");
    }
}

static const char *help_at(const TournamentSetup *setup, int row) {
    const TournamentFormat *format = setup->request->format;
    return row == SETUP_FORMAT       ? format->help
           : row == SETUP_ROUNDS     ? format->length_help
           : row >= SETUP_FIRST_GAME ? "the chosen games are played in turn, one to a round"
                                     : labels[row][1];
}

static void draw_setup(Page *page, Area whole) {
    TournamentSetup *setup = (TournamentSetup *)page;
    app_title(page->app, "New tournament");
    Area area = draw_dialog(whole, DIALOG_COLUMNS, row_count() + 3, "New tournament");
    Area list = area_part(area, 0, 0, area.width, area.height - 3);
    int end = picker_lay_out(&setup->picker, row_count(), list);
    for (int row = setup->picker.top; row < end; row++) {
        g_autofree char *value = value_at(setup, row);
        Style style = picker_row_style(&setup->picker, row, list);
        draw(list, 1, row - setup->picker.top, style || row ? style : GOOD, "%s",
             row < SETUP_FIRST_GAME ? labels[row][0] : game_at(row)->title);
        draw(list, LABEL_COLUMNS, row - setup->picker.top, style ? style : ACCENT, "%s", value);
    }
    draw_paragraph(area, list.height + 1, DIM, help_at(setup, setup->picker.chosen));
    bar_add(PRESS_DOWN, UP_DOWN_KEYS, "move");
    bar_add(PRESS_RIGHT, LEFT_RIGHT_KEYS, "change");
    bar_add('s', "s", "make it");
    bar_add(PRESS_ESCAPE, "Esc", "back");
}

static bool take_games(TournamentSetup *setup, GError **error) {
    g_auto(GStrv) settings = NULL;
    if (*setup->settings && !g_shell_parse_argv(setup->settings, NULL, &settings, error))
        return false;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_extend(names, setup->games, NULL, NULL);
    g_ptr_array_add(names, NULL);
    return tournament_request_set_games(setup->request, (const char *const *)names->pdata, settings,
                                        error);
}

// On a private server too, the next page lets the user choose the bots.
static void create(TournamentSetup *setup) {
    g_autoptr(GError) error = NULL;
    if (!take_games(setup, &error) || !tournament_request_settle(setup->request, false, &error)) {
        app_notice(setup->page.app, "%s", error->message);
        return;
    }
    page_close(&setup->page);
    tournament_page_open(setup->page.app, g_steal_pointer(&setup->request));
}

static bool take_settings(Page *page, const char *answer, GError **error G_GNUC_UNUSED) {
    TournamentSetup *setup = (TournamentSetup *)page;
    g_free(setup->settings);
    setup->settings = g_strstrip(g_strdup(answer));
    return true;
}

static const TournamentFormat *next_format(const TournamentFormat *format, int steps) {
    int count = 1;
    while (tournament_formats[count].name)
        count++;
    return &tournament_formats[(format - tournament_formats + count + steps) % count];
}

static void change(TournamentSetup *setup, int steps) {
    TournamentRequest *request = setup->request;
    int row = setup->picker.chosen, players = request->players + steps;
    if (row == SETUP_FORMAT)
        request->format = next_format(request->format, steps);
    else if (row == SETUP_ROUNDS)
        request->rounds = CLAMP(request->rounds + steps, 0, request->format->most_length);
    else if (row == SETUP_PLAYERS)
        request->players = MAX(players == 1 ? players + steps : players, 0);
    else if (row == SETUP_OWN_PART)
        request->only_watches = !request->only_watches;
    else if (row == SETUP_LISTED)
        request->unlisted = !request->unlisted;
    else if (row == SETUP_SETTINGS)
        dialog_prompt(&setup->page, &(Prompt){.title = labels[row][0],
                                              .question = labels[row][1],
                                              .initial = setup->settings,
                                              .answered = take_settings});
    else if (row >= SETUP_FIRST_GAME &&
             !g_ptr_array_remove(setup->games, (char *)game_at(row)->name))
        g_ptr_array_add(setup->games, (char *)game_at(row)->name);
}

static bool setup_key(Page *page, Key key) {
    TournamentSetup *setup = (TournamentSetup *)page;
    PickerResult result = picker_key(&setup->picker, row_count(), key);
    if (key == 's' || (result == PICKER_PICKED && setup->picker.chosen == SETUP_CREATE))
        create(setup);
    else if (result == PICKER_PICKED || key == PRESS_LEFT || key == PRESS_RIGHT)
        change(setup, key == PRESS_LEFT ? -1 : 1);
    else
        return result == PICKER_MOVED;
    return true;
}

static void free_setup(Page *page) {
    TournamentSetup *setup = (TournamentSetup *)page;
    tournament_request_free(setup->request);
    g_ptr_array_unref(setup->games);
    g_free(setup->settings);
}

void tournament_setup_open(App *app, const Game *game) {
    static const PageKind kind = {.draw = draw_setup, .key = setup_key, .free = free_setup};
    TournamentSetup *setup = APP_OPEN(app, TournamentSetup, &kind);
    setup->request = tournament_request_new(TOURNAMENT_CREATE, NULL);
    setup->games = g_ptr_array_new();
    g_ptr_array_add(setup->games, (char *)game->name);
    setup->settings = g_strdup("");
    setup->picker.chosen = SETUP_FORMAT;
}
