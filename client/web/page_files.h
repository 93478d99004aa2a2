// The files that the gateway serves, all built into the program.
#pragma once

#include "common/http/site.h"

void page_files_add(Site *site);
