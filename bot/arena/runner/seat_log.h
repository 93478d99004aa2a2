// The text of a log file: what one seat's program printed in one game, and why it is out.
#pragma once

#include "bot/runtime/bot_host.h"

// Every line starts with "[turn N] " or "[out] ". NULL if there is nothing to say. Caller frees.
char *seat_log_text(const SeatReport *report);
