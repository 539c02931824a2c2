// Counts the OpenCL objects that the library holds, and its buffers' bytes.
//
//   Ledger ledger;
//   WithHooks(ledger, [&] { return gemm.Run(); });
//   ledger.ExpectNothingLeftAfterClearing();

#ifndef CLBLAST_TESTING_PROMISES_LEDGER_H_
#define CLBLAST_TESTING_PROMISES_LEDGER_H_

#include <atomic>
#include <cstddef>
#include <map>
#include <memory>

#include "testing/harness/interposer.h"

namespace clblast::testing {

// The most scratch that a call may take on Device(), as the docs state it.
std::size_t PromisedScratchLimit();

// It must see all of the library's calls, and so begins by clearing its caches.
class Ledger : public OpenClHooks {
 public:
  Ledger();

  void OnReference(const void* object, int change) override;
  void OnNewBuffer(cl_mem buffer, std::size_t bytes) override;

  std::size_t objects() const { return references_.size(); }
  std::size_t buffers_made() const { return buffers_made_; }
  // A buffer counts until the driver frees it, which work in flight delays.
  std::size_t peak_bytes() const { return peak_bytes_; }

  // Events that the library has handed out must have been released, under
  // these hooks.
  void ExpectNothingLeftAfterClearing();

 private:
  using SharedBytes = std::shared_ptr<std::atomic<std::size_t>>;

  std::map<const void*, int> references_;
  std::size_t buffers_made_ = 0;
  std::size_t peak_bytes_ = 0;
  SharedBytes live_bytes_ = std::make_shared<std::atomic<std::size_t>>(0);
};

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_PROMISES_LEDGER_H_
