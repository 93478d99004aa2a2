#include "client/screen/table/waiting.h"

#include "client/core/wording.h"
#include "client/screen/app/current_server.h"
#include "common/rules/settings.h"

static char *describe_settings(const MatchModel *match) {
    GString *list = g_string_new(match->table->unlisted ? "private" : "public");
    const Setting *entry;
    for (int index = 0; (entry = settings_entry(match->game, index)); index++) {
        g_autofree char *value = wording_setting(match->settings, entry);
        if (entry->help && *value && !g_str_equal(value, "0"))
            g_string_append_printf(list, ", %s=%s", entry->key, value);
    }
    return g_string_free(list, false);
}

static int draw_invitation(const App *app, const MatchModel *match, Area area, int y) {
    g_autofree char *address = current_server_public_address(app);
    if (!address)
        return draw_paragraph(area, y, PLAIN,
                              "This server is yours alone, so only bots can come. To play with "
                              "friends, choose \"Host for the room\" in the menu.");
    g_autofree char *command =
        g_strdup_printf("parlor --server %s join %s", address, match->table->match);
    y = draw_paragraph(area, y, PLAIN, "Friends join from the menu with this code, or type:");
    return draw_paragraph(area, y, ACCENT, command);
}

void waiting_draw(const App *app, const MatchModel *match, const TableRequest *request,
                  Area whole) {
    Area area = area_centred(whole, 52, 15);
    int open = match_model_open_seats(match);
    int coming = (int)(request->bots->len - request->bots_started) +
                 (request->bots_started && open == request->open_at_last_start);
    if (coming >= open) {
        draw_centred(area, 7, DIM, "The bots are taking their seats...");
        return;
    }
    draw_centred(area, 0, BOLD, "Waiting for %d more player%s", open, wording_plural(open));
    g_autoptr(GString) code = g_string_new("");
    for (const char *letter = match->table->match; *letter && code->len < 2 * CODE_LENGTH; letter++)
        g_string_append_printf(code, " %c", *letter);
    draw_centred(draw_box(area_part(area, area.width / 2 - 11, 2, 23, 5), INK_YELLOW, "Code"), 1,
                 INK_YELLOW | BOLD, "%s ", code->str);
    g_autofree char *settings = describe_settings(match);
    draw_paragraph(area, draw_invitation(app, match, area, 8) + 1, DIM, settings);
    if (match->mine)
        bar_add('b', "b", "seat a bot");
    if (match->mine && open > 1)
        bar_add('f', "f", "fill with bots");
}
