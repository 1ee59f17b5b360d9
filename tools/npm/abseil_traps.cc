// Stands in for the parts of absl::Status that spv2wgsl never reaches: it attaches no payload, and
// reads no StatusOr that holds an error. The real ones bring in cords, mutexes and stack traces.
#include <cstdlib>

#include "absl/status/statusor.h"
#include "absl/strings/cord.h"

void absl::Cord::DestroyCordSlow() { std::abort(); }
void absl::internal_statusor::Helper::Crash(const Status& /*status*/) { std::abort(); }
void absl::internal_statusor::Helper::HandleInvalidStatusCtorArg(Status* /*status*/) {
  std::abort();
}
