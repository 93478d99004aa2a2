// A league's secrets and what its teacher has decided.
#pragma once

#include "bot/arena/league/store/league_store.h"

enum {
    TOKEN_DIGITS = 32,
    CLASS_CODE_LENGTH = 8,
};

typedef struct {
    char digits[TOKEN_DIGITS + 1];
} Token;

typedef enum {
    LEAGUE_OPEN,
    LEAGUE_CLOSING,
    LEAGUE_CLOSED,
} LeagueState;

// Plain data. To change it, save a changed copy.
typedef struct {
    char code[CLASS_CODE_LENGTH + 1];
    Token teacher, board;
    Token ladder_seed;
    Token deciding_seed; // drawn at the close
    LeagueState state;
    bool has_roster;
    int64_t deadline, frozen_at; // 0 for none
    int64_t typed_deadline;      // the last --deadline, which must not undo a later change
} LeagueFacts;

Token token_draw(void);
const char *league_state_name(LeagueState state);

// A new league's are drawn.
bool league_facts_load(Store *store, LeagueFacts *facts, GError **error);
// `facts` becomes `changed` only if that could be stored.
bool league_facts_save(Store *store, LeagueFacts *facts, const LeagueFacts *changed,
                       GError **error);
// In any letter case, and with any spaces and dashes.
bool league_facts_is_code(const LeagueFacts *facts, const char *typed);
