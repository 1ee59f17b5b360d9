// Forwards to the new place, until every user has moved.
#ifndef SPV2WGSL_WGSL_TEXT_H_
#define SPV2WGSL_WGSL_TEXT_H_

#include "support/text.h"

#endif  // SPV2WGSL_WGSL_TEXT_H_
