// Who a link is: its name, token and keys, and the Hello and Login that prove them.
#pragma once

#include "common/base/scratch.h"
#include "common/session/link_options.h"
#include "common/tls/server_trust.h"
#include "parlor.pb-c.h"

typedef struct Login Login;

// Asks for a password that the options do not give; may return NULL.
typedef char *(*AskPassword)(void *context, LinkPassword which);

Login *login_new(const LinkOptions *options, AskPassword ask, void *context, GError **error);
void login_free(Login *login);

// The messages live in the scratch, and point into the login.
Parlor__Hello *login_hello(const Login *login, Scratch *scratch);
// NULL if a password is needed and there is none. `certificate` is as in Claim.
Parlor__Login *login_answer(Login *login, const Parlor__Greeting *greeting,
                            const uint8_t *certificate, const ServerTrust *trust, Scratch *scratch,
                            GError **error);
Parlor__Enrol *login_enrol(Login *login, const char *password, Scratch *scratch);

// The server took the Login or the Enrol: the keys are good, and are saved.
void login_accepted(Login *login, const char *name);
// The server denied a key. True if it was a saved one, now forgotten: the password has changed,
// and another try will ask for it.
bool login_denied(Login *login, LinkPassword which);

bool login_has_key(const Login *login, LinkPassword which);
const char *login_name(const Login *login);
const uint8_t *login_server_id(const Login *login);
bool login_is_invited(const Login *login);
GStrv login_child_environment(const Login *login);
