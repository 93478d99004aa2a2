// The commands that print a list.
#include <stdio.h>

#include "client/core/limits.h"
#include "client/core/server_search.h"
#include "client/plain/command.h"
#include "client/plain/console/output.h"
#include "client/plain/plain.h"
#include "common/base/message_json.h"

static void append_json(GString *json, const char *key, const GPtrArray *rows) {
    g_string_append_printf(json, "%s\"%s\":[", json->len ? "," : "", key);
    for (guint index = 0; index < rows->len; index++) {
        g_string_append(json, index ? "," : "");
        message_json_append(rows->pdata[index], json);
    }
    g_string_append_c(json, ']');
}

static void print_rows(const ListKind *kind, const GPtrArray *rows) {
    const char *const *headings = kind->headings;
    TextTable *table = text_table_new(headings[0], headings[1], headings[2], headings[3], NULL);
    for (guint index = 0; index < rows->len; index++) {
        char *cells[LIST_COLUMNS];
        kind->describe(rows->pdata[index], index, cells);
        for (int column = 0; column < LIST_COLUMNS; column++) {
            text_table_add(table, "%s", cells[column]);
            g_free(cells[column]);
        }
    }
    text_table_print_and_free(table);
}

// A server of 1.0.0 refuses the request, and has none.
static void fetch_tournaments(PlainCommand *command, const ListKind *kind, const char *subject,
                              GPtrArray *rows) {
    uint32_t request = kind->request(plain_command_link(command), (ListQuery){.subject = subject});
    g_autoptr(ServerMessage) page = plain_command_answer(command, request, kind->answer, NULL);
    if (page)
        kind->collect(page, rows);
}

static void print_lists(const ListKind *kind, const GPtrArray *rows, const GPtrArray *tournaments,
                        bool as_json) {
    bool has_tournaments = kind->tournaments && tournaments->len;
    if (as_json) {
        g_autoptr(GString) json = g_string_new("");
        append_json(json, kind->json_key, rows);
        if (has_tournaments)
            append_json(json, kind->tournaments->json_key, tournaments);
        say("{%s}", json->str);
        return;
    }
    if (rows->len)
        print_rows(kind, rows);
    else
        say("%s", kind->when_empty);
    if (has_tournaments) {
        say("%s", "");
        print_rows(kind->tournaments, tournaments);
    }
}

bool plain_list(const ListKind *kind, const char *subject, bool json, GError **error) {
    CommandRole role = kind == &history_list && !subject ? COMMAND_PLAYER : COMMAND_VISITOR;
    g_autoptr(PlainCommand) command =
        plain_command_open(destination_from_options(error), role, error);
    if (!command)
        return false;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(message_free);
    ListQuery query = {.subject = subject};
    for (int pages = 0; pages < MAX_LISTED_PAGES && (query.from || !pages); pages++) {
        uint32_t request = kind->request(plain_command_link(command), query);
        g_autoptr(ServerMessage) page = plain_command_answer(command, request, kind->answer, error);
        if (!page)
            return false;
        query.from = kind->collect(page, rows);
    }
    g_autoptr(GPtrArray) tournaments = g_ptr_array_new_with_free_func(message_free);
    if (kind->tournaments)
        fetch_tournaments(command, kind->tournaments, subject, tournaments);
    print_lists(kind, rows, tournaments, json);
    if (query.from)
        fprintf(stderr, "The list goes on; these are its first %u rows.\n", rows->len);
    return output_flush(error);
}

static void print_servers(const GPtrArray *servers) {
    TextTable *table = text_table_new("address", "name", "release", "players", "", NULL);
    for (guint index = 0; index < servers->len; index++) {
        const FoundServer *server = servers->pdata[index];
        text_table_add(table, "%s", server->address);
        text_table_add(table, "%s", server->name);
        text_table_add(table, "%s", server->release);
        text_table_add(table, "%u", server->players);
        text_table_add(table, "%s", server_search_remark(server));
    }
    text_table_print_and_free(table);
    say("To go to %s: parlor --server %s", servers->len == 1 ? "it" : "the first",
        ((const FoundServer *)servers->pdata[0])->address);
}

bool plain_find(GError **error) {
    struct event_base *loop = event_base_new();
    ServerSearch *search = server_search_start(loop, error);
    bool searched = search;
    event_base_dispatch(loop);
    if (searched && server_search_servers(search)->len)
        print_servers(server_search_servers(search));
    else if (searched)
        say("%s", NO_SERVER_FOUND);
    server_search_free(search);
    event_base_free(loop);
    return searched && output_flush(error);
}
