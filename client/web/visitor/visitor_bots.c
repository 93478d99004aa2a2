#include "client/web/visitor/visitor_bots.h"

struct VisitorBots {
    Opponents *running;
    json_t *list;
    bool must_resume;
};

VisitorBots *visitor_bots_new(struct event_base *loop, json_t *saved, OpponentFailed *failed,
                              void *context) {
    VisitorBots *bots = g_new(VisitorBots, 1);
    *bots = (VisitorBots){opponents_new(loop, false, failed, context),
                          saved ? json_incref(saved) : json_array(), saved != NULL};
    return bots;
}

void visitor_bots_free(VisitorBots *bots) {
    opponents_free(bots->running);
    json_decref(bots->list);
    g_free(bots);
}

static const char *text_at(const json_t *entry, const char *key) {
    const char *text = json_string_value(json_object_get(entry, key));
    return text ? text : "";
}

// The visitor may have left a match, and so never have heard of its end.
static void drop_ended(VisitorBots *bots) {
    for (size_t index = json_array_size(bots->list); index-- > 0;)
        if (!opponents_has(bots->running, text_at(json_array_get(bots->list, index), "secret")))
            json_array_remove(bots->list, index);
}

bool visitor_bots_start(VisitorBots *bots, const Link *link, const char *bot, const char *match,
                        GError **error) {
    Seed seed = seed_draw();
    g_autofree char *secret = seed_to_hex(&seed);
    if (!opponents_start(bots->running, link, bot, match, secret, error))
        return false;
    drop_ended(bots);
    json_array_append_new(bots->list,
                          json_pack("{ssssss}", "bot", bot, "match", match, "secret", secret));
    return true;
}

void visitor_bots_resume(VisitorBots *bots, const Link *link) {
    for (size_t index = 0; bots->must_resume && index < json_array_size(bots->list); index++) {
        const json_t *entry = json_array_get(bots->list, index);
        opponents_start(bots->running, link, text_at(entry, "bot"), text_at(entry, "match"),
                        text_at(entry, "secret"), NULL);
    }
    bots->must_resume = false;
}

void visitor_bots_dismiss(VisitorBots *bots, const char *match) {
    opponents_dismiss(bots->running, match);
    visitor_bots_forget(bots, match);
}

bool visitor_bots_forget(VisitorBots *bots, const char *match) {
    size_t count = json_array_size(bots->list);
    for (size_t index = count; index-- > 0;)
        if (!match || g_str_equal(text_at(json_array_get(bots->list, index), "match"), match))
            json_array_remove(bots->list, index);
    return json_array_size(bots->list) < count;
}

int visitor_bots_count(const VisitorBots *bots) {
    return opponents_count(bots->running);
}

json_t *visitor_bots_list(const VisitorBots *bots) {
    return bots->list;
}
