// A plan is everything that one call does on the device, as plain data: its
// launches in order, its scratch, and a table from the host.
//
//   plan.Add(program, "Copy", {groups, 64})
//       .Arguments(x.buffer, Written{y.buffer}, n, alpha);

#ifndef CLBLAST_CORE_PLAN_H_
#define CLBLAST_CORE_PLAN_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "clblast/core/argument.h"
#include "clblast/core/program_key.h"
#include "clblast/core/view.h"

namespace clblast::internal {

// Every launch has one dimension: GPUs limit the others to small counts.
struct Grid {
  // The most work-items that every driver takes in one launch.
  static constexpr Index kMaxWorkItems = Index{1} << 31;

  Index groups;
  Index group_size;
};

// Marks a buffer that a kernel writes.
struct Written {
  Buffer buffer;
};

// Two scalars as one argument: a vector of twice their numbers.
struct ScalarPair {
  Scalar first;
  Scalar second;
};

class Launch {
 public:
  // A buffer, or else `size` bytes at `position` of the launch's values.
  struct Argument {
    Buffer buffer;
    std::uint16_t position;
    std::uint16_t size;
  };

  Launch(const ProgramKey& program, const char* kernel, const Grid& grid)
      : program_(program), kernel_(kernel), grid_(grid) {}

  // Appends arguments, in the kernel's order. A Scalar becomes a value of the
  // program's accumulator; integers and structs go as they are.
  template <typename... Values>
  Launch& Arguments(const Values&... values) {
    (Append(values), ...);
    return *this;
  }

  const ProgramKey& program() const { return program_; }
  const char* kernel() const { return kernel_; }
  const Grid& grid() const { return grid_; }
  absl::Span<const Argument> arguments() const { return arguments_; }
  const void* ValueOf(const Argument& argument) const {
    return &values_[argument.position];
  }
  bool writes_caller_memory() const { return writes_caller_memory_; }

  // As CL_DEVICE_MAX_PARAMETER_SIZE counts them.
  Index ArgumentBytes() const;

  // One line for the log.
  std::string Describe() const;

 private:
  void Append(const Buffer& buffer);
  void Append(const Written& written);
  void Append(const Scalar& scalar);
  void Append(const ScalarPair& pair);
  template <typename Value>
  void Append(const Value& value) {
    static_assert(std::has_unique_object_representations_v<Value> &&
                      sizeof(Value) % sizeof(Index) == 0,
                  "Kernels take Index values, and structs of them.");
    AppendBytes(&value, sizeof value);
  }
  void AppendBytes(const void* bytes, std::size_t size);

  ProgramKey program_;
  const char* kernel_;
  Grid grid_;
  bool writes_caller_memory_ = false;
  absl::InlinedVector<Argument, 12> arguments_;
  absl::InlinedVector<char, 576> values_;
};

class Plan {
 public:
  // Gives back the scratch that was allocated during its life. Launches run one
  // after the other, so later ones can use it again.
  class ScratchScope {
   public:
    explicit ScratchScope(Plan& plan) : plan_(plan), top_(plan.scratch_top_) {}
    ScratchScope(const ScratchScope&) = delete;
    ScratchScope& operator=(const ScratchScope&) = delete;
    ~ScratchScope() { plan_.scratch_top_ = top_; }

   private:
    Plan& plan_;
    Index top_;
  };

  static constexpr Index kScratchAlignment = 128;
  // How many words of the table a scalar takes.
  static constexpr Index kTableWordsPerScalar = 2;

  explicit Plan(Index scratch_limit) : scratch_limit_(scratch_limit) {}

  Launch& Add(const ProgramKey& program, const char* kernel, const Grid& grid) {
    return launches_.emplace_back(program, kernel, grid);
  }

  void KeepOnlyLaunchesOf(const ProgramKey& program);

  // Reserves `count` units of `unit_bytes` and returns their offset in units.
  Index AllocateScratch(Index count, Index unit_bytes);
  // The bytes left, after setting aside the padding of a few allocations.
  Index ScratchAvailable() const;

  // Appends to the table, and returns the index of the first new word.
  Index AddToTable(absl::Span<const std::size_t> offsets);
  Index AddToTable(absl::Span<const Scalar> scalars, DataType type);
  // A table is a buffer, which a call that must allocate nothing cannot have.
  void ForbidCounters() { allows_counters_ = false; }
  bool allows_counters() const { return allows_counters_; }
  // A word that is zero whenever the plan starts, and that a kernel may change.
  Index AddCounterToTable();
  // The table as a kernel argument: null if the plan has none.
  Buffer TableBuffer() const;

  absl::Span<const Launch> launches() const { return launches_; }
  Index scratch_bytes() const { return scratch_bytes_; }
  absl::Span<const Index> table() const { return table_; }

 private:
  absl::InlinedVector<Launch, 4> launches_;
  Index scratch_limit_;
  Index scratch_top_ = 0;
  Index scratch_bytes_ = 0;
  std::vector<Index> table_;
  bool allows_counters_ = true;
};

// Alpha or beta: one value, or each batch entry's from `table` on in the plan's
// table.
struct Factor {
  // NOLINTNEXTLINE(google-explicit-constructor): a scalar is a factor.
  Factor(Scalar shared) : value(shared) {}

  static Factor InTable(Index table) {
    Factor factor(Scalar{});
    factor.table = table;
    return factor;
  }

  bool Is(double number) const { return table == kNoTable && value == number; }

  Factor FromEntry(Index entry) const {
    if (table == kNoTable) return *this;
    return InTable(table + entry * Plan::kTableWordsPerScalar);
  }

  Scalar value;
  Index table = kNoTable;
};

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_PLAN_H_
