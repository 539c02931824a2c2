// Plans a Gemm for a device that is made up.

#ifndef CLBLAST_TESTING_UNIT_GEMM_CALL_H_
#define CLBLAST_TESTING_UNIT_GEMM_CALL_H_

#include <string>
#include <utility>
#include <vector>

#include "clblast/database/database.h"
#include "clblast/database/shipped.h"
#include "clblast/routines/routines.h"
#include "gtest/gtest.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::internal {

inline constexpr BufferArgument kLargeBuffer = {nullptr, size_t{1} << 50};

// A column-major call whose arguments a test can change.
struct GemmCall {
  GemmCall(DeviceInfo on, size_t rows, size_t columns, size_t depth)
      : device(std::move(on)), m(rows), n(columns), k(depth) {}

  absl::Status PlanInto(Plan& plan) const {
    Database database(device, strict_math);
    for (const Entry& entry : ShippedEntries(device)) {
      EXPECT_EQ(database.Apply(entry), absl::OkStatus());
    }
    const auto ladder = database.Find(type);
    const auto typed = [&](MatrixArgument matrix) {
      matrix.buffer.type = type;
      return matrix;
    };
    return PlanGemm({device, (*ladder)[level], plan}, layout, Transpose::kNo,
                    Transpose::kNo, m, n, k, alpha, typed(a), typed(b), beta,
                    typed(c));
  }

  Plan Planned() const {
    Plan plan(device.ScratchLimit());
    EXPECT_EQ(PlanInto(plan), absl::OkStatus());
    return plan;
  }

  StatusCode Status() const {
    Plan plan(device.ScratchLimit());
    const absl::Status status = PlanInto(plan);
    EXPECT_EQ(plan.launches().empty(), !status.ok());
    return CodeOf(status);
  }

  std::vector<std::string> Kernels() const {
    const Plan plan = Planned();
    std::vector<std::string> kernels;
    for (const Launch& launch : plan.launches()) {
      kernels.emplace_back(launch.kernel());
    }
    return kernels;
  }

  DeviceInfo device;
  size_t m, n, k;
  DataType type = kSingle;
  bool strict_math = false;
  size_t level = 0;
  Layout layout = Layout::kColMajor;
  Scalar alpha = 1;
  Scalar beta = 0;
  MatrixArgument a = {kLargeBuffer, 0, m};
  MatrixArgument b = {kLargeBuffer, 0, k};
  MatrixArgument c = {kLargeBuffer, 0, m};
};

}  // namespace clblast::internal

#endif  // CLBLAST_TESTING_UNIT_GEMM_CALL_H_
