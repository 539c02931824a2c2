// With little scratch, routines work in chunks. This shrinks what the library
// believes the device's memory to be, so that small problems take those paths.

#include <optional>
#include <regex>
#include <string>

#include "gtest/gtest.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/scoped_device_info.h"
#include "testing/harness/sweep.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

class SmallScratchTest : public ::testing::TestWithParam<RoutineCase> {
 protected:
  static constexpr internal::Index kScratchBytes = 96 * internal::kKiB;

  SmallScratchTest() { info_->max_buffer_bytes = kScratchBytes; }

  static void SweepWithinTheLimit() {
    const auto& [routine, precision] = GetParam();
    const LogCapture log;
    Sweep(routine.function, precision, Mode::kIntegers, routine.sizes);
    const std::regex scratch("scratch: ([0-9]+)");
    for (std::sregex_iterator
             match(log.text().begin(), log.text().end(), scratch),
         end;
         match != end; ++match) {
      ASSERT_LE(std::stol((*match)[1]), kScratchBytes);
    }
  }

  const ScopedDeviceInfo info_;
};

TEST_P(SmallScratchTest, WithTheDefaultVariant) {
  const ScopedOverride never_direct =
      ForceDirectGemm(GetParam().precision, false);
  SweepWithinTheLimit();
}

TEST_P(SmallScratchTest, WithThePortableVariant) {
  const Precision precision = GetParam().precision;
  const ScopedOverride tiled("Xgemm", precision,
                             PortableParameters("Xgemm", precision));
  const ScopedOverride never_direct = ForceDirectGemm(precision, false);
  SweepWithinTheLimit();
}

// So deep that one tile's packed operands do not fit.
template <TrialFunction kTry, int kWhich>
void TryDeep(Trial& t) {
  t.Stretch(kWhich, 2500);
  kTry(t);
}

void TryLongTbmv(Trial& t) {
  t.Stretch(0, 60000);
  TryTbmv(t);
}

INSTANTIATE_TEST_SUITE_P(
    All, SmallScratchTest,
    InEachPrecision({
        {"Gemm", "SH", TryGemm, {100, 300}},
        {"DeepGemm", "S", TryDeep<TryGemm, 2>, {20, 70}},
        {"DeepSyrk", "S", TryDeep<TrySyrk, 1>, {20, 70}},
        {"GemmBatched", "S", TryGemmBatched, {40, 130}},
        {"GemmStridedBatched", "S", TryGemmStridedBatched, {40, 130}},
        {"Symm", "S", TrySymm, {100, 300}},
        {"Syr2k", "SH", TrySyr2k, {100, 300}},
        {"Trmm", "S", TryTrmm, {100, 200}},
        {"Convgemm", "S", TryConvgemm, {20, 70}},
        {"Tbmv", "S", TryLongTbmv, {5}},
    }),
    NameOfCase);

}  // namespace
}  // namespace clblast::testing
