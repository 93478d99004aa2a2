// `parlor room`: who is here, the lobby's chat, challenges and the host's commands, line by line.
#include "client/core/wording.h"
#include "client/plain/command.h"
#include "client/plain/console/input.h"
#include "client/plain/console/output.h"
#include "client/plain/plain.h"
#include "common/base/text.h"
#include "common/rules/registry.h"
#include "common/session/host_words.h"

typedef struct {
    PlainCommand *command;
    Link *link;
    Input *input;
    Parlor__Room *room;    // NULL until the first answer
    GHashTable *announced; // the codes of the tournaments that the user has been told of
    uint32_t awaited;      // the next line is read once this is answered
    TableRequest *request; // where the user goes from here
} PlainRoom;

static void show_people(const Parlor__Room *room) {
    g_autoptr(GString) list = g_string_new("");
    for (size_t index = 0; index < room->n_people; index++) {
        g_autofree char *marks = wording_person_marks(room, room->people[index]);
        g_string_append_printf(list, "%s%s%s", index ? ", " : "", room->people[index]->name, marks);
    }
    say("In %s%s: %s.", room->name, room->locked ? " (locked)" : "", list->str);
}

static void show_help(const Parlor__Room *room) {
    say("Type: who, say TEXT, challenge GAME NAME, accept, decline, join CODE,");
    say("watch CODE, ignore NAME, unignore NAME, or quit.");
    if (room->hosting)
        say("As the host: " HOST_WORDS ".");
}

static bool lists_person(const Parlor__Room *room, const char *name) {
    for (size_t index = 0; index < room->n_people; index++)
        if (g_str_equal(room->people[index]->name, name))
            return true;
    return false;
}

static void tell_newcomers(const Parlor__Room *room, const Parlor__Room *other, const char *news) {
    for (size_t index = 0; index < room->n_people; index++)
        if (!lists_person(other, room->people[index]->name))
            say("%s %s.", room->people[index]->name, news);
}

static void introduce(const Parlor__Room *room) {
    show_people(room);
    for (size_t index = 0; index < room->n_chat; index++)
        say("<%s> %s", room->chat[index]->name, room->chat[index]->text);
    for (size_t index = 0; index < room->n_unfinished; index++)
        say("%s Type: join %s", room->unfinished[index]->text, room->unfinished[index]->match);
    show_help(room);
}

static const char *challenge_in(const Parlor__Room *room) {
    return room && room->n_challenges ? room->challenges[0]->match : NULL;
}

static void take_room(PlainRoom *plain, const Parlor__Room *room) {
    const Parlor__Room *before = plain->room;
    if (!before) {
        introduce(room);
    } else {
        tell_newcomers(room, before, "is here");
        tell_newcomers(before, room, "has gone");
        if (room->hosting && !before->hosting)
            say("You are a host now: " HOST_WORDS ".");
    }
    if (challenge_in(room) && g_strcmp0(challenge_in(room), challenge_in(before)) != 0) {
        output_ring_bell();
        say("%s Type accept or decline.", room->challenges[0]->text);
    }
    message_free(plain->room);
    plain->room = message_copy(room);
}

static void follow_room(PlainRoom *plain) {
    Parlor__GetRoom get = PARLOR__GET_ROOM__INIT;
    get.follow = true;
    plain->awaited = link_request(plain->link, &get.base);
}

// The lobby tells once of its next change, which may be a new tournament.
static void follow_tournaments(const PlainRoom *plain) {
    lobby_list.request(plain->link, (ListQuery){.follow = true});
    tournament_list.request(plain->link, (ListQuery){0});
}

static void announce_tournaments(const PlainRoom *plain, const Parlor__Tournaments *list) {
    for (size_t index = 0; index < list->n_tournaments; index++) {
        const Parlor__Tournament *each = list->tournaments[index];
        if (each->ended || !g_hash_table_add(plain->announced, g_strdup(each->tournament)))
            continue;
        say("%s holds a tournament. %s. Type: %s %s", each->organiser, each->title,
            each->open ? "join" : "watch", each->tournament);
    }
}

static void go_to_table(PlainRoom *plain, TableRequest *request) {
    plain->request = request;
    plain_command_end(plain->command, NULL);
}

