#include "bot/arena/league/api/result_routes.h"

#include <sodium.h>
#include <string.h>

#include "bot/arena/league/api/reply.h"
#include "bot/arena/report/report.h"

// The report is one file with its scripts and styles in it.
#define REPORT_POLICY                                                                              \
    "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'unsafe-inline'; "           \
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

static const char *const TYPES[][2] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".csv", "text/csv; charset=utf-8"},
};

static Token key_of(const Token *token) {
    uint8_t hash[TOKEN_DIGITS / 2];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)token->digits, TOKEN_DIGITS, NULL, 0);
    Token key;
    sodium_bin2hex(key.digits, sizeof key.digits, hash, sizeof hash);
    return key;
}

static bool is_key_of(const char *key, const Token *token) {
    return sodium_memcmp(key, key_of(token).digits, TOKEN_DIGITS) == 0;
}

json_t *result_routes_url(const Token *token, const char *file) {
    return json_sprintf("%s%s/%s", &RESULT_ROUTES_PREFIX[1], key_of(token).digits, file);
}

// Never a student's own file in hand-ins/, which could pass for one of our pages.
static char *teachers_file(const char *escaped) {
    g_autofree char *name = g_uri_unescape_string(escaped, NULL);
    return name && g_utf8_validate(name, -1, NULL) &&
                   g_regex_match_simple("^((report|entrants)/)?[^/]+\\z", name, 0, 0)
               ? g_steal_pointer(&name)
               : NULL;
}

// From the results' folder; NULL if the address opens none.
static char *file_for(const Api *api, const char *address) {
    if (api->base->facts->state != LEAGUE_CLOSED || strcspn(address, "/") != TOKEN_DIGITS ||
        !address[TOKEN_DIGITS])
        return NULL;
    if (is_key_of(address, &api->base->facts->teacher))
        return teachers_file(address + TOKEN_DIGITS + 1);
    const GPtrArray *members = members_all(api->base->members);
    for (guint index = 0; index < members->len; index++) {
        const Member *member = members->pdata[index];
        if (!is_key_of(address, &member->token) || !leaderboard_row(api->board, member, true))
            continue;
        g_autofree char *page = report_page_name(member_shown_name(member));
        return g_build_filename("entrants", page, NULL);
    }
    return NULL;
}

static const char *type_of(const char *name) {
    for (size_t index = 0; name && index < G_N_ELEMENTS(TYPES); index++)
        if (g_str_has_suffix(name, TYPES[index][0]))
            return TYPES[index][1];
    return NULL;
}

void result_routes_serve(const Call *call) {
    const Api *api = api_of(call);
    g_autofree char *name =
        file_for(api, request_path(call->request) + strlen(RESULT_ROUTES_PREFIX));
    g_autofree char *path = g_build_filename(api->base->folder, LEAGUE_RESULTS_FOLDER, name, NULL);
    g_autoptr(GMappedFile) file = type_of(name) ? g_mapped_file_new(path, false, NULL) : NULL;
    if (!file) {
        GError *error = NULL;
        refusal_set(&error, REFUSAL_NOT_FOUND, "There are no results at this address.");
        reply_refuse(call->request, error);
        return;
    }
    g_autoptr(GBytes) body = g_mapped_file_get_bytes(file);
    request_add_header(call->request, "Content-Security-Policy", REPORT_POLICY);
    request_answer(call->request, STATUS_OK, type_of(name), body);
}
