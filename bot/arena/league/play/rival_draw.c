#include "bot/arena/league/play/rival_draw.h"

// SplitMix64's finaliser. The draw needs no secrecy, and there are millions of them at a start.
static uint64_t mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

static void offer(Contender *contender, int game, Contender *rival) {
    if (rival == contender || !rival->is_in_draw)
        return;
    PlannedGame *plan = &contender->plans[game];
    uint64_t draw = mix(mix(mix((uint64_t)contender->key) + (uint64_t)game) + (uint64_t)rival->key);
    if (plan->rival && draw < plan->draw)
        return;
    plan->rival = rival;
    plan->draw = draw;
    contender->is_settled = false;
}

static void draw_again(const GPtrArray *field, Contender *contender, int game) {
    contender->plans[game].rival = NULL;
    for (guint index = 0; index < field->len; index++)
        offer(contender, game, field->pdata[index]);
}

void rival_draw_enter(const GPtrArray *field, Contender *contender) {
    contender->is_in_draw = true;
    for (int game = 0; game < contender->game_count; game++)
        if (!contender->plans[game].rival)
            draw_again(field, contender, game);
    for (guint index = 0; index < field->len; index++)
        for (int game = 0; game < contender->game_count; game++)
            offer(field->pdata[index], game, contender);
}

void rival_draw_leave(const GPtrArray *field, Contender *contender) {
    contender->is_in_draw = false;
    for (guint index = 0; index < field->len; index++) {
        Contender *other = field->pdata[index];
        for (int game = 0; game < other->game_count; game++)
            if (other->plans[game].rival == contender)
                draw_again(field, other, game);
    }
}
