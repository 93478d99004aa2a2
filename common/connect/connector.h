// parlor_connect.py as one file, which knows the certificate of the site that hands it out.
#pragma once

#include "common/http/site.h"

// `identity` may be NULL.
void connector_add_to_site(Site *site, const TlsIdentity *identity);