static void challenge(PlainRoom *plain, const char *text) {
    g_auto(GStrv) words = g_strsplit(text, " ", 2);
    const Game *game = words[0] && words[1] ? registry_find(words[0], NULL) : NULL;
    if (game)
        go_to_table(plain, table_request_to_challenge(game, words[1]));
    else
        say("Type a game and a name, such as: challenge %s Ada", registry_games[0]->name);
}

static void answer_challenge(PlainRoom *plain, bool accepts) {
    const char *code = challenge_in(plain->room);
    if (!code)
        say("Nobody is challenging you.");
    else if (accepts)
        go_to_table(plain, table_request_to_join(code));
    else
        table_request_send_action(plain->link, code, TABLE_ACTION(DECLINE));
}

// Returns false if the word is none that goes to the server as it is.
static bool send_order(PlainRoom *plain, const char *word, char *text) {
    Parlor__Chat chat = PARLOR__CHAT__INIT;
    Parlor__Ignore ignore = PARLOR__IGNORE__INIT;
    Parlor__HostAction action = PARLOR__HOST_ACTION__INIT;
    chat.text = ignore.name = action.text = text;
    ignore.undo = g_str_equal(word, "unignore");
    action.kind = host_words_kind(word);
    const ProtobufCMessage *order = g_str_equal(word, "say")                     ? &chat.base
                                    : g_str_equal(word, "ignore") || ignore.undo ? &ignore.base
                                    : action.kind                                ? &action.base
                                                                                 : NULL;
    if (order)
        link_request(plain->link, order);
    return order;
}

static void on_line(void *context, const char *typed) {
    PlainRoom *plain = context;
    g_autofree char *line = text_plain(typed ? typed : "quit", 2 * (size_t)MAX_CHAT_CHARACTERS);
    size_t length = strcspn(line, " ");
    g_autofree char *word = g_ascii_strdown(line, (gssize)length);
    char *text = g_strchug(line + length);
    if (g_str_equal(word, "quit"))
        plain_command_end(plain->command, NULL);
    else if (g_str_equal(word, "who"))
        show_people(plain->room);
    else if (g_str_equal(word, "join"))
        go_to_table(plain, table_request_to_join(text));
    else if (g_str_equal(word, "watch") && *text)
        go_to_table(plain, table_request_to_watch(text));
    else if (g_str_equal(word, "challenge"))
        challenge(plain, text);
    else if (g_str_equal(word, "accept") || g_str_equal(word, "decline"))
        answer_challenge(plain, g_str_equal(word, "accept"));
    else if (!send_order(plain, word, text))
        show_help(plain->room);
    follow_room(plain);
}

static void on_message(void *context, const ServerMessage *message) {
    PlainRoom *plain = context;
    bool is_awaited = message->request == plain->awaited;
    if (MESSAGE_IS(message, ROOM)) {
        if (message->request && !is_awaited)
            say("Done.");
        take_room(plain, message->room);
    } else if (MESSAGE_IS(message, SAID)) {
        say("<%s> %s", message->said->name, message->said->text);
    } else if (MESSAGE_IS(message, LOBBY_CHANGED)) {
        follow_tournaments(plain);
    } else if (MESSAGE_IS(message, TOURNAMENTS)) {
        announce_tournaments(plain, message->tournaments);
    } else if (!plain->room) {
        GError *error = NULL;
        message_unexpected(message, &error);
        plain_command_end(plain->command, error);
        return;
    } else if (MESSAGE_IS(message, ERROR)) {
        say("%s", message->error->text);
    }
    if (is_awaited)
        input_want(plain->input, false);
}

static void on_connection(void *context, bool up) {
    PlainRoom *plain = context;
    input_cancel(plain->input);
    if (!up)
        return;
    follow_room(plain);
    follow_tournaments(plain);
}

bool plain_room(TableRequest **request, GError **error) {
    static const PlainCommandHandlers handlers = {.message = on_message,
                                                  .connection = on_connection};
    g_autoptr(PlainCommand) command =
        plain_command_open(destination_from_options(error), COMMAND_PLAYER, error);
    if (!command)
        return false;
    PlainRoom plain = {.command = command, .link = plain_command_link(command)};
    plain.input = input_new(plain_command_loop(command), on_line, &plain);
    plain.announced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    on_connection(&plain, true);
    bool is_well = plain_command_run(command, &handlers, &plain, error);
    input_free(plain.input);
    g_hash_table_unref(plain.announced);
    message_free(plain.room);
    *request = plain.request;
    return is_well;
}
