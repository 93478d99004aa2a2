#include "bot/arena/league/api/upload_routes.h"

#include "bot/arena/hand_ins/delivery.h"
#include "bot/arena/hand_ins/file_name.h"
#include "bot/arena/league/api/access.h"
#include "bot/arena/league/api/reply.h"
#include "bot/arena/league/core/upload.h"
#include "bot/arena/league/store/versions.h"
#include "bot/sandbox/workspace.h"
#include "common/base/error.h"
#include "common/base/text.h"

typedef struct {
    Api *api;
    Request *request;
    int64_t member, at;
    size_t size;
    GPtrArray *files;
    char *folder; // in which a hand-in is opened; NULL to unpack only

    // From the other thread.
    GPtrArray *unpacked, *remarks;
    char *file;
    GError *error;
} Intake;

static void intake_free(Intake *intake) {
    g_ptr_array_unref(intake->files);
    g_clear_pointer(&intake->unpacked, g_ptr_array_unref);
    g_ptr_array_unref(intake->remarks);
    workspace_release(intake->folder);
    g_free(intake->file);
    g_free(intake);
}

// An archive that could not be unpacked is told of only in the remarks.
static void add_remarks_to_error(Intake *intake) {
    g_autoptr(GString) text = g_string_new(intake->error->message);
    for (guint index = 0; index < intake->remarks->len; index++)
        g_string_append_printf(text, " %s", (char *)intake->remarks->pdata[index]);
    g_clear_error(&intake->error);
    refusal_set(&intake->error, REFUSAL_NOT_A_BOT, "%s", text->str);
}

static void examine(void *task) {
    Intake *intake = task;
    const LeagueBase *base = intake->api->base;
    intake->unpacked = upload_unpack(intake->files, league_limits_upload_bytes(base->limits),
                                     intake->remarks, &intake->error);
    g_autoptr(Bot) bot = intake->unpacked && intake->folder
                             ? delivery_open(intake->unpacked, base->setup->game, intake->folder,
                                             intake->remarks, &intake->error)
                             : NULL;
    if (!intake->error && intake->unpacked && intake->unpacked->len == 0)
        error_usage(&intake->error, "There are no files in it.");
    if (intake->error && g_error_matches(intake->error, PARLOR_ERROR, ERROR_USAGE))
        add_remarks_to_error(intake);
    if (!bot)
        return;
    intake->file = text_plain(bot_file(bot), G_MAXSIZE);
    for (const char *const *remark = bot_remarks(bot); *remark; remark++)
        remarks_add(intake->remarks, "%s", *remark);
}

static json_t *describe_remarks(const Intake *intake) {
    json_t *remarks = json_array();
    for (guint index = 0; index < intake->remarks->len; index++)
        json_array_append_new(remarks, json_any_text(intake->remarks->pdata[index]));
    return remarks;
}

static bool check_room(const LeagueLimits *limits, const Member *member, size_t size,
                       GError **error) {
    if (member->version_count >= limits->versions)
        return refusal_set(error, REFUSAL_TOO_MANY_VERSIONS,
                           "You have handed in %d versions, which is the most. Your teacher can "
                           "raise the limit.",
                           limits->versions);
    return member->version_bytes + (int64_t)size <= (int64_t)limits->student_mb * 1024 * 1024 ||
           refusal_set(
               error, REFUSAL_DISK_FULL,
               "Your versions would take more than your %d MB of the league's disk. Hand in "
               "fewer files, or ask your teacher to raise the limit.",
               limits->student_mb);
}

static json_t *store_version(const Intake *intake, Member *member, GError **error) {
    const LeagueBase *base = intake->api->base;
    g_autoptr(GBytes) packed = upload_pack(intake->unpacked);
    g_autoptr(json_t) remarks = describe_remarks(intake);
    if (!access_check_in_time(base, member, intake->at, error) ||
        !check_room(base->limits, member, g_bytes_get_size(packed), error) ||
        !versions_add(base->store, member, &(NewVersion){intake->at, packed, intake->file, remarks},
                      error))
        return NULL;
    ladder_take_version(intake->api->ladder, member);
    league_announce(base, member->id, TOPIC_ME);
    return json_pack("{si ss sO}", "version", member->counts, "file", intake->file, "remarks",
                     remarks);
}

