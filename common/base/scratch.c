#include "common/base/scratch.h"

#include <stdalign.h>
#include <stddef.h>
#include <string.h>

enum {
    BLOCK_BYTES = 64 * 1024
};

struct Scratch {
    char *first;   // kept across resets, so that the usual use never calls malloc
    GSList *extra; // blocks taken since the last reset
    char *next;
    size_t room;
    size_t budget;
};

Scratch *scratch_new(void) {
    Scratch *scratch = g_new0(Scratch, 1);
    scratch->first = g_malloc(BLOCK_BYTES);
    scratch_reset(scratch);
    return scratch;
}

void scratch_free(Scratch *scratch) {
    if (!scratch)
        return;
    scratch_reset(scratch);
    g_free(scratch->first);
    g_free(scratch);
}

void scratch_reset(Scratch *scratch) {
    if (scratch->extra)
        g_slist_free_full(g_steal_pointer(&scratch->extra), g_free);
    scratch->next = scratch->first;
    scratch->room = BLOCK_BYTES;
}

void *scratch_take(Scratch *scratch, size_t bytes) {
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (bytes > scratch->room) {
        scratch->room = MAX(bytes, BLOCK_BYTES);
        scratch->next = g_malloc(scratch->room);
        scratch->extra = g_slist_prepend(scratch->extra, scratch->next);
    }
    void *taken = scratch->next;
    scratch->next += bytes;
    scratch->room -= bytes;
    return taken;
}

char *scratch_copy_text(Scratch *scratch, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(scratch_take(scratch, size), text, size);
}

static void *take_within_budget(void *context, size_t bytes) {
    Scratch *scratch = context;
    if (bytes > scratch->budget)
        return NULL;
    scratch->budget -= bytes;
    return scratch_take(scratch, bytes);
}

static void keep_until_reset(void *context G_GNUC_UNUSED, void *pointer G_GNUC_UNUSED) {
}

ProtobufCMessage *scratch_unpack(Scratch *scratch, const ProtobufCMessageDescriptor *type,
                                 const uint8_t *bytes, size_t size, size_t budget) {
    ProtobufCAllocator allocator = {take_within_budget, keep_until_reset, scratch};
    scratch->budget = budget;
    return protobuf_c_message_unpack(type, &allocator, size, bytes);
}
