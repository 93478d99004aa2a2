#include "server/match/heading.h"

#include <string.h>

void heading_steer(Heading *heading, Move move, bool once) {
    int count = heading->pending_count;
    heading->kept = (uint8_t)move;
    heading->is_kept = !once;
    if (!once && count > 0 && heading->pending[count - 1] == move)
        return; // a press that turns out to be held
    heading->pending_count = (uint8_t)MIN(count + 1, MAX_PENDING_STEPS);
    heading->pending[heading->pending_count - 1] = (uint8_t)move;
}

void heading_stop(Heading *heading) {
    heading->is_kept = false;
}

Move heading_take(Heading *heading) {
    if (heading->pending_count == 0)
        return heading->is_kept ? heading->kept : MOVE_NOT_YET;
    Move move = heading->pending[0];
    memmove(heading->pending, heading->pending + 1, --heading->pending_count);
    return move;
}
