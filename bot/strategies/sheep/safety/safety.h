// Which moves keep a sheep alive. Against one wolf the answer is exact.
#pragma once

#include "bot/strategies/sheep/safety/situation.h"

Safety safety_assess(Situation *situation);
