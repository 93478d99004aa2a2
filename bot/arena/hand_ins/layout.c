#include "bot/arena/hand_ins/layout.h"

#include <string.h>

#define CANVAS(number)                                                                             \
    "(?<name>[^/]+?)_(?<late>LATE_)?(?<id>" number ")_(?<upload>" number ")_(?<file>.+)"

// The first that fits counts. The groups are the fields of LayoutPath; without an id, it is the
// name.
static const struct {
    const char *pattern;
    bool fits_by_chance;
} layouts[] = {
    // Devilry
    {"(?<name>[^/]+)/deadline-(?<deadline>[^/]+)/(?<late>after_deadline_not_part_of_delivery/)?"
     "(?:old_duplicates/.*|(?<file>.*))",
     false},
    // Moodle, with a folder for each student or without
    {"(?<name>[^/]+?)_(?<id>\\d+)_assign(?:submission_file(?:_?/"
     "|_)(?<file>.*)|submission_.*|feedback_.*)",
     false},
    // Canvas. Long numbers come first, as a group's name may end in a short one.
    {CANVAS("\\d{3,}"), false},
    {CANVAS("\\d+"), true},
    // An answer that was typed into Canvas, or is a link.
    {"(?<name>[^/]+?)_(?<late>LATE_)?(?<id>\\d+)_(?<file>(?:text|link)\\.html)$", true},
};

static GRegex *const *compiled_layouts(void) {
    static GRegex *patterns[G_N_ELEMENTS(layouts)];
    static gsize is_compiled;
    if (g_once_init_enter(&is_compiled)) {
        for (size_t index = 0; index < G_N_ELEMENTS(layouts); index++)
            patterns[index] =
                g_regex_new(layouts[index].pattern,
                            G_REGEX_ANCHORED | G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
        g_once_init_leave(&is_compiled, 1);
    }
    return patterns;
}

static char *group(const GMatchInfo *match, const char *name) {
    char *text = g_match_info_fetch_named(match, name);
    return text ? text : g_strdup("");
}

static int64_t number(const GMatchInfo *match, const char *name) {
    g_autofree char *digits = group(match, name);
    return g_ascii_strtoll(digits, NULL, 10);
}

LayoutPath *layout_read_path(const char *path, bool is_in_export) {
    for (size_t index = 0; index < G_N_ELEMENTS(layouts); index++) {
        g_autoptr(GMatchInfo) match = NULL;
        if ((layouts[index].fits_by_chance && !is_in_export) ||
            !g_regex_match(compiled_layouts()[index], path, 0, &match))
            continue;
        g_autofree char *late = group(match, "late"), *id = group(match, "id");
        LayoutPath *read = g_new(LayoutPath, 1);
        *read = (LayoutPath){.name = group(match, "name"),
                             .id = group(match, *id ? "id" : "name"),
                             .file = group(match, "file"),
                             .deadline = group(match, "deadline"),
                             .upload = number(match, "upload"),
                             .is_late = *late != '\0'};
        return read;
    }
    return NULL;
}

void layout_path_free(LayoutPath *path) {
    g_free(path->name);
    g_free(path->id);
    g_free(path->file);
    g_free(path->deadline);
    g_free(path);
}

static int64_t read_month(const GMatchInfo *match) {
    static const char *const months[] = {"jan", "feb", "mar", "apr",     "may mai", "jun",
                                         "jul", "aug", "sep", "oct okt", "nov",     "dec des"};
    g_autofree char *given = group(match, "month"), *name = g_ascii_strdown(given, -1);
    for (size_t index = 0; index < G_N_ELEMENTS(months); index++)
        if (strstr(months[index], name))
            return (int64_t)index + 1;
    return number(match, "month");
}

// Whatever unpacked the export may have replaced the colon in the time.
#define TIME "(?:\\D+(?<hour>\\d\\d?)\\D*(?<minute>\\d\\d))?$"

int64_t layout_read_deadline(const char *deadline) {
    static const char *const spellings[] = {
        "^(?<year>\\d{4})-(?<month>\\d\\d?)-(?<day>\\d\\d?)" TIME,
        "^(?<month>[a-z]{3})[a-z]*\\W+(?<day>\\d\\d?)\\W+(?<year>\\d{4})" TIME,
    };
    for (size_t index = 0; index < G_N_ELEMENTS(spellings); index++) {
        g_autoptr(GRegex) spelling = g_regex_new(spellings[index], G_REGEX_CASELESS, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        int64_t month = g_regex_match(spelling, deadline, 0, &match) ? read_month(match) : 0;
        if (month >= 1 && month <= 12)
            return ((number(match, "year") * 100 + month) * 100 + number(match, "day")) * 10000 +
                   number(match, "hour") * 100 + number(match, "minute");
    }
    return -1;
}

char *layout_first_name(const char *file) {
    g_autoptr(GRegex) mark =
        g_regex_new("(?<=[^/ ])(-\\d{1,2}| ?\\(\\d{1,2}\\))+(?=(\\.[^./]*)?$)", 0, 0, NULL);
    return strchr(file, '/') ? g_strdup(file)
                             : g_regex_replace_literal(mark, file, -1, 0, "", 0, NULL);
}
