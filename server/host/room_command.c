#include "server/host/room_command.h"

#include <stdio.h>

#include "common/base/error.h"
#include "common/session/host_words.h"
#include "server/host/host_call.h"

static void print_room(const Parlor__Room *room) {
    printf("%s%s. People: %zu. Bots: %u.\n", room->name, room->locked ? " (locked)" : "",
           room->n_people, room->bots);
    for (size_t i = 0; i < room->n_people; i++) {
        const Parlor__Person *person = room->people[i];
        printf("%s%s%s%s\n", person->name, person->host ? " (host)" : "",
               person->muted ? " (muted)" : "", person->playing ? " (playing)" : "");
    }
}

bool room_command_run(const char *store_path, char **words, GError **error) {
    Parlor__HostAction action = PARLOR__HOST_ACTION__INIT;
    Parlor__HostRequest request = PARLOR__HOST_REQUEST__INIT;
    request.kind = PARLOR__HOST_REQUEST__KIND__RUN_ROOM;
    g_autofree char *text = *words ? g_strjoinv(" ", words + 1) : NULL;
    if (*words) {
        action.kind = host_words_kind(words[0]);
        action.text = text;
        request.action = &action;
        if (!action.kind)
            return error_usage(error, "The room's actions are: " HOST_WORDS ".");
    }
    HostReply reply;
    if (!host_call(store_path, &request, &reply, error))
        return false;
    if (reply.room)
        print_room(reply.room);
    else
        printf("Done.\n");
    parlor__room__free_unpacked(reply.room, NULL);
    return true;
}
