#include "client/screen/canvas/widgets.h"

#include "common/base/text.h"

static int picker_target(const Picker *picker, int count, Key key) {
    int page = MAX(picker->visible - 1, 1);
    switch (key) {
    case PRESS_UP:
        return (picker->chosen + count - 1) % count;
    case PRESS_DOWN:
        return (picker->chosen + 1) % count;
    case PRESS_PAGE_UP:
        return MAX(picker->chosen - page, 0);
    case PRESS_PAGE_DOWN:
        return MIN(picker->chosen + page, count - 1);
    case PRESS_HOME:
        return 0;
    case PRESS_END:
        return count - 1;
    case PRESS_ENTER:
        return MIN(picker->chosen, count - 1);
    default:
        return key - PRESS_ITEM;
    }
}

PickerResult picker_key(Picker *picker, int count, Key key) {
    int target = count ? picker_target(picker, count, key) : -1;
    if (target < 0 || target >= count)
        return PICKER_IGNORED;
    picker->chosen = target;
    return key == PRESS_ENTER || key >= PRESS_ITEM ? PICKER_PICKED : PICKER_MOVED;
}

int picker_lay_out(Picker *picker, int count, Area area) {
    picker->visible = area.height;
    picker->chosen = MAX(MIN(picker->chosen, count - 1), 0);
    picker->top = CLAMP(picker->top, picker->chosen - area.height + 1, picker->chosen);
    picker->top = MAX(MIN(picker->top, count - area.height), 0);
    int end = MIN(picker->top + area.height, count);
    for (int index = picker->top; index < end; index++)
        canvas_click_area(area_part(area, 0, index - picker->top, area.width, 1),
                          PRESS_ITEM + index);
    Area edge = {area.x + area.width, area.y, 1, area.height};
    if (picker->top > 0)
        draw(edge, 0, 0, ACCENT, "%s", GLYPH("▲", "^"));
    if (end < count)
        draw(edge, 0, area.height - 1, ACCENT, "%s", GLYPH("▼", "v"));
    return end;
}

Style picker_row_style(const Picker *picker, int index, Area area) {
    if (index != picker->chosen)
        return PLAIN;
    draw_fill(area_part(area, 0, index - picker->top, area.width, 1), CHOSEN, " ");
    return CHOSEN;
}

const char *field_text(const Field *field) {
    return field->text ? field->text->str : "";
}

static int field_length(const Field *field) {
    return (int)g_utf8_strlen(field_text(field), -1);
}

void field_set(Field *field, const char *text) {
    g_autofree char *plain = text_plain(text, G_MAXSIZE);
    field_clear(field);
    field->text = g_string_new(plain);
    field->cursor = field_length(field);
}

void field_clear(Field *field) {
    if (field->text)
        g_string_free(field->text, true);
    *field = (Field){0};
}

static gssize offset_of(const Field *field, int characters) {
    return g_utf8_offset_to_pointer(field_text(field), characters) - field_text(field);
}

static void erase_at_cursor(Field *field) {
    gssize start = offset_of(field, field->cursor);
    g_string_erase(field->text, start, offset_of(field, field->cursor + 1) - start);
}

static void insert_at_cursor(Field *field, gunichar character) {
    char bytes[8] = "";
    g_unichar_to_utf8(character, bytes);
    if (!text_is_plain(bytes))
        return;
    if (!field->text)
        field->text = g_string_new("");
    g_string_insert(field->text, offset_of(field, field->cursor++), bytes);
}

void field_key(Field *field, Key key, int max_characters) {
    int length = field_length(field);
    if (key == PRESS_LEFT || key == PRESS_RIGHT) {
        field->cursor = CLAMP(field->cursor + (key == PRESS_LEFT ? -1 : 1), 0, length);
    } else if (key == PRESS_HOME || key == PRESS_END) {
        field->cursor = key == PRESS_HOME ? 0 : length;
    } else if (key == PRESS_CLEAR_LINE) {
        field_clear(field);
    } else if (key == PRESS_BACKSPACE && field->cursor > 0) {
        field->cursor--;
        erase_at_cursor(field);
    } else if (key == PRESS_DELETE && field->cursor < length) {
        erase_at_cursor(field);
    } else if (key < PRESS_UP && length < max_characters) {
        insert_at_cursor(field, (gunichar)key);
    }
}

void field_draw(const Field *field, Area area, bool secret) {
    g_autofree char *stars = g_strnfill((gsize)field_length(field), '*');
    const char *start = secret ? stars : field_text(field);
    const char *cursor = g_utf8_offset_to_pointer(start, field->cursor);
    // As much of what lies before the cursor as leaves it in sight.
    const char *first = cursor;
    int x = 0;
    while (first > start) {
        const char *earlier = g_utf8_prev_char(first);
        g_autofree char *before = g_strndup(earlier, (gsize)(cursor - earlier));
        if (canvas_width(before) >= area.width - 1)
            break;
        first = earlier;
        x = canvas_width(before);
    }
    draw_fill(area, UNDERLINED, " ");
    draw(area, 0, 0, UNDERLINED, "%s", first);
    canvas_place_cursor(area, x, 0);
}
