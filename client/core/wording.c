#include "client/core/wording.h"

#include "common/rules/result_text.h"
#include "common/rules/settings.h"

const char *wording_plural(long count) {
    return count == 1 ? "" : "s";
}

const char *wording_lost_place(uint32_t request, const Parlor__Error *refusal) {
    if (refusal->code == PARLOR__ERROR__CODE__SEAT_MOVED)
        return "Your seat was taken back from another place. A second player on this computer "
               "needs another --name.";
    bool is_unknown = !request && refusal->code == PARLOR__ERROR__CODE__NO_SUCH_MATCH;
    return is_unknown ? "The server no longer has this match." : NULL;
}

char *wording_setting(const Settings *settings, const Setting *entry) {
    if (entry->kind == SETTING_NUMBER)
        return g_strdup_printf("%d", settings_number(settings, entry->key));
    const char *text = settings_text(settings, entry->key);
    g_autofree char *name_key = g_strconcat(entry->key, "_name", NULL);
    bool is_file = entry->kind == SETTING_FILE && strchr(text, '\n');
    return g_strdup(is_file ? settings_text(settings, name_key) : text);
}

const char *wording_phase(Parlor__Phase phase) {
    static const char *const words[] = {"waiting", "playing", "over", "cancelled"};
    return (size_t)phase < G_N_ELEMENTS(words) ? words[phase] : "unknown";
}

static const char *comma(const GString *list) {
    return list->len ? ", " : "";
}

char *wording_players(const Parlor__Table *table) {
    GString *list = g_string_new("");
    int open = 0;
    for (size_t seat = 0; seat < table->n_seats; seat++)
        if (*table->seats[seat]->name)
            g_string_append_printf(list, "%s%s", comma(list), table->seats[seat]->name);
        else if (*table->seats[seat]->kept_for)
            g_string_append_printf(list, "%s(%s)", comma(list), table->seats[seat]->kept_for);
        else
            open++;
    if (open)
        g_string_append_printf(list, "%s%d open seat%s", comma(list), open, wording_plural(open));
    return g_string_free(list, false);
}

char *wording_cancellation(const Parlor__Table *table) {
    return g_strconcat("The match was cancelled before it began.", *table->note ? " " : NULL,
                       table->note, NULL);
}

char *wording_terms(const Parlor__Table *table) {
    return g_strconcat(table->summary, *table->summary ? ". " : "", table->rating_note, NULL);
}

char *wording_awaited(const Parlor__Table *table) {
    GString *list = g_string_new("");
    for (size_t seat = 0; seat < table->n_seats; seat++)
        if (*table->seats[seat]->kept_for)
            g_string_append_printf(list, "%s%s", comma(list), table->seats[seat]->kept_for);
    return g_string_free(list, false);
}

bool wording_is_ignored(const Parlor__Room *room, const char *name) {
    for (size_t index = 0; index < room->n_ignored; index++)
        if (g_str_equal(room->ignored[index], name))
            return true;
    return false;
}

char *wording_person_marks(const Parlor__Room *room, const Parlor__Person *person) {
    const char *marks[] = {person->host ? "host" : NULL, person->playing ? "playing" : NULL,
                           person->muted ? "muted" : NULL,
                           wording_is_ignored(room, person->name) ? "ignored" : NULL};
    g_autoptr(GString) list = g_string_new("");
    for (size_t index = 0; index < G_N_ELEMENTS(marks); index++)
        if (marks[index])
            g_string_append_printf(list, "%s%s", comma(list), marks[index]);
    return list->len ? g_strdup_printf(" (%s)", list->str) : g_strdup("");
}

static void rank_seats(Parlor__Outcome *const *outcomes, int count, int *order) {
    for (int seat = 0; seat < count; seat++) {
        int place = seat;
        for (; place > 0 && outcomes[order[place - 1]]->rank > outcomes[seat]->rank; place--)
            order[place] = order[place - 1];
        order[place] = seat;
    }
}

