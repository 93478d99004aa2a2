#include "common/net/view_memory.h"

#include <string.h>

#include "common/base/message.h"

enum {
    FEWEST_KEPT_ITEMS = 4 // fewer cost less to send again
};

typedef struct {
    const ProtobufCFieldDescriptor *field;
    GArray *items;    // whole structs
    GArray *pointers; // to them, as a message lists its items
    Parlor__KeptItems kept;
    bool is_known, is_unchanged;
} RememberedList;

struct ViewMemory {
    ProtobufCMessage *view; // the last result
    Parlor__KeptItems **kept;
    size_t list_count;
    RememberedList lists[];
};

// A list as a message holds it.
typedef struct {
    size_t count;
    ProtobufCMessage **items;
} List;

ViewMemory *view_memory_new(const ProtobufCMessageDescriptor *view_type) {
    ViewMemory *memory = g_malloc0(sizeof *memory + view_type->n_fields * sizeof(RememberedList));
    memory->view = g_malloc(view_type->sizeof_message);
    memory->kept = g_new(Parlor__KeptItems *, view_type->n_fields);
    for (unsigned i = 0; i < view_type->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &view_type->fields[i];
        if (!message_is_list_of_numbers(field))
            continue;
        const ProtobufCMessageDescriptor *type = field->descriptor;
        RememberedList *list = &memory->lists[memory->list_count++];
        *list = (RememberedList){.field = field,
                                 .items = g_array_new(FALSE, FALSE, (guint)type->sizeof_message),
                                 .pointers = g_array_new(FALSE, FALSE, sizeof(void *)),
                                 .kept = PARLOR__KEPT_ITEMS__INIT};
        list->kept.field = field->id;
    }
    return memory;
}

void view_memory_free(ViewMemory *memory) {
    if (!memory)
        return;
    for (size_t i = 0; i < memory->list_count; i++) {
        g_array_unref(memory->lists[i].items);
        g_array_unref(memory->lists[i].pointers);
    }
    g_free(memory->view);
    g_free(memory->kept);
    g_free(memory);
}

static List get_list(const ProtobufCMessage *view, const ProtobufCFieldDescriptor *field) {
    return (List){G_STRUCT_MEMBER(size_t, view, field->quantifier_offset),
                  G_STRUCT_MEMBER(ProtobufCMessage **, view, field->offset)};
}

static void set_list(ProtobufCMessage *view, const ProtobufCFieldDescriptor *field, List list) {
    G_STRUCT_MEMBER(size_t, view, field->quantifier_offset) = list.count;
    G_STRUCT_MEMBER(ProtobufCMessage **, view, field->offset) = list.items;
}

static List remembered(const RememberedList *list) {
    return (List){list->pointers->len, (ProtobufCMessage **)list->pointers->data};
}

static void replace_middle(RememberedList *list, size_t head, size_t tail, List middle) {
    const ProtobufCMessageDescriptor *type = list->field->descriptor;
    size_t size = type->sizeof_message, before = list->items->len;
    size_t after = head + middle.count + tail;
    const char *old_place = list->items->data;
    g_array_set_size(list->items, (guint)MAX(before, after));
    char *items = list->items->data;
    if (tail > 0 && before != after)
        memmove(items + (after - tail) * size, items + (before - tail) * size, tail * size);
    for (size_t i = 0; i < middle.count; i++) {
        ProtobufCMessage *item = memcpy(items + (head + i) * size, middle.items[i], size);
        *item = (ProtobufCMessage)PROTOBUF_C_MESSAGE_INIT(type); // with no unknown fields
    }
    g_array_set_size(list->items, (guint)after);
    g_array_set_size(list->pointers, (guint)after);
    for (size_t i = items == old_place ? before : 0; i < after; i++)
        g_array_index(list->pointers, void *, i) = items + i * size;
}

static inline bool are_alike(const ProtobufCMessage *one, const ProtobufCMessage *other,
                             unsigned numbers) {
    const int32_t *ones = (const int32_t *)(one + 1), *others = (const int32_t *)(other + 1);
    if (numbers == 2) // a cell, as in all long lists
        return memcmp(ones, others, 2 * sizeof *ones) == 0;
    for (unsigned i = 0; i < numbers; i++)
        if (ones[i] != others[i])
            return false;
    return true;
}

// Sets the list's `kept`, and returns what must be sent.
static List shorten_list(RememberedList *list, List now) {
    unsigned numbers = ((const ProtobufCMessageDescriptor *)list->field->descriptor)->n_fields;
    List last = remembered(list);
    size_t most = MIN(last.count, now.count), head = 0, tail = 0;
    while (head < most && are_alike(last.items[head], now.items[head], numbers))
        head++;
    while (head + tail < most &&
           are_alike(last.items[last.count - 1 - tail], now.items[now.count - 1 - tail], numbers))
        tail++;
    list->is_unchanged = list->is_known && head == last.count && head == now.count;
    list->is_known = true;
    if (head + tail < FEWEST_KEPT_ITEMS)
        head = tail = 0;
    List middle = {now.count - head - tail, head > 0 ? now.items + head : now.items};
    if (!list->is_unchanged)
        replace_middle(list, head, tail, middle);
    list->kept.head = (uint32_t)head;
    list->kept.tail = (uint32_t)tail;
    return middle;
}

ShortView view_memory_shorten(ViewMemory *memory, const ProtobufCMessage *whole) {
    memcpy(memory->view, whole, whole->descriptor->sizeof_message);
    ShortView result = {.view = memory->view, .kept = memory->kept};
    for (RememberedList *list = memory->lists; list < memory->lists + memory->list_count; list++) {
        set_list(memory->view, list->field, shorten_list(list, get_list(whole, list->field)));
        if (list->kept.head > 0 || list->kept.tail > 0)
            memory->kept[result.kept_count++] = &list->kept;
    }
    return result;
}

bool view_memory_is_unchanged(const ViewMemory *memory, const ProtobufCFieldDescriptor *field) {
    for (size_t i = 0; i < memory->list_count; i++)
        if (memory->lists[i].field == field)
            return memory->lists[i].is_unchanged;
    return false;
}

const ProtobufCMessage *view_memory_restore(ViewMemory *memory, ShortView sent) {
    memcpy(memory->view, sent.view, sent.view->descriptor->sizeof_message);
    for (RememberedList *list = memory->lists; list < memory->lists + memory->list_count; list++) {
        Parlor__KeptItems kept = PARLOR__KEPT_ITEMS__INIT;
        for (size_t i = 0; i < sent.kept_count; i++)
            if (sent.kept[i]->field == list->field->id)
                kept = *sent.kept[i];
        if ((uint64_t)kept.head + kept.tail > list->items->len)
            return NULL;
        List middle = get_list(sent.view, list->field);
        if (middle.count > 0 || kept.head + kept.tail < list->items->len)
            replace_middle(list, kept.head, kept.tail, middle);
        set_list(memory->view, list->field, remembered(list));
    }
    return memory->view;
}
