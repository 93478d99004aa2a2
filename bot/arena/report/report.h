// A competition's results as pages that work from disk with no network: DIR/report.html, the games
// that it opens in DIR/report/, and one self-contained page for each entrant in DIR/entrants/.
#pragma once

#include "bot/arena/folder/own_files.h"
#include "bot/arena/report/report_content.h"

// Pages of games and entrants that are no longer in the report are removed. It holds one game in
// memory at a time.
bool report_write(const Report *report, OwnFiles *folder, GError **error);

// The name of an entrant's page in DIR/entrants/. The caller frees it.
char *report_page_name(const char *entrant);
