#include "client/core/stage_message.h"

#include <fcntl.h>
#include <stdio.h>

#include "common/base/error.h"

bool stage_message_check_descriptors(GError **error) {
    if (fcntl(STAGE_MESSAGE_DESCRIPTOR, F_SETFD, FD_CLOEXEC) == 0 &&
        fcntl(START_DESCRIPTOR, F_SETFD, FD_CLOEXEC) == 0)
        return true;
    return error_usage(error, "`stage` is started by `parlor-arena final`.");
}

StageMessage *stage_message_parse(const char *line, GError **error) {
    g_autoptr(StageMessage) message = g_new0(StageMessage, 1);
    json_t *standings = NULL, *next = NULL;
    json_error_t why;
    message->heading = "";
    message->json = json_loads(line, 0, &why);
    if (!message->json ||
        json_unpack_ex(message->json, &why, 0, "{s?s s?s s?o s?o}", "watch", &message->watch,
                       "heading", &message->heading, "standings", &standings, "next", &next) != 0) {
        error_failure(error, "The stage got a line that it cannot read: %s.", why.text);
        return NULL;
    }
    message->standing_count = json_array_size(standings);
    message->next_count = json_array_size(next);
    return g_steal_pointer(&message);
}

void stage_message_free(StageMessage *message) {
    if (message)
        json_decref(message->json);
    g_free(message);
}

static const char *text_of(const json_t *json) {
    return json_is_string(json) ? json_string_value(json) : "";
}

StageStanding stage_message_standing(const StageMessage *message, size_t index) {
    const json_t *row = json_array_get(json_object_get(message->json, "standings"), index);
    return (StageStanding){text_of(json_object_get(row, "name")),
                           json_number_value(json_object_get(row, "score")),
                           (int)json_integer_value(json_object_get(row, "games"))};
}

static const char *next_name(const StageMessage *message, size_t index) {
    return text_of(json_array_get(json_object_get(message->json, "next"), index));
}

bool stage_message_is_next(const StageMessage *message, const char *name) {
    for (size_t index = 0; index < message->next_count; index++)
        if (g_str_equal(next_name(message, index), name))
            return true;
    return false;
}

char *stage_message_next_names(const StageMessage *message) {
    GString *names = g_string_new("");
    for (size_t index = 0; index < message->next_count; index++)
        g_string_append_printf(names, "%s%s", index ? ", " : "", next_name(message, index));
    return g_string_free(names, false);
}

bool stage_message_send_start(GError **error) {
    return dprintf(START_DESCRIPTOR, "start\n") > 0 ||
           error_failure(error, "The arena is no longer running.");
}
