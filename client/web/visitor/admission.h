// A request to come in, from its arrival until the server's answer, with the room's password.
#pragma once

#include "client/web/visitor/key_derivation.h"
#include "common/http/http.h"
#include "common/session/link.h"

// What the admissions of one gateway share.
typedef struct {
    KeyDerivation *derivation;
    GHashTable *checks; // of passwords, counted by address
    // The key of somebody who is in, or NULL.
    const ProofKey *(*right_key)(void *context);
    void *context;
} Door;

// Each may free the admission.
typedef struct {
    void (*try_key)(void *context, const ProofKey *key);
    void (*failed)(void *context); // the request is refused or gone
} AdmissionHandlers;

typedef struct Admission Admission;

// `password` is "" if none was given.
Admission *admission_new(Door *door, Request *request, const char *password,
                         const AdmissionHandlers *handlers, void *context);
// Refuses the request if it is still unanswered.
void admission_free(Admission *admission);

// Takes the JSON.
void admission_accept(Admission *admission, json_t *answer);
// Leads to one of the handlers, now or later. `link` is NULL if none could be opened.
void admission_take_refusal(Admission *admission, const Link *link, const char *why);

// For a request that is exposed. The code is not "password", so that the page never asks for one.
void admission_refuse_password(Request *request);
