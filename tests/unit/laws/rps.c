#include "rps.pb-c.h"
#include "tests/unit/game_laws.h"
#include "tests/unit/unit.h"

void rps_law(const ProtobufCMessage *before G_GNUC_UNUSED, const ProtobufCMessage *after,
             int viewer G_GNUC_UNUSED, bool over) {
    const Parlor__RpsView *view = (const Parlor__RpsView *)after;
    double points = view->my_points + view->their_points;
    assert_true(points == view->played || (over && points == view->rounds));
}