char *wording_scores(Parlor__Outcome *const *outcomes, size_t count) {
    int seats = (int)MIN(count, MAX_SEATS), order[MAX_SEATS];
    rank_seats(outcomes, seats, order);
    GString *list = g_string_new("");
    for (int place = 0; place < seats; place++) {
        const Parlor__Outcome *outcome = outcomes[order[place]];
        g_string_append_printf(list, "%s%s " SCORE_FORMAT, comma(list), outcome->name,
                               outcome->score);
        if (*outcome->fault)
            g_string_append_printf(list, " (%s)", outcome->fault);
    }
    return g_string_free(list, false);
}

char *wording_past_result(const Parlor__PastMatch *past) {
    const Parlor__ResultText *text = past->text;
    int seats = (int)MIN(past->n_outcomes, MAX_SEATS), order[MAX_SEATS];
    if (!text || seats == 0 || text->n_summaries < (size_t)seats)
        return wording_scores(past->outcomes, past->n_outcomes);
    rank_seats(past->outcomes, seats, order);
    bool has_one_winner = text->winners == SEAT_BIT(order[0]);
    GString *line = g_string_new(past->outcomes[order[0]]->name);
    for (int place = 1; place < seats; place++) {
        const Parlor__Outcome *rival = past->outcomes[order[place]];
        g_string_append_printf(line, "%s%s", has_one_winner && place == 1 ? " beat " : ", ",
                               rival->name);
        if (has_one_winner && *rival->fault)
            g_string_append_printf(line, " (%s)", result_text_fault(rival->fault));
    }
    g_string_append_printf(
        line, ": %s", has_one_winner || seats == 1 ? text->summaries[order[0]] : text->verdict);
    return g_string_free(line, false);
}

char *wording_date(uint64_t unix_seconds) {
    g_autoptr(GDateTime) time =
        g_date_time_new_from_unix_local((gint64)MIN(unix_seconds, 1L << 37));
    return g_date_time_format(time, "%Y-%m-%d %H:%M");
}

char *wording_seats(const MatchModel *match, SeatSet seats) {
    GString *list = g_string_new("");
    FOR_EACH_SEAT (seat, seats)
        g_string_append_printf(list, "%s%s", comma(list), match->names[seat]);
    return g_string_free(list, false);
}

void wording_ranking(const MatchModel *match, int order[MAX_SEATS]) {
    rank_seats(match->result->outcomes, match->seats, order);
}

char *wording_verdict(const MatchModel *match) {
    const Parlor__ResultText *text = match->result->text;
    if (!text)
        return g_strdup("The game is over.");
    bool won = __builtin_popcount(match->mine) == 1 && text->winners == match->mine;
    return g_strdup(won ? "You win!" : text->verdict);
}

const char *wording_summary(const MatchModel *match, int seat) {
    const Parlor__ResultText *text = match->result->text;
    return text && (size_t)seat < text->n_summaries ? text->summaries[seat] : "";
}

char *wording_seat_change(const MatchModel *match, const Parlor__Table *earlier, int seat) {
    const Parlor__Seat *before = earlier->seats[seat], *after = match->table->seats[seat];
    const char *name = match->names[seat];
    if (match->table->phase == PARLOR__PHASE__OVER)
        return after->away && !before->away ? g_strdup_printf("%s has left the table.", name)
                                            : NULL;
    if (!g_str_equal(before->name, after->name))
        return *after->name ? g_strdup_printf("%s sits down.", name)
                            : g_strdup_printf("%s gets up.", before->name);
    if (*after->fault && !*before->fault)
        return after->bot && *after->detail
                   ? g_strdup_printf("%s %s. %s", name, result_text_fault(after->fault),
                                     after->detail)
                   : g_strdup_printf("%s %s.", name, result_text_fault(after->fault));
    if (after->away != before->away && !*after->fault)
        return g_strdup_printf(after->away ? "%s has lost the connection." : "%s is back.", name);
    if (after->autopilot != before->autopilot)
        return g_strdup_printf("%s turns autopilot %s.", name, after->autopilot ? "on" : "off");
    if (after->helped && !before->helped)
        return g_strdup_printf("%s takes a hint.", name);
    return NULL;
}

const char *wording_rating_news(const Parlor__Table *before, const Parlor__Table *after) {
    bool is_news = *after->rating_note && after->phase <= PARLOR__PHASE__PLAYING &&
                   !(before && g_str_equal(before->rating_note, after->rating_note));
    return is_news ? after->rating_note : NULL;
}
