#include "common/http/qr_code.h"

#include <qrencode.h>
#include <stdbool.h>

enum {
    BORDER = 3
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(QRcode, QRcode_free)

static bool is_dark(const QRcode *code, int x, int y) {
    return x >= 0 && y >= 0 && x < code->width && y < code->width &&
           code->data[y * code->width + x] & 1;
}

GStrv qr_code_lines(const char *text) {
    static const char *const BLOCKS[2][2] = {{"\u2588", "\u2580"}, {"\u2584", " "}};
    g_autoptr(QRcode) code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!code)
        return NULL;
    GPtrArray *lines = g_ptr_array_new();
    for (int y = -BORDER; y < code->width + BORDER; y += 2) {
        GString *line = g_string_new("");
        for (int x = -BORDER; x < code->width + BORDER; x++)
            g_string_append(line, BLOCKS[is_dark(code, x, y)][is_dark(code, x, y + 1)]);
        g_ptr_array_add(lines, g_string_free(line, false));
    }
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, false);
}

char *qr_code_svg(const char *text) {
    g_autoptr(QRcode) code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!code)
        return NULL;
    int size = code->width + 2 * BORDER;
    GString *picture = g_string_new("");
    g_string_printf(picture,
                    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' "
                    "shape-rendering='crispEdges'><rect width='100%%' height='100%%' fill='#fff'/>"
                    "<path d='",
                    size, size);
    for (int y = 0; y < code->width; y++)
        for (int x = 0; x < code->width; x++)
            if (is_dark(code, x, y))
                g_string_append_printf(picture, "M%d %dh1v1h-1z", x + BORDER, y + BORDER);
    return g_string_free(g_string_append(picture, "'/></svg>"), false);
}
