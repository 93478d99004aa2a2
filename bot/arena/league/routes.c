#include "bot/arena/league/routes.h"

#include "bot/arena/league/api/access.h"
#include "bot/arena/league/api/backup_route.h"
#include "bot/arena/league/api/league_routes.h"
#include "bot/arena/league/api/practice_routes.h"
#include "bot/arena/league/api/result_routes.h"
#include "bot/arena/league/api/review_routes.h"
#include "bot/arena/league/api/student_routes.h"
#include "bot/arena/league/api/teacher_routes.h"
#include "bot/arena/league/api/upload_routes.h"

const Route league_route_table[] = {
    {RESULT_ROUTES_PREFIX, result_routes_serve, .is_prefix = true},
    {"/api/welcome", league_routes_welcome, .is_post = false},
    {"/api/join", league_routes_join, .is_post = true},

    {"/api/league", league_routes_about, .admit = access_admit_anybody},
    {"/api/standings", league_routes_standings, .admit = access_admit_anybody},
    {"/api/events", league_routes_events, .admit = access_admit_anybody},

    {"/api/me", student_routes_me, .admit = access_admit_to_student},
    {"/api/version", student_routes_version, .admit = access_admit_to_student},
    {"/api/game", student_routes_game, .admit = access_admit_to_student},
    {"/api/draft", student_routes_read_draft, .admit = access_admit_to_student},
    {"/api/review", review_routes_review, .admit = access_admit_to_student},
    {"/api/try", practice_routes_try, .is_post = true, .admit = access_admit_to_student},

    {"/api/nickname", student_routes_nickname, .is_post = true, .admit = access_admit_student},
    {"/api/choose", student_routes_choose, .is_post = true, .admit = access_admit_student},
    {"/api/draft", student_routes_save_draft, .is_post = true, .admit = access_admit_student},
    {"/api/draft/discard", student_routes_discard_draft, .is_post = true,
     .admit = access_admit_student},
    {"/api/unpack", upload_routes_unpack, .is_post = true, .admit = access_admit_student,
     .takes_any_body = true},
    {"/api/submissions", upload_routes_hand_in, .is_post = true, .admit = access_admit_student,
     .takes_any_body = true},
    {"/api/comparison", practice_routes_start_comparison, .is_post = true,
     .admit = access_admit_student},
    {"/api/comparison", practice_routes_read_comparison, .admit = access_admit_student},

    {"/api/teacher/students", teacher_routes_students, .admit = access_admit_teacher},
    {"/api/teacher/links.csv", teacher_routes_links, .admit = access_admit_teacher},
    {"/api/teacher/league.db", backup_route_download, .admit = access_admit_teacher},
    {"/api/teacher/deadline", teacher_routes_deadline, .is_post = true,
     .admit = access_admit_teacher},
    {"/api/teacher/freeze", teacher_routes_freeze, .is_post = true, .admit = access_admit_teacher},
    {"/api/teacher/add", teacher_routes_add, .is_post = true, .admit = access_admit_teacher},
    {"/api/teacher/new-link", teacher_routes_new_link, .is_post = true,
     .admit = access_admit_teacher},
    {"/api/teacher/remove", teacher_routes_remove, .is_post = true, .admit = access_admit_teacher},
    {"/api/teacher/close", teacher_routes_close, .is_post = true, .admit = access_admit_teacher},
    {0},
};
