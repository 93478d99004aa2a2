#include "bot/arena/diagnosis/error_marks.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/limits.h"
#include "common/base/text.h"

enum {
    MAX_READ_LINE_BYTES = 1000
};

typedef struct {
    const char *file; // NULL for none
    int line;
} Place;

// Python and Node give the place and later the error; Java gives the error and then places.
typedef struct {
    json_t *marks;
    const char *const *files;
    GRegex *label, *place, *error;
    Place waiting_place;
    char *waiting_error;
    int turn; // 0 if unknown
} Reader;

static bool ends_in_path(const char *whole, const char *end) {
    size_t start = strlen(whole) - strlen(end);
    return g_str_has_suffix(whole, end) && (start == 0 || whole[start - 1] == '/');
}

// A message may give a longer path than ours, or the name alone.
static const char *find_file(const char *const *files, const char *path) {
    const char *found = NULL;
    for (const char *const *file = files; !g_str_has_prefix(path, "/usr/") && *file; file++)
        if (ends_in_path(path, *file) && (!found || strlen(*file) > strlen(found)))
            found = *file;
    for (const char *const *file = files; !found && *file; file++)
        if (ends_in_path(*file, path))
            found = *file;
    return found;
}

static Place find_place(const Reader *reader, const char *line) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(reader->place, line, 0, &match))
        return (Place){0};
    g_autofree char *path = g_match_info_fetch(match, 1), *number = g_match_info_fetch(match, 2);
    return (Place){find_file(reader->files, path), (int)strtol(number, NULL, 10)};
}

static void mark(Reader *reader, Place place, const char *text) {
    reader->waiting_place.file = NULL;
    for (size_t index = 0; index < json_array_size(reader->marks); index++) {
        const json_t *other = json_array_get(reader->marks, index);
        if (json_integer_value(json_object_get(other, "line")) == place.line &&
            g_str_equal(json_string_value(json_object_get(other, "file")), place.file))
            return;
    }
    g_autofree char *plain = text_plain(text, MAX_DETAIL_CHARACTERS);
    json_array_append_new(reader->marks,
                          json_pack("{ss si ss so}", "file", place.file, "line", place.line, "text",
                                    g_strstrip(plain), "turn",
                                    reader->turn ? json_integer(reader->turn) : json_null()));
}

static void read_line(Reader *reader, const char *line) {
    Place place = find_place(reader, line);
    bool is_error = g_regex_match(reader->error, line, 0, NULL);
    bool is_frame = g_str_has_prefix(line + strspn(line, " \t"), "at ");
    if (is_frame && !place.file)
        return;
    g_autofree char *earlier_error = g_steal_pointer(&reader->waiting_error);
    if (is_frame && earlier_error)
        mark(reader, place, earlier_error);
    else if (place.file && is_error)
        mark(reader, place, line);
    else if (place.file && !is_frame && !strstr(line, ": "))
        reader->waiting_place = place;
    else if (is_error && reader->waiting_place.file)
        mark(reader, reader->waiting_place, line);
    else if (is_error)
        reader->waiting_error = g_strdup(line);
}

void error_marks_add(json_t *marks, const char *log, const char *const *files) {
    g_autoptr(GRegex) label = g_regex_new("^\\[(?:turn (\\d{1,9})|out)\\] ?(.*)", 0, 0, NULL);
    g_autoptr(GRegex) place = g_regex_new("(?|File \"([^\"]+)\", line (\\d{1,9})"
                                          "| in ((?:(?! in ).)+\\.py), line (\\d{1,9})"
                                          "|(?:^|[ (])([^ (:]+\\.\\w+):(\\d{1,9}))",
                                          0, 0, NULL);
    // Python indents the source lines that it quotes, and those may hold any word.
    g_autoptr(GRegex) error =
        g_regex_new("^(?! )(.*(Error|Exception|\\berror\\b)|[A-Z]\\w+: )", 0, 0, NULL);
    Reader reader = {
        .marks = marks, .files = files, .label = label, .place = place, .error = error};
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    for (char **line = lines; *line && json_array_size(marks) < MAX_ERROR_MARKS; line++) {
        g_autofree char *cut =
            g_utf8_make_valid(*line, (gssize)strnlen(*line, MAX_READ_LINE_BYTES));
        g_autoptr(GMatchInfo) match = NULL;
        bool has_label = g_regex_match(label, cut, 0, &match);
        g_autofree char *turn = has_label ? g_match_info_fetch(match, 1) : NULL;
        g_autofree char *text = has_label ? g_match_info_fetch(match, 2) : NULL;
        reader.turn = turn ? (int)strtol(turn, NULL, 10) : 0;
        read_line(&reader, text ? text : cut);
    }
    g_free(reader.waiting_error);
}
