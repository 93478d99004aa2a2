#include "bot/arena/league/practice/practice_terms.h"

#include <string.h>

#include "bot/arena/league/core/refusal.h"
#include "bot/strategies/registry.h"
#include "common/base/text.h"

#define DRAWN_MAP_NAME "your map"
enum {
    DRAWN_DEAL_DIGITS = 6
};

static bool is_given(const json_t *request, const char *key) {
    return json_object_get(request, key) && !json_is_null(json_object_get(request, key));
}

// The text is only ever read as a map, and never as the name of a file.
static bool read_drawn_map(PracticeTerms *terms, const LeagueSetup *setup, const char *text,
                           GError **error) {
    const Setting *setting = contest_map_setting(setup->game);
    if (!setting || !text)
        return refusal_set(error, REFUSAL_BAD_MAP,
                           setting ? "`map_text` must be a text." : "This game has no maps.");
    terms->map = DRAWN_MAP;
    terms->drawn = settings_copy(contest_map(setup->open, 0)->settings);
    g_autofree char *name_key = g_strconcat(setting->key, "_name", NULL);
    g_autofree char *clean = setting->read_file(DRAWN_MAP_NAME, text, strlen(text), NULL, error);
    settings_put(terms->drawn, name_key, DRAWN_MAP_NAME);
    return (clean && settings_set(terms->drawn, setting->key, clean, error) &&
            settings_check(terms->drawn, error)) ||
           refusal_from_usage(error, REFUSAL_BAD_MAP);
}

static bool read_map(PracticeTerms *terms, const LeagueSetup *setup, const json_t *request,
                     GError **error) {
    const char *label = json_text_at(request, "map");
    terms->map = ANY_MAP;
    if (is_given(request, "map_text"))
        return read_drawn_map(terms, setup, json_text_at(request, "map_text"), error);
    return !is_given(request, "map") ||
           (label && (terms->map = league_setup_find_map(setup, label)) >= 0) ||
           refusal_set(error, REFUSAL_BAD_MAP, "There is no public map of that name.");
}

static bool read_opponent(PracticeTerms *terms, const LeagueSetup *setup, const json_t *request,
                          GError **error) {
    if (setup->seats == 1)
        return true;
    const char *wanted =
        is_given(request, "opponent") ? json_text_at(request, "opponent") : "random";
    const Strategy *strategy;
    for (int index = 0; wanted && (strategy = strategy_at(setup->game, index)); index++)
        if (g_ascii_strcasecmp(strategy->name, wanted) == 0)
            return (terms->opponent = g_strdup(strategy->name));
    g_autofree char *names = strategy_list_names(setup->game);
    return refusal_set(error, REFUSAL_BAD_REQUEST, "The opponent must be one of %s.", names);
}

static bool read_deal(PracticeTerms *terms, const LeagueSetup *setup, const json_t *request,
                      GError **error) {
    const char *deal = json_text_at(request, "deal");
    if (is_given(request, "deal") &&
        !(deal && strlen(deal) <= MAX_DEAL_NAME_BYTES && text_is_plain(deal)))
        return refusal_set(error, REFUSAL_BAD_REQUEST, "A deal is a text of at most %d bytes.",
                           MAX_DEAL_NAME_BYTES);
    Token drawn = token_draw();
    terms->deal = deal ? g_strdup(deal) : g_strndup(drawn.digits, DRAWN_DEAL_DIGITS);
    int64_t seat = json_integer_at(request, "seat");
    terms->seat = (int)seat;
    return (seat >= 0 && seat < setup->seats) ||
           refusal_set(error, REFUSAL_BAD_REQUEST, "This game has no such seat.");
}

bool practice_terms_read(PracticeTerms *terms, const LeagueSetup *setup, const json_t *request,
                         GError **error) {
    return read_map(terms, setup, request, error) && read_opponent(terms, setup, request, error) &&
           read_deal(terms, setup, request, error);
}

void practice_terms_clear(PracticeTerms *terms) {
    g_clear_pointer(&terms->drawn, settings_free);
    g_clear_pointer(&terms->opponent, g_free);
    g_clear_pointer(&terms->deal, g_free);
}

const Settings *practice_terms_settings(const PracticeTerms *terms, const LeagueSetup *setup,
                                        int game, const char **label) {
    *label = NULL;
    if (terms->map == DRAWN_MAP)
        return terms->drawn;
    int index = terms->map == ANY_MAP ? game % (int)setup->open->maps->len : terms->map;
    *label = contest_map(setup->open, index)->label;
    return contest_map(setup->open, index)->settings;
}
