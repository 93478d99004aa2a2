#include "bot/arena/league/core/upload.h"

#include <string.h>

#include "bot/arena/hand_ins/delivery.h"
#include "bot/arena/hand_ins/file_name.h"
#include "bot/arena/league/core/limits.h"
#include "bot/arena/league/core/refusal.h"
#include "common/base/text.h"

// Each file's path, whether it is executable, and its bytes.
#define PACKED_TYPE "a(sbay)"

static bool check_path(const char *path, GError **error) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    bool is_sound = *path && text_is_plain(path) && strlen(path) <= MAX_PATH_BYTES &&
                    g_strv_length(parts) <= MAX_PATH_DEPTH;
    for (char **part = parts; *part; part++)
        is_sound &= **part && !g_str_equal(*part, ".") && !g_str_equal(*part, "..") &&
                    strlen(*part) <= MAX_PATH_PART_BYTES;
    g_autofree char *shown = text_plain(path, MAX_SHOWN_PATH_CHARACTERS);
    return is_sound ||
           refusal_set(error, REFUSAL_BAD_REQUEST, "'%s' cannot be the name of a file.", shown);
}

static bool refuse_count(GError **error) {
    return refusal_set(error, REFUSAL_TOO_LARGE, "A bot may have at most %d files.",
                       MAX_UPLOAD_FILES);
}

size_t upload_size(const GPtrArray *files) {
    size_t size = 0;
    for (guint index = 0; index < files->len; index++)
        size += g_bytes_get_size(((HandedFile *)files->pdata[index])->bytes);
    return size;
}

static bool check_size(const GPtrArray *files, size_t max_bytes, GError **error) {
    if (files->len > MAX_UPLOAD_FILES)
        return refuse_count(error);
    return upload_size(files) <= max_bytes ||
           refusal_set(error, REFUSAL_TOO_LARGE,
                       "That is more than %zu KB. Leave out the files that the bot does not need.",
                       max_bytes / 1024);
}

static bool add_file(GPtrArray *files, const char *path, GBytes *bytes, GError **error) {
    if (!check_path(path, error))
        return false;
    g_autofree char *clean = file_name_clean(path);
    for (guint index = 0; index < files->len; index++)
        if (g_str_equal(((HandedFile *)files->pdata[index])->path, clean))
            return refusal_set(error, REFUSAL_BAD_REQUEST, "Two files are called %s.", clean);
    file_set_add(files, clean, bytes, false);
    return true;
}

GPtrArray *upload_from_file(const char *name, GBytes *bytes, size_t max_bytes, GError **error) {
    const char *last = name + strlen(name);
    while (last > name && !strchr("/\\", last[-1]))
        last--;
    g_autoptr(GPtrArray) files = file_set_new();
    return add_file(files, last, bytes, error) && check_size(files, max_bytes, error)
               ? g_steal_pointer(&files)
               : NULL;
}

static GBytes *bytes_from_json(const json_t *file) {
    const char *text = json_text_at(file, "text"), *base64 = json_text_at(file, "base64");
    if (text)
        return g_bytes_new(text, strlen(text));
    gsize size = 0;
    guchar *bytes = base64 ? g_base64_decode(base64, &size) : NULL;
    return bytes ? g_bytes_new_take(bytes, size) : NULL;
}

static bool add_json_files(GPtrArray *files, const json_t *list, GError **error) {
    if (json_array_size(list) > MAX_UPLOAD_FILES)
        return refuse_count(error);
    bool is_sound = json_is_array(list);
    for (size_t index = 0; is_sound && index < json_array_size(list); index++) {
        const char *path = json_text_at(json_array_get(list, index), "path");
        g_autoptr(GBytes) bytes = bytes_from_json(json_array_get(list, index));
        is_sound = path && bytes;
        if (is_sound && !add_file(files, path, bytes, error))
            return false;
    }
    return is_sound || refusal_set(error, REFUSAL_BAD_REQUEST,
                                   "`files` must be a list of objects with a path and a text.");
}

GPtrArray *upload_from_json(const json_t *list, size_t max_bytes, GError **error) {
    g_autoptr(GPtrArray) files = file_set_new();
    return add_json_files(files, list, error) && check_size(files, max_bytes, error)
               ? g_steal_pointer(&files)
               : NULL;
}

json_t *upload_to_json(const GPtrArray *files) {
    json_t *list = json_array();
    for (guint index = 0; index < files->len; index++) {
        const HandedFile *file = files->pdata[index];
        gsize size;
        const char *bytes = g_bytes_get_data(file->bytes, &size);
        bool is_text = size == 0 || g_utf8_validate_len(bytes, size, NULL);
        g_autofree char *content =
            is_text ? g_strndup(size ? bytes : "", size) : g_base64_encode((void *)bytes, size);
        json_array_append_new(
            list, json_pack("{ss ss}", "path", file->path, is_text ? "text" : "base64", content));
    }
    return list;
}

// With the slash that ends it.
static size_t shared_folder_length(const GPtrArray *files) {
    const char *first = files->len ? ((HandedFile *)files->pdata[0])->path : "";
    size_t length = strlen(first);
    for (guint index = 1; index < files->len; index++)
        while (strncmp(first, ((HandedFile *)files->pdata[index])->path, length) != 0)
            length--;
    while (length > 0 && first[length - 1] != '/')
        length--;
    return length;
}

GPtrArray *upload_unpack(const GPtrArray *files, size_t max_bytes, GPtrArray *remarks,
                         GError **error) {
    // A little more than the limit, so that a near miss gets the plainer sentence.
    Allowance allowance = {2 * (int64_t)max_bytes, MAX_DELIVERY_FILES};
    g_autoptr(GPtrArray) unpacked = delivery_unpack(files, allowance, remarks, error);
    if (!unpacked || !check_size(unpacked, max_bytes, error))
        return NULL;
    bool is_one_archive =
        files->len == 1 && file_name_is_archive(((HandedFile *)files->pdata[0])->path);
    size_t shared = is_one_archive ? shared_folder_length(unpacked) : 0;
    GPtrArray *plain = file_set_new();
    for (guint index = 0; index < unpacked->len; index++) {
        const HandedFile *file = unpacked->pdata[index];
        g_autofree char *path = g_utf8_make_valid(file->path + shared, -1);
        file_set_add(plain, path, file->bytes, file->is_executable);
    }
    return plain;
}

GBytes *upload_pack(const GPtrArray *files) {
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE(PACKED_TYPE));
    for (guint index = 0; index < files->len; index++) {
        const HandedFile *file = files->pdata[index];
        g_variant_builder_add(&builder, "(sb@ay)", file->path, file->is_executable,
                              g_variant_new_from_bytes(G_VARIANT_TYPE("ay"), file->bytes, true));
    }
    g_autoptr(GVariant) packed = g_variant_ref_sink(g_variant_builder_end(&builder));
    return g_variant_get_data_as_bytes(packed);
}

GPtrArray *upload_from_packed(GBytes *packed) {
    g_autoptr(GVariant) list =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(PACKED_TYPE), packed, false));
    GPtrArray *files = file_set_new();
    for (gsize index = 0; index < g_variant_n_children(list); index++) {
        g_autofree char *path = NULL;
        gboolean is_executable;
        g_autoptr(GVariant) content = NULL;
        g_variant_get_child(list, index, "(sb@ay)", &path, &is_executable, &content);
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(content);
        file_set_add(files, path, bytes, is_executable);
    }
    return files;
}
