// Timers that only report. One that has rung waits in a list, from which the server's pass takes
// it, so whoever sets a deadline need not know who enforces it.
#pragma once

#include <event2/event.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Alarms Alarms;
typedef struct Alarm Alarm;

Alarms *alarms_new(struct event_base *loop);
// After all its alarms.
void alarms_free(Alarms *alarms);
bool alarms_have_rung(const Alarms *alarms);
// The owner of the alarm that rang first, which is then unset; NULL if none has rung.
void *alarms_take_rung(Alarms *alarms);

Alarm *alarm_new(Alarms *alarms, void *owner);
void alarm_free(Alarm *alarm);
// Has it ring at `at_ms` at the latest. One that is set earlier is left alone, which saves moving
// a timer on every turn; so its owner must check what is due, and set it again.
void alarm_ring_by(Alarm *alarm, int64_t at_ms, int64_t now_ms);
