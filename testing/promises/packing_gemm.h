// Makes every SGEMM take scratch and several launches, on any device, until it
// goes out of scope.

#ifndef CLBLAST_TESTING_PROMISES_PACKING_GEMM_H_
#define CLBLAST_TESTING_PROMISES_PACKING_GEMM_H_

#include "testing/harness/device.h"

namespace clblast::testing {

struct PackingGemm {
  ScopedOverride tiled{"Xgemm", Precision::kSingle,
                       PortableParameters("Xgemm", Precision::kSingle)};
  ScopedOverride never_direct = ForceDirectGemm(Precision::kSingle, false);
};

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_PROMISES_PACKING_GEMM_H_
