#include "client/screen/table/waiting.h"

#include "client/core/wording.h"
#include "client/screen/app/current_server.h"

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

bool waiting_may_remove_bot(const MatchModel *match) {
    return match->table->may_remove_bots && match_model_people(match) != SEAT_BIT(match->seats) - 1;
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
    g_autofree char *awaited = wording_awaited(match->table);
    g_autoptr(GString) code = g_string_new("");
    for (const char *letter = match->table->match; *letter && code->len < 2 * CODE_LENGTH; letter++)
        g_string_append_printf(code, " %c", *letter);
    draw_centred(draw_box(area_part(area, area.width / 2 - 11, 2, 23, 5), INK_YELLOW, "Code"), 1,
                 INK_YELLOW | BOLD, "%s ", code->str);
    g_autofree char *kept = g_strdup_printf("A seat is kept for: %s.", awaited);
    int y = *awaited ? draw_paragraph(area, 8, PLAIN, kept) : draw_invitation(app, match, area, 8);
    g_autofree char *terms =
        g_strconcat(match->table->unlisted ? "private" : "public",
                    *match->table->summary ? ", " : NULL, match->table->summary, NULL);
    draw_paragraph(area, y + 1, DIM, terms);
    if (match->table->may_start)
        bar_add('s', "s", "start now");
    if (waiting_may_remove_bot(match))
        bar_add('x', "x", "unseat");
    if (match->mine && !*awaited)
        bar_add('b', "b", "bot");
    if (match->mine && !*awaited && open > 1)
        bar_add('f', "f", "fill");
}
