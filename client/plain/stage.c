// `parlor stage` in plain mode: a competition's final, line by line.
#include <stdio.h>

#include "client/core/limits.h"
#include "client/core/stage_message.h"
#include "client/plain/console/input.h"
#include "client/plain/console/output.h"
#include "client/plain/plain.h"

static bool show_standings(const StageMessage *message, GError **error) {
    say("%s", message->heading);
    TextTable *table = text_table_new("name", "score", "games", NULL);
    for (size_t index = 0; index < message->standing_count; index++) {
        StageStanding standing = stage_message_standing(message, index);
        text_table_add(table, "%s", standing.name);
        text_table_add(table, "%.1f", standing.score);
        text_table_add(table, "%d", standing.games);
    }
    text_table_print_and_free(table);
    if (!message->next_count)
        return output_flush(error);
    g_autofree char *names = stage_message_next_names(message);
    say("Next: %s", names);
    output_prompt("Type go to start:");
    if (!output_flush(error))
        return false;
    g_free(input_wait_for_line());
    return stage_message_send_start(error);
}

static bool follow_message(const StageMessage *message, GError **error) {
    if (!message->watch)
        return show_standings(message, error);
    g_autoptr(TableRequest) request = table_request_to_watch(message->watch);
    return plain_match(request, error);
}

bool plain_stage(GError **error) {
    FILE *cues = fdopen(STAGE_MESSAGE_DESCRIPTOR, "r");
    g_autofree char *line = g_malloc(MAX_STAGE_LINE_BYTES);
    bool well = true, closed = false;
    while (cues && well && !closed && fgets(line, MAX_STAGE_LINE_BYTES, cues)) {
        g_autoptr(StageMessage) message = stage_message_parse(line, error);
        well = message && follow_message(message, error);
        closed = well && !message->watch && !message->next_count;
    }
    g_clear_pointer(&cues, fclose);
    return well;
}
