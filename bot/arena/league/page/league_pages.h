// The league's pages, with their editor and the part of the manual that they show.
#pragma once

#include "common/http/site.h"

void league_pages_add(Site *site);
