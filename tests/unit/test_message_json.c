#include "common/base/message_json.h"
#include "parlor.pb-c.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

// The JSON read as a ServerMessage and written again, or the error.
static char *round_trip(const char *text) {
    g_autoptr(json_t) json = json_loads(text, 0, NULL);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    ProtobufCMessage *message =
        message_json_read(&parlor__server_message__descriptor, json, scratch, &error);
    if (!message)
        return g_strdup(error->message);
    GString *out = g_string_new("");
    message_json_append(message, out);
    return g_string_free(out, false);
}

TEST(zeros_are_written_and_absent_messages_are_null) {
    assert_text_freed(round_trip("{\"state\":{\"seat\":-1,\"legal\":[\"a\"],\"newer\":1}}"),
                      "{\"request\":0,\"state\":{\"match\":\"\",\"seat\":-1,\"step\":0,\"turn\":0,"
                      "\"legal\":[\"a\"],\"waiting\":0,\"clock_ms\":0,\"view\":null}}");
}

TEST(enums_bytes_fractions_and_odd_text_come_back_the_same) {
    static const char *const messages[] = {
        "{\"request\":4294967295,\"error\":{\"code\":\"LIMIT\",\"text\":\"\\\"å\\\\\",\"match\":"
        "\"\","
        "\"closing\":true}}",
        "{\"request\":0,\"record_part\":{\"match\":\"\",\"data\":\"00ff\",\"next\":0}}",
        "{\"request\":0,\"ratings\":{\"game\":\"\",\"ratings\":[{\"name\":\"\",\"rating\":612.5,"
        "\"matches\":0,\"bot\":false}],\"next\":0}}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(messages); i++)
        assert_text_freed(round_trip(messages[i]), messages[i]);
}

TEST(a_wrong_type_names_its_key) {
    static const char *const cases[][2] = {{"{\"request\":-1}", "request"},
                                           {"{\"state\":{\"legal\":\"a\"}}", "legal"},
                                           {"{\"record_part\":{\"data\":\"xy\"}}", "data"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *error = round_trip(cases[i][0]);
        assert_int_not_equal(error[0], '{');
        assert_non_null(strstr(error, cases[i][1]));
    }
}

TEST(any_bytes_become_a_valid_json_string) {
    g_autoptr(GString) out = g_string_new("");
    message_json_append_text("a\n\033\xff", out);
    g_autoptr(json_t) json = json_loads(out->str, JSON_DECODE_ANY, NULL);
    assert_string_equal(json_string_value(json), "a\n\033\uFFFD");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zeros_are_written_and_absent_messages_are_null),
        cmocka_unit_test(enums_bytes_fractions_and_odd_text_come_back_the_same),
        cmocka_unit_test(a_wrong_type_names_its_key),
        cmocka_unit_test(any_bytes_become_a_valid_json_string),
    };
    return cmocka_run_group_tests_name("messages as JSON", tests, NULL, NULL);
}
