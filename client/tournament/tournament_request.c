#include "client/tournament/tournament_request.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>

#include "client/core/table_request.h"
#include "common/base/text.h"
#include "common/cli/settings_arguments.h"
#include "common/rules/registry.h"

enum {
    STAGE_START_DESCRIPTOR = 3
};

TournamentRequest *tournament_request_new(TournamentRequestKind kind, const char *code) {
    TournamentRequest *request = g_new(TournamentRequest, 1);
    *request =
        (TournamentRequest){.kind = kind,
                            .code = code ? g_strstrip(g_utf8_make_valid(code, -1)) : NULL,
                            .format = tournament_formats,
                            .games = g_ptr_array_new_with_free_func((GDestroyNotify)settings_free),
                            .bots = g_ptr_array_new_with_free_func(g_free)};
    return request;
}

void tournament_request_free(TournamentRequest *request) {
    if (!request)
        return;
    g_ptr_array_unref(request->games);
    g_ptr_array_unref(request->bots);
    g_free(request->code);
    g_free(request);
}

static bool has_setting(const Game *game, const char *argument) {
    g_autofree char *key = g_strstrip(g_strndup(argument, strcspn(argument, "=")));
    return settings_find(game, key, NULL);
}

// A setting that no game has goes to each, so that the first refuses it and lists its own.
static Settings *read_settings(const Game *game, const GPtrArray *games, char *const *arguments,
                               GError **error) {
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (; arguments && *arguments; arguments++) {
        bool is_known = false;
        for (guint index = 0; index < games->len; index++)
            is_known |= has_setting(games->pdata[index], *arguments);
        if (!is_known || has_setting(game, *arguments))
            g_ptr_array_add(own, *arguments);
    }
    g_ptr_array_add(own, NULL);
    return settings_arguments_parse(game, (char **)own->pdata, error);
}

bool tournament_request_set_games(TournamentRequest *request, const char *const *names,
                                  char *const *settings, GError **error) {
    g_autoptr(GPtrArray) games = g_ptr_array_new();
    for (; *names; names++) {
        const Game *game = registry_find(*names, error);
        if (!game)
            return false;
        g_ptr_array_add(games, (void *)game);
    }
    if (games->len == 0 || games->len > MAX_TOURNAMENT_GAMES)
        return error_usage(error, "A tournament has 1 to %d games.", MAX_TOURNAMENT_GAMES);
    g_ptr_array_set_size(request->games, 0);
    for (guint index = 0; index < games->len; index++) {
        Settings *own = read_settings(games->pdata[index], games, settings, error);
        if (!own)
            return false;
        g_ptr_array_add(request->games, own);
    }
    return true;
}

int tournament_request_own_players(const TournamentRequest *request) {
    return !request->only_watches + (int)request->bots->len;
}

bool tournament_request_settle(TournamentRequest *request, bool is_private_server, GError **error) {
    int own = tournament_request_own_players(request);
    if (request->players && request->players < own)
        return error_usage(error, "--players %d is too few for the %d players given.",
                           request->players, own);
    int players = is_private_server ? MAX(request->players, MAX(own, 2)) : request->players;
    if (!tournament_format_check(request->format, (unsigned)MAX(players, own > 1 ? own : 0),
                                 (unsigned)request->rounds, error))
        return false;
    if (is_private_server && players - own > MAX_SEATS)
        return error_usage(error,
                           "Nobody else can come to a private server, and %d players are "
                           "too many to make up with bots. Give --server HOST.",
                           players);
    request->players = players;
    while (is_private_server && tournament_request_own_players(request) < players)
        g_ptr_array_add(request->bots, g_strdup(DEFAULT_OPPONENT));
    return true;
}

static uint32_t send_create(const TournamentRequest *request, Link *link) {
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__TournamentGame games[MAX_TOURNAMENT_GAMES], *list[MAX_TOURNAMENT_GAMES];
    for (guint index = 0; index < request->games->len; index++) {
        const Settings *settings = request->games->pdata[index];
        parlor__tournament_game__init(list[index] = &games[index]);
        games[index].game = (char *)settings_game(settings)->name;
        games[index].settings =
            settings_to_wire(settings, SETTINGS_GIVEN, scratch, &games[index].n_settings);
    }
    Parlor__CreateTournament create = PARLOR__CREATE_TOURNAMENT__INIT;
    create.games = list;
    create.n_games = request->games->len;
    create.format = (char *)request->format->name;
    create.players = (uint32_t)request->players;
    create.rounds = (uint32_t)request->rounds;
    create.unlisted = request->unlisted;
    create.watch = request->only_watches;
    return link_request(link, &create.base);
}

uint32_t tournament_request_send(const TournamentRequest *request, Link *link) {
    if (request->kind == TOURNAMENT_CREATE)
        return send_create(request, link);
    Parlor__EnterTournament enter = PARLOR__ENTER_TOURNAMENT__INIT;
    Parlor__WatchTournament watch = PARLOR__WATCH_TOURNAMENT__INIT;
    enter.tournament = watch.tournament = request->code;
    return link_request(link, request->kind == TOURNAMENT_ENTER ? &enter.base : &watch.base);
}

bool tournament_request_take_answer(TournamentRequest *request, const Parlor__Tournament *answer,
                                    Opponents *opponents, const Link *link, GError **error) {
    g_free(request->code);
    request->code = text_plain(answer->tournament, CODE_LENGTH);
    if (request->kind != TOURNAMENT_CREATE)
        return true;
    request->kind = request->only_watches ? TOURNAMENT_WATCH : TOURNAMENT_ENTER;
    for (guint index = 0; index < request->bots->len; index++)
        if (!opponents_start(opponents, link, request->bots->pdata[index], request->code, NULL,
                             error))
            return false;
    return true;
}

uint32_t tournament_request_start(const TournamentRequest *request, Link *link, GError **error) {
    Parlor__StartTournament start = PARLOR__START_TOURNAMENT__INIT;
    start.tournament = request->code;
    if (request->kind != TOURNAMENT_PRESENT)
        return link_request(link, &start.base);
    if (dprintf(STAGE_START_DESCRIPTOR, "start\n") <= 0)
        error_failure(error, "The arena is no longer running.");
    return 0;
}

uint32_t tournament_request_end(const TournamentRequest *request, Link *link) {
    Parlor__EndTournament end = PARLOR__END_TOURNAMENT__INIT;
    end.tournament = request->code;
    return link_request(link, &end.base);
}

void tournament_request_leave(const TournamentRequest *request, Link *link) {
    Parlor__LeaveTournament leave = PARLOR__LEAVE_TOURNAMENT__INIT;
    leave.tournament = request->code;
    link_send(link, &leave.base);
}

bool tournament_request_check_stage(GError **error) {
    return fcntl(STAGE_START_DESCRIPTOR, F_GETFD) >= 0 ||
           error_usage(error, "The stage is opened by `parlor-arena final`.");
}
