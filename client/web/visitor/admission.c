#include "client/web/visitor/admission.h"

#include <sodium.h>

#include "client/web/visitor/limits.h"
#include "common/http/address_counts.h"

struct Admission {
    Door *door;
    const AdmissionHandlers *handlers;
    void *context;
    Request *request;
    char *address;
    char *password; // NULL once it has been tried
    KeyOrder *key_order;
};

static const char WRONG_PASSWORD[] = "That is not the room's password.";

static void on_request_gone(void *context) {
    Admission *admission = context;
    admission->request = NULL;
    admission->handlers->failed(admission->context);
}

Admission *admission_new(Door *door, Request *request, const char *password,
                         const AdmissionHandlers *handlers, void *context) {
    Admission *admission = g_new(Admission, 1);
    *admission = (Admission){.door = door,
                             .handlers = handlers,
                             .context = context,
                             .request = request,
                             .address = g_strdup(request_peer(request)),
                             .password = g_strdup(password)};
    request_hold(request, on_request_gone, admission);
    return admission;
}

static void end_password_check(Admission *admission) {
    admission->key_order = NULL;
    address_counts_add(admission->door->checks, admission->address, -1);
}

void admission_free(Admission *admission) {
    if (admission->key_order) {
        key_derivation_cancel(admission->key_order);
        end_password_check(admission);
    }
    if (admission->request)
        request_refuse(admission->request, STATUS_UNAVAILABLE, "lost", "The gateway is stopping.");
    g_free(admission->address);
    g_free(admission->password);
    g_free(admission);
}

void admission_accept(Admission *admission, json_t *answer) {
    request_answer_json(g_steal_pointer(&admission->request), STATUS_OK, answer);
}

void admission_refuse_password(Request *request) {
    request_refuse(request, STATUS_FORBIDDEN, "unencrypted",
                   "This page is not encrypted, so it takes no password. To let browsers into a "
                   "room that has one, the host must turn encryption on.");
}

static void turn_away(Admission *admission, Status status, const char *code, const char *why) {
    request_refuse(g_steal_pointer(&admission->request), status, code, why);
    admission->handlers->failed(admission->context);
}

// The server slows an address that guesses, and visitors may share one. So while somebody is in
// to show what the right key is, wrong ones stop here.
static void on_key(void *context, const ProofKey *key) {
    Admission *admission = context;
    end_password_check(admission);
    const ProofKey *right = admission->door->right_key(admission->door->context);
    if (right && sodium_memcmp(key, right, sizeof *key) != 0)
        turn_away(admission, STATUS_FORBIDDEN, "password", WRONG_PASSWORD);
    else
        admission->handlers->try_key(admission->context, key);
}

// A key is salted with the server's id, so the first try, with none, is what finds that out.
static void on_denied(Admission *admission, const Link *link) {
    Door *door = admission->door;
    if (!admission->password) {
        turn_away(admission, STATUS_FORBIDDEN, "password", WRONG_PASSWORD);
    } else if (request_is_exposed(admission->request)) {
        admission_refuse_password(g_steal_pointer(&admission->request));
        admission->handlers->failed(admission->context);
    } else if (!*admission->password) {
        turn_away(admission, STATUS_FORBIDDEN, "password", "This room has a password.");
    } else if (address_counts_get(door->checks, admission->address) >=
               MAX_PASSWORD_CHECKS_PER_ADDRESS) {
        turn_away(admission, STATUS_TOO_MANY, "busy", "Too many passwords are being checked.");
    } else {
        address_counts_add(door->checks, admission->address, 1);
        admission->key_order = key_derivation_order(door->derivation, admission->password,
                                                    link_server_id(link), on_key, admission);
        g_clear_pointer(&admission->password, g_free);
    }
}

void admission_take_refusal(Admission *admission, const Link *link, const char *why) {
    Parlor__Error__Code code = link ? link_refusal(link) : PARLOR__ERROR__CODE__UNKNOWN;
    if (code == PARLOR__ERROR__CODE__DENIED)
        on_denied(admission, link);
    else if (code == PARLOR__ERROR__CODE__NAME_TAKEN)
        turn_away(admission, STATUS_CONFLICT, "name", "That name is taken. Choose another.");
    else if (code == PARLOR__ERROR__CODE__SHUT_OUT)
        turn_away(admission, STATUS_FORBIDDEN, "shut_out", why);
    else if (code == PARLOR__ERROR__CODE__BAD_NAME)
        turn_away(admission, STATUS_BAD_REQUEST, "name", why);
    else
        turn_away(admission, STATUS_BAD_GATEWAY, "lost", why);
}
