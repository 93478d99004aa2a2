#include "client/core/server_message.h"

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"

void message_free(void *message) {
    if (message)
        protobuf_c_message_free_unpacked(message, NULL);
}

bool message_unexpected(const ServerMessage *answer, GError **error) {
    if (!MESSAGE_IS(answer, ERROR))
        return error_failure(error, "The server's answer makes no sense.");
    const Parlor__Error *refusal = answer->error;
    g_autofree char *text = text_plain(refusal->text, MAX_DETAIL_CHARACTERS);
    bool usage = refusal->code == PARLOR__ERROR__CODE__NO_SUCH_GAME ||
                 refusal->code == PARLOR__ERROR__CODE__BAD_SETTING;
    return usage ? error_usage(error, "%s", text) : error_failure(error, "%s", text);
}

bool message_tells_of_tournament(const ServerMessage *answer) {
    return MESSAGE_IS(answer, ERROR) && answer->error->code == PARLOR__ERROR__CODE__IS_TOURNAMENT;
}