static void on_examined(void *task) {
    Intake *intake = task;
    Api *api = intake->api;
    Member *member = members_find(api->base->members, intake->member);
    api->bytes_in_hand -= intake->size;
    if (member)
        member->uploads_in_hand--;
    else if (!intake->error)
        refusal_set(&intake->error, REFUSAL_UNAUTHORIZED, "You are no longer in this league.");
    if (!member || intake->error) {
        reply_refuse(intake->request, intake->error);
    } else if (intake->folder) {
        json_t *json = store_version(intake, member, &intake->error);
        reply_when_safe(api, intake->request, json, intake->error);
    } else {
        reply_now(intake->request,
                  json_pack("{so so}", "files", upload_to_json(intake->unpacked), "remarks",
                            describe_remarks(intake)),
                  NULL);
    }
    intake_free(intake);
}

static GPtrArray *read_files(const Call *call, GError **error) {
    size_t most = league_limits_upload_bytes(api_of(call)->base->limits);
    g_autofree char *name = request_parameter(call->request, "file");
    if (name) {
        g_autofree char *clean = file_name_clean(name);
        g_autoptr(GBytes) body = request_body(call->request);
        return upload_from_file(clean, body, most, error);
    }
    g_autoptr(json_t) body = request_json(call->request);
    if (json_object_get(body, "files"))
        return upload_from_json(json_object_get(body, "files"), most, error);
    refusal_set(error, REFUSAL_BAD_REQUEST, "Give the file's name, as in ?file=brain.py.");
    return NULL;
}

static bool check_load(const Call *call, GError **error) {
    const Api *api = api_of(call);
    const Member *member = call->caller;
    return (member->uploads_in_hand < MAX_UPLOADS_IN_HAND &&
            api->bytes_in_hand < MAX_UPLOAD_BYTES_IN_HAND) ||
           refusal_set(error, REFUSAL_BUSY,
                       "Other uploads are being stored. Send it again in a moment.");
}

static bool start_intake(const Call *call, bool is_hand_in, GError **error) {
    Api *api = api_of(call);
    Member *member = call->caller;
    g_autoptr(GPtrArray) files = check_load(call, error) ? read_files(call, error) : NULL;
    char *folder = NULL;
    if (!files || (is_hand_in && !(folder = workspace_claim(error))))
        return false;
    Intake *intake = g_new(Intake, 1);
    *intake = (Intake){.api = api,
                       .member = member->id,
                       .at = league_now(),
                       .size = request_body_size(call->request),
                       .files = g_steal_pointer(&files),
                       .folder = folder,
                       .remarks = g_ptr_array_new_with_free_func(g_free)};
    member->uploads_in_hand++;
    api->bytes_in_hand += intake->size;
    reply_later(call->request, &intake->request);
    background_run(api->intake, examine, on_examined, intake);
    return true;
}

void upload_routes_unpack(const Call *call) {
    Member *member = call->caller;
    GError *error = NULL;
    if (!access_take_turn(&member->tries, api_of(call)->base->limits->tries_per_minute,
                          "tries and uploads", &error) ||
        !start_intake(call, false, &error))
        reply_refuse(call->request, error);
}

void upload_routes_hand_in(const Call *call) {
    const LeagueBase *base = api_of(call)->base;
    Member *member = call->caller;
    GError *error = NULL;
    if (!access_check_in_time(base, member, league_now(), &error) ||
        !access_take_turn(&member->hand_ins, base->limits->hand_ins_per_minute, "hand-ins",
                          &error) ||
        !start_intake(call, true, &error))
        reply_refuse(call->request, error);
}
