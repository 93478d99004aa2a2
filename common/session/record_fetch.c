#include "common/session/record_fetch.h"

#include "common/base/error.h"
#include "common/base/text.h"

struct RecordFetch {
    Link *link;
    char *match;
    uint32_t request;
    GByteArray *bytes;
};

static void ask_for_next_part(RecordFetch *fetch) {
    Parlor__GetRecord request = PARLOR__GET_RECORD__INIT;
    request.match = fetch->match;
    request.from = fetch->bytes->len;
    fetch->request = link_request(fetch->link, &request.base);
}

RecordFetch *record_fetch_start(Link *link, const char *match) {
    RecordFetch *fetch = g_new(RecordFetch, 1);
    *fetch = (RecordFetch){.link = link, .match = g_strdup(match), .bytes = g_byte_array_new()};
    ask_for_next_part(fetch);
    return fetch;
}

void record_fetch_free(RecordFetch *fetch) {
    if (!fetch)
        return;
    g_byte_array_unref(fetch->bytes);
    g_free(fetch->match);
    g_free(fetch);
}

bool record_fetch_awaits(const RecordFetch *fetch, const Parlor__ServerMessage *message) {
    return message->request == fetch->request;
}

bool record_fetch_take(RecordFetch *fetch, const Parlor__ServerMessage *message, Record **record,
                       GError **error) {
    if (!record_fetch_awaits(fetch, message))
        return false;
    *record = NULL;
    if (message->body_case != PARLOR__SERVER_MESSAGE__BODY_RECORD_PART) {
        bool is_error = message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR;
        g_autofree char *why =
            text_plain(is_error ? message->error->text : "No record came.", MAX_DETAIL_CHARACTERS);
        error_failure(error, "%s", why);
        return true;
    }
    const Parlor__RecordPart *part = message->record_part;
    g_byte_array_append(fetch->bytes, part->data.data, (guint)part->data.len);
    if (part->next && part->data.len && fetch->bytes->len <= MAX_RECORD_BYTES) {
        ask_for_next_part(fetch);
        return false;
    }
    *record = record_unpack(fetch->bytes->data, fetch->bytes->len, error);
    return true;
}
