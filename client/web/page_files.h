// The files that the gateway serves, all built into the program.
#pragma once

#include "common/http/site.h"

// parlor_connect.py is told of the identity, which may be NULL.
void page_files_add(Site *site, const TlsIdentity *identity);
