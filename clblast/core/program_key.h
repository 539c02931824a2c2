// Names one OpenCL program: a source, a precision and the values of the
// source's macros. Keys are cheap to make, compare and hash.

#ifndef CLBLAST_CORE_PROGRAM_KEY_H_
#define CLBLAST_CORE_PROGRAM_KEY_H_

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>

#include "clblast/core/integers.h"
#include "clblast_enums.h"

namespace clblast::internal {

constexpr int kMaxMacros = 12;

// A constant of a kernel family. Its address is its identity.
struct ProgramSource {
  const char* name;
  const char* text;
  std::array<const char*, kMaxMacros> macros;
  // Has instructions for the PTX target sm_90a: see cache/hopper_ptx.h.
  bool needs_hopper_target = false;
  // Its kernels do nothing in a launch of two dimensions: see
  // runtime/save_binaries.h.
  bool can_rehearse = false;
};

class ProgramKey {
 public:
  // `values` are in the order of `source.macros`.
  ProgramKey(const ProgramSource& source, Precision precision,
             std::initializer_list<Index> values);

  const ProgramSource& source() const { return *source_; }
  Precision precision() const { return precision_; }

  // "-DPRECISION=32 -DMWG=64 ..."
  std::string Defines() const;

  friend bool operator==(const ProgramKey& a, const ProgramKey& b) {
    return a.source_ == b.source_ && a.precision_ == b.precision_ &&
           a.values_ == b.values_;
  }

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const ProgramKey& key) {
    return Hash::combine_contiguous(
        Hash::combine(std::move(hash), key.source_, key.precision_),
        key.values_.data(), key.values_.size());
  }

 private:
  const ProgramSource* source_;
  Precision precision_;
  std::array<std::int32_t, kMaxMacros> values_ = {};
};

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_PROGRAM_KEY_H_
