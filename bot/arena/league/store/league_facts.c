#include "bot/arena/league/store/league_facts.h"

#include <sodium.h>
#include <string.h>

#define FACTS_KEY "league"
// Without the characters that look like others.
#define CODE_ALPHABET "ABCDEFGHJKMNPQRSTUVWXYZ23456789"

Token token_draw(void) {
    uint8_t bytes[TOKEN_DIGITS / 2];
    Token token;
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2hex(token.digits, sizeof token.digits, bytes, sizeof bytes);
    return token;
}

const char *league_state_name(LeagueState state) {
    static const char *const names[] = {"open", "closing", "closed"};
    return names[state];
}

static bool read_text(const json_t *kept, const char *key, char *text, size_t length) {
    return json_text_at(kept, key) &&
           g_strlcpy(text, json_text_at(kept, key), length + 1) == length;
}

bool league_facts_load(Store *store, LeagueFacts *facts, GError **error) {
    g_autoptr(json_t) kept = NULL;
    if (!league_store_read_fact(store, FACTS_KEY, &kept, error))
        return false;
    if (!kept) {
        *facts = (LeagueFacts){
            .teacher = token_draw(), .board = token_draw(), .ladder_seed = token_draw()};
        for (int index = 0; index < CLASS_CODE_LENGTH; index++)
            facts->code[index] = CODE_ALPHABET[randombytes_uniform(sizeof CODE_ALPHABET - 1)];
        return true;
    }
    *facts = (LeagueFacts){.state = (LeagueState)json_integer_at(kept, "state"),
                           .has_roster = json_is_true(json_object_get(kept, "has_roster")),
                           .deadline = json_integer_at(kept, "deadline"),
                           .frozen_at = json_integer_at(kept, "frozen_at"),
                           .typed_deadline = json_integer_at(kept, "typed_deadline")};
    bool is_whole = facts->state <= LEAGUE_CLOSED &&
                    read_text(kept, "code", facts->code, CLASS_CODE_LENGTH) &&
                    read_text(kept, "teacher", facts->teacher.digits, TOKEN_DIGITS) &&
                    read_text(kept, "board", facts->board.digits, TOKEN_DIGITS) &&
                    read_text(kept, "ladder_seed", facts->ladder_seed.digits, TOKEN_DIGITS) &&
                    read_text(kept, "deciding_seed", facts->deciding_seed.digits,
                              facts->state == LEAGUE_OPEN ? 0 : TOKEN_DIGITS);
    return is_whole || store_report_damage(store, "the league's secrets are missing", error);
}

bool league_facts_save(Store *store, LeagueFacts *facts, const LeagueFacts *changed,
                       GError **error) {
    g_autoptr(json_t) json =
        json_pack("{ss ss ss ss ss si sb sI sI sI}", "code", changed->code, "teacher",
                  changed->teacher.digits, "board", changed->board.digits, "ladder_seed",
                  changed->ladder_seed.digits, "deciding_seed", changed->deciding_seed.digits,
                  "state", changed->state, "has_roster", changed->has_roster, "deadline",
                  (json_int_t)changed->deadline, "frozen_at", (json_int_t)changed->frozen_at,
                  "typed_deadline", (json_int_t)changed->typed_deadline);
    if (!league_store_write_fact(store, FACTS_KEY, json, error))
        return false;
    *facts = *changed;
    return true;
}

bool league_facts_is_code(const LeagueFacts *facts, const char *typed) {
    g_autoptr(GString) code = g_string_new("");
    for (; *typed; typed++)
        if (g_ascii_isalnum(*typed))
            g_string_append_c(code, g_ascii_toupper(*typed));
    return code->len == CLASS_CODE_LENGTH &&
           sodium_memcmp(code->str, facts->code, CLASS_CODE_LENGTH) == 0;
}
