#include "testing/promises/ledger.h"

#include <algorithm>

#include "gtest/gtest.h"
#include "testing/harness/device.h"

namespace clblast::testing {

size_t PromisedScratchLimit() {
  return std::min<size_t>(
      internal::kGiB, Device().device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() / 8);
}

Ledger::Ledger() { ClearCache(); }

void Ledger::OnReference(const void* object, int change) {
  const int count = references_[object] += change;
  EXPECT_GE(count, 0) << "an object was released once too often";
  if (count <= 0) references_.erase(object);
}

void Ledger::OnNewBuffer(cl_mem buffer, size_t bytes) {
  ++buffers_made_;
  peak_bytes_ = std::max(peak_bytes_, *live_bytes_ += bytes);
  struct Debt {
    SharedBytes live_bytes;
    size_t bytes;
  };
  const auto repay = [](cl_mem, void* data) {
    const std::unique_ptr<Debt> debt(static_cast<Debt*>(data));
    *debt->live_bytes -= debt->bytes;
  };
  EXPECT_EQ(clSetMemObjectDestructorCallback(buffer, repay,
                                             new Debt{live_bytes_, bytes}),
            CL_SUCCESS);
}

void Ledger::ExpectNothingLeftAfterClearing() {
  EXPECT_EQ(WithHooks(*this, ClearCache), StatusCode::kSuccess);
  EXPECT_EQ(objects(), 0) << "OpenCL objects have leaked";
}

}  // namespace clblast::testing
