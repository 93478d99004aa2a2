#include "server/auth/guest_list.h"

#include <string.h>

#include "common/base/text.h"
#include "server/core/server_limits.h"

typedef struct {
    Identity identity;
    unsigned marks;
    GPtrArray *ignored, *ignored_keys;
} Guest;

struct GuestList {
    GHashTable *guests; // by identity
    bool locked;
};

static guint hash_identity(const void *identity) {
    guint hash;
    memcpy(&hash, identity, sizeof hash);
    return hash;
}

static gboolean is_same_identity(const void *one, const void *other) {
    return identity_equal(one, other);
}

static void guest_free(void *pointer) {
    Guest *guest = pointer;
    g_ptr_array_unref(guest->ignored);
    g_ptr_array_unref(guest->ignored_keys);
    g_free(guest);
}

GuestList *guest_list_new(void) {
    GuestList *list = g_new0(GuestList, 1);
    list->guests = g_hash_table_new_full(hash_identity, is_same_identity, NULL, guest_free);
    return list;
}

void guest_list_free(GuestList *list) {
    g_hash_table_unref(list->guests);
    g_free(list);
}

// Registering changes a player's identity, and must not wipe the slate.
static Guest *find_guest(const GuestList *list, const Player *player) {
    Guest *guest = g_hash_table_lookup(list->guests, &player->identity);
    return guest || !player->registered
               ? guest
               : g_hash_table_lookup(list->guests, &player->guest_identity);
}

static Guest *find_or_add_guest(GuestList *list, const Player *player) {
    Guest *guest = find_guest(list, player);
    if (guest)
        return guest;
    guest = g_new(Guest, 1);
    *guest = (Guest){.identity = player->identity,
                     .ignored = g_ptr_array_new_with_free_func(g_free),
                     .ignored_keys = g_ptr_array_new_with_free_func(g_free)};
    g_hash_table_insert(list->guests, &guest->identity, guest);
    return guest;
}

bool guest_list_has_mark(const GuestList *list, const Player *player, GuestMark mark) {
    const Guest *guest = find_guest(list, player);
    return guest && guest->marks & mark;
}

void guest_list_set_mark(GuestList *list, const Player *player, GuestMark mark, bool on) {
    Guest *guest = find_or_add_guest(list, player);
    guest->marks = on ? guest->marks | mark : guest->marks & ~(unsigned)mark;
}

bool guest_list_is_locked(const GuestList *list) {
    return list->locked;
}

void guest_list_set_locked(GuestList *list, bool locked) {
    list->locked = locked;
    GHashTableIter each;
    g_hash_table_iter_init(&each, list->guests);
    for (Guest *guest; !locked && g_hash_table_iter_next(&each, NULL, (void **)&guest);)
        guest->marks &= ~(unsigned)GUEST_INSIDE;
}

// Bots come in, as those inside start them to fill their tables.
const char *guest_list_objection(const GuestList *list, const Player *player, bool bot) {
    if (guest_list_has_mark(list, player, GUEST_REMOVED))
        return "The host has removed you from the room.";
    if (list->locked && !bot && !guest_list_has_mark(list, player, GUEST_INSIDE | GUEST_HOST))
        return "The host has locked the room. Ask them to let you in.";
    return NULL;
}

const GPtrArray *guest_list_ignored(const GuestList *list, const Player *player) {
    const Guest *guest = find_guest(list, player);
    return guest ? guest->ignored : NULL;
}

static bool find_ignored(const Guest *guest, const char *name, guint *index) {
    g_autofree char *key = guest && guest->ignored->len ? text_name_key(name) : NULL;
    return key && g_ptr_array_find_with_equal_func(guest->ignored_keys, key, g_str_equal, index);
}

bool guest_list_ignores(const GuestList *list, const Player *player, const char *name) {
    return find_ignored(find_guest(list, player), name, NULL);
}

bool guest_list_set_ignored(GuestList *list, const Player *player, const char *name, bool on) {
    Guest *guest = find_guest(list, player);
    guint index = 0;
    if (find_ignored(guest, name, &index) == on)
        return true;
    if (!on) {
        g_ptr_array_remove_index(guest->ignored, index);
        g_ptr_array_remove_index(guest->ignored_keys, index);
        return true;
    }
    if (guest ? guest->ignored->len >= MAX_IGNORED
              : g_hash_table_size(list->guests) >= MAX_GUEST_NOTES)
        return false;
    guest = find_or_add_guest(list, player);
    g_ptr_array_add(guest->ignored, g_strdup(name));
    g_ptr_array_add(guest->ignored_keys, text_name_key(name));
    return true;
}
