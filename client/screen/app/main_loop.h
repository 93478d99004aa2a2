// Runs an app: hands keys to its top page, and draws its pages after every event.
#pragma once

#include "client/screen/app/app.h"

// Takes the terminal until the last page has closed, then frees the app. If a signal ended it,
// that ends the program.
bool main_loop_run(App *app, GError **error);
