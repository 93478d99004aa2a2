#include "server/core/alarm.h"

#include "common/base/clock.h"

static const int64_t unset = INT64_MAX;

struct Alarms {
    struct event_base *loop;
    GQueue rung;
};

struct Alarm {
    Alarms *alarms;
    void *owner;
    int64_t at_ms;
    struct event *timer; // made when first needed
    GList link;          // has data while it is among the rung
};

Alarms *alarms_new(struct event_base *loop) {
    Alarms *alarms = g_new0(Alarms, 1);
    alarms->loop = loop;
    return alarms;
}

void alarms_free(Alarms *alarms) {
    g_free(alarms);
}

bool alarms_have_rung(const Alarms *alarms) {
    return alarms->rung.length > 0;
}

void *alarms_take_rung(Alarms *alarms) {
    GList *link = g_queue_pop_head_link(&alarms->rung);
    if (!link)
        return NULL;
    Alarm *alarm = g_steal_pointer(&link->data);
    alarm->at_ms = unset;
    return alarm->owner;
}

Alarm *alarm_new(Alarms *alarms, void *owner) {
    Alarm *alarm = g_new(Alarm, 1);
    *alarm = (Alarm){alarms, owner, .at_ms = unset};
    return alarm;
}

void alarm_free(Alarm *alarm) {
    if (alarm->link.data)
        g_queue_unlink(&alarm->alarms->rung, &alarm->link);
    g_clear_pointer(&alarm->timer, event_free);
    g_free(alarm);
}

static void on_timer(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    Alarm *alarm = data;
    alarm->link.data = alarm;
    g_queue_push_tail_link(&alarm->alarms->rung, &alarm->link);
}

void alarm_ring_by(Alarm *alarm, int64_t at_ms, int64_t now_ms) {
    if (alarm->at_ms <= at_ms || alarm->link.data)
        return;
    if (!alarm->timer)
        alarm->timer = evtimer_new(alarm->alarms->loop, on_timer, alarm);
    alarm->at_ms = at_ms;
    clock_arm(alarm->timer, at_ms - now_ms);
}
