#include "common/rules/registry.h"

#include "common/base/error.h"
#include "common/base/text.h"
#include "game_list.h"

#define DECLARE_GAME(name) extern const Game name##_game;
EACH_GAME(DECLARE_GAME)

#define LIST_GAME(name) &name##_game,
const Game *const registry_games[] = {EACH_GAME(LIST_GAME) NULL};

const Game *registry_find(const char *name, GError **error) {
    for (const Game *const *game = registry_games; *game; game++)
        if (g_ascii_strcasecmp(name, (*game)->name) == 0)
            return *game;
    g_autoptr(GString) names = g_string_new("");
    for (const Game *const *game = registry_games; *game; game++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*game)->name);
    g_autofree char *shown = text_plain(name, MAX_NAME_CHARACTERS);
    error_usage(error, "There is no game called '%s'. The games are %s.", shown, names->str);
    return NULL;
}

const Game *registry_next(const Game *game, int steps) {
    int count = (int)g_strv_length((char **)registry_games), index = 0;
    while (registry_games[index] != game)
        index++;
    return registry_games[(index + count + steps) % count];
}

static const ProtobufCFieldDescriptor *view_field(const ProtobufCMessageDescriptor *type) {
    const ProtobufCFieldDescriptor *field = parlor__view__descriptor.fields;
    for (unsigned i = 0; i < parlor__view__descriptor.n_fields; i++)
        if (field[i].descriptor == type)
            return &field[i];
    g_error("%s is missing from proto/view.proto", type->name);
}

const ProtobufCMessage *registry_unwrap_view(const Game *game, const Parlor__View *view) {
    const ProtobufCFieldDescriptor *field = view_field(game->view_type);
    if (!view || view->game_case != field->id)
        return NULL;
    return G_STRUCT_MEMBER(const ProtobufCMessage *, view, field->offset);
}

Parlor__View registry_wrap_view(const ProtobufCMessage *view) {
    const ProtobufCFieldDescriptor *field = view_field(view->descriptor);
    Parlor__View wrapped = PARLOR__VIEW__INIT;
    wrapped.game_case = field->id;
    G_STRUCT_MEMBER(const ProtobufCMessage *, &wrapped, field->offset) = view;
    return wrapped;
}
