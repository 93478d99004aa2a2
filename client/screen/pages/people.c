#include "client/screen/pages/people.h"

#include "client/core/wording.h"
#include "client/screen/app/dialogs.h"
#include "client/screen/app/room_state.h"
#include "client/screen/canvas/widgets.h"
#include "client/screen/pages/calls.h"
#include "client/screen/pages/setup.h"
#include "client/screen/table/chat.h"
#include "common/rules/registry.h"

enum {
    PEOPLE_COLUMNS = 34
};

typedef struct {
    Page page;
    Picker picker;
    char *chosen; // the name at the cursor, which it follows as people come and go
    Chat chat;
} People;

static int count_people(const App *app) {
    return app->room ? (int)app->room->n_people : 0;
}

// Somebody other than the user, or NULL.
static const Parlor__Person *chosen_person(const People *people) {
    const App *app = people->page.app;
    for (int index = 0; index < count_people(app) && app->link; index++)
        if (g_strcmp0(app->room->people[index]->name, people->chosen) == 0 &&
            !g_str_equal(people->chosen, link_name(app->link)))
            return app->room->people[index];
    return NULL;
}

static void draw_list(People *people, Area whole) {
    const Parlor__Room *room = people->page.app->room;
    g_autofree char *bots =
        g_strdup_printf(", and %u bot%s", room->bots, wording_plural(room->bots));
    g_autofree char *title = g_strdup_printf("%zu here%s%s", room->n_people, room->bots ? bots : "",
                                             room->locked ? "; locked" : "");
    Area area = draw_box(whole, INK_CYAN, title);
    int end = picker_lay_out(&people->picker, (int)room->n_people, area);
    for (int index = people->picker.top; index < end; index++) {
        g_autofree char *marks = wording_person_marks(room, room->people[index]);
        draw(area, 1, index - people->picker.top, picker_row_style(&people->picker, index, area),
             "%s%s", room->people[index]->name, marks);
    }
}

static void draw_people(Page *page, Area area) {
    People *people = (People *)page;
    const Parlor__Room *room = page->app->room;
    const Parlor__Person *person = chosen_person(people);
    app_title(page->app, "People and chat");
    if (room) {
        draw_list(people, area_part(area, 0, 0, PEOPLE_COLUMNS, area.height - 1));
        chat_draw(
            &people->chat,
            draw_box(area_part(area, PEOPLE_COLUMNS, 0, area.width, area.height - 1), DIM, "Chat"));
        bar_add('t', "t", "chat");
    } else {
        draw_centred(area, area.height / 2, DIM, "The server has not said who is here.");
    }
    if (person) {
        bar_add(PRESS_ENTER, "Enter", "challenge");
        bar_add('i', "i", wording_is_ignored(room, person->name) ? "hear" : "ignore");
    }
    if (room && room->hosting && person) {
        bar_add('m', "m", person->muted ? "unmute" : "mute");
        bar_add('x', "x", "remove");
    }
    if (room && room->hosting) {
        bar_add('n', "n", "name");
        bar_add('l', "l", room->locked ? "unlock" : "lock");
    }
    bar_add(PRESS_ESCAPE, "Esc", "back");
}

static void challenge(Page *page, int index, const char *label G_GNUC_UNUSED) {
    setup_open_challenge(page->app, registry_games[index], ((People *)page)->chosen);
}

static void choose_game(People *people) {
    g_autofree char *title = g_strdup_printf("Challenge %s to", people->chosen);
    Choice *choice = dialog_choice(&people->page, title, challenge);
    for (const Game *const *game = registry_games; *game; game++)
        choice_add(choice, (*game)->title, "");
}

static void remove_chosen(Page *page) {
    room_state_act(page->app, HOST_ACTION(REMOVE), ((People *)page)->chosen);
}

static void ask_to_remove(People *people) {
    g_autofree char *question = g_strdup_printf("Remove %s from the room?", people->chosen);
    dialog_confirm(&people->page, question, remove_chosen);
}

static bool rename_room(Page *page, const char *name, GError **error G_GNUC_UNUSED) {
    room_state_act(page->app, HOST_ACTION(RENAME), name);
    return true;
}

static bool host_key(People *people, const Parlor__Person *person, Key key) {
    App *app = people->page.app;
    if (key == 'm' && person)
        room_state_act(app, person->muted ? HOST_ACTION(UNMUTE) : HOST_ACTION(MUTE), person->name);
    else if (key == 'x' && person)
        ask_to_remove(people);
    else if (key == 'l')
        room_state_act(app, app->room->locked ? HOST_ACTION(UNLOCK) : HOST_ACTION(LOCK), "");
    else if (key == 'n')
        dialog_prompt(&people->page, &(Prompt){.title = "Name",
                                               .question = "The room's name:",
                                               .max_characters = MAX_NAME_CHARACTERS,
                                               .answered = rename_room});
    else
        return false;
    return true;
}

static bool people_key(Page *page, Key key) {
    People *people = (People *)page;
    App *app = page->app;
    if (!count_people(app))
        return false;
    if (chat_key(&people->chat, key))
        return true;
    PickerResult result = picker_key(&people->picker, count_people(app), key);
    if (result != PICKER_IGNORED && people->picker.chosen < count_people(app)) {
        g_free(people->chosen);
        people->chosen = g_strdup(app->room->people[people->picker.chosen]->name);
    }
    const Parlor__Person *person = chosen_person(people);
    if (key == 't')
        chat_open_line(app, "");
    else if (result == PICKER_PICKED && person)
        choose_game(people);
    else if (key == 'i' && person)
        room_state_ignore(app, person->name, wording_is_ignored(app->room, person->name));
    else
        return result != PICKER_IGNORED || (app->room->hosting && host_key(people, person, key));
    return true;
}

// While a dialog asks about somebody who has just gone, nobody else must take that place.
static void follow_chosen(People *people, const Parlor__Room *room) {
    for (size_t index = 0; index < room->n_people; index++)
        if (g_strcmp0(room->people[index]->name, people->chosen) == 0) {
            people->picker.chosen = (int)index;
            return;
        }
    if (!room->n_people || !page_is_on_top(&people->page))
        return;
    people->picker.chosen = MIN(people->picker.chosen, (int)room->n_people - 1);
    g_free(people->chosen);
    people->chosen = g_strdup(room->people[people->picker.chosen]->name);
}

static void on_message(Page *page, const ServerMessage *message) {
    People *people = (People *)page;
    if (MESSAGE_IS(message, SAID) && !*message->said->match)
        chat_add(&people->chat, PLAIN, "%s: %s", message->said->name, message->said->text);
    if (MESSAGE_IS(message, ERROR) && !*message->error->match && page_is_on_top(page))
        app_notice(page->app, "%s", message->error->text);
    if (!MESSAGE_IS(message, ROOM))
        return;
    const Parlor__Room *room = message->room;
    if (message->request)
        chat_clear(&people->chat);
    for (size_t index = 0; index < room->n_chat; index++)
        chat_add(&people->chat, PLAIN, "%s: %s", room->chat[index]->name, room->chat[index]->text);
    follow_chosen(people, room);
    calls_offer_challenge(page);
}

static void free_people(Page *page) {
    g_free(((People *)page)->chosen);
    chat_clear(&((People *)page)->chat);
}

void people_open(App *app) {
    static const PageKind kind = {
        .draw = draw_people, .key = people_key, .message = on_message, .free = free_people};
    APP_OPEN(app, People, &kind);
    room_state_follow(app); // its answer has the chat so far
}
