#include "testing/properties/bad_arguments.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "testing/harness/contract.h"
#include "testing/harness/interposer.h"

namespace clblast::testing {
namespace {

__extension__ using Wide = unsigned __int128;

template <typename Container>
auto& AnyOf(Container& choices, std::mt19937& random) {
  return choices[random() % std::size(choices)];
}

// Calls with no launch, since other valid arguments have no reference.
StatusCode StatusOf(const PreparedCall& prepared) {
  struct : DryRun {
    cl_int Before(absl::string_view function) override {
      has_only_asked &= function.substr(0, 5) == "clGet";
      return CL_SUCCESS;
    }
    bool has_only_asked = true;
  } hooks;
  // The first call in a context retains it, whatever its arguments.
  DryRun first;
  WithHooks(first,
            [&] { return prepared.call.run(&Device().queue(), nullptr); });
  cl::Event event;
  const StatusCode status = WithHooks(
      hooks, [&] { return prepared.call.run(&Device().queue(), &event()); });
  const bool is_refused = status != StatusCode::kSuccess;
  EXPECT_EQ(event() == nullptr, is_refused);
  EXPECT_EQ(GetLastErrorMessage().empty(), !is_refused);
  EXPECT_TRUE(!is_refused || hooks.has_only_asked);
  Device().queue.finish();
  return status;
}

// For an argument that is multiplied by `factor`, and fits up to `most`.
size_t DrawValue(size_t most, size_t factor, std::mt19937& random) {
  const size_t wraps = SIZE_MAX / std::max<size_t>(factor, 1) + 1;
  const size_t centres[] = {1,
                            most,
                            most,
                            wraps,
                            wraps / 2,
                            wraps / 8,
                            size_t{1} << (31 + random() % 33)};
  return AnyOf(centres, random) + random() % 3 - 1;
}

void ChangeAnOperand(const PreparedCall& prepared, std::mt19937& random) {
  Operand& o = AnyOf(prepared.operands, random);
  const size_t held = o.values.size();
  const size_t spare = held - o.RequiredElements();
  const size_t more_items = o.is_listed ? 0 : o.offsets.size() - 1;
  // A minimum of 0 hides how long the lines are.
  const size_t more_lines =
      o.min_step > 0 ? (o.extent - o.min_step) / o.step : 0;
  const size_t last_line = o.extent - more_lines * o.step;

  size_t* argument = o.is_listed ? &AnyOf(o.offsets, random) : &o.offsets[0];
  size_t factor = 1;
  const char* name = "offset";
  if (o.min_step > 0 && random() % 2 == 0) {
    std::tie(argument, factor, name) = std::tuple(&o.step, more_lines, "step");
  } else if (more_items > 0 && random() % 2 == 0) {
    std::tie(argument, factor, name) =
        std::tuple(&o.stride, more_items, "stride");
  }
  size_t value = DrawValue(*argument + spare / std::max<size_t>(factor, 1),
                           factor, random);
  if (o.is_real_part) value -= value % 2;
  SCOPED_TRACE(absl::StrCat("the ", name, " of ", std::string(1, o.letter),
                            " is ", value));
  std::swap(*argument, value);

  const size_t offset =
      o.is_listed ? *std::max_element(o.offsets.begin(), o.offsets.end())
                  : o.offsets[0];
  const Wide needed = Wide{offset} + Wide{o.stride} * more_items +
                      Wide{o.step} * more_lines + last_line;
  StatusCode expected =
      needed > held ? BlameFor(o.letter).size : StatusCode::kSuccess;
  if (o.step < o.min_step) expected = BlameFor(o.letter).step;
  if (more_items > 0 && o.is_output && o.stride == 0) {
    expected = StatusCode::kInvalidDimension;
  }
  EXPECT_EQ(StatusOf(prepared), expected) << GetLastErrorMessage();
  // A step that is never taken changes nothing, however long it is.
  if (expected == StatusCode::kSuccess && factor == 0) prepared.RunAndCheck();
  std::swap(*argument, value);
}

void ChangeASize(const PreparedCall& prepared, std::mt19937& random) {
  std::vector<size_t*> sizes = prepared.call.sizes;
  if (prepared.call.batch_count != nullptr) {
    sizes.push_back(prepared.call.batch_count);
  }
  if (sizes.empty()) return;
  size_t* size = AnyOf(sizes, random);
  const size_t impossible[] = {0, SIZE_MAX - random() % 3,
                               (size_t{1} << (49 + random() % 15)) + *size};
  const size_t value = std::exchange(*size, AnyOf(impossible, random));
  EXPECT_NE(StatusOf(prepared), StatusCode::kSuccess) << "a size is " << *size;
  *size = value;
}

void ChangeAnOption(const PreparedCall& prepared, std::mt19937& random) {
  if (prepared.call.options.empty()) return;
  void* option = AnyOf(prepared.call.options, random);
  int value = 0;
  std::memcpy(&value, option, sizeof value);
  // Options of one kind are less than 3 apart, and the kinds 10.
  const int others[] = {0, -1, value - 3, value + 3, value + 10, INT32_MIN};
  const int other = AnyOf(others, random);
  std::memcpy(option, &other, sizeof other);
  EXPECT_EQ(StatusOf(prepared), StatusCode::kInvalidValue)
      << "an option is " << other << ", for " << value;
  std::memcpy(option, &value, sizeof value);
}

}  // namespace

void CheckWithOneArgumentChanged(const PreparedCall& prepared,
                                 std::mt19937& random) {
  constexpr decltype(&ChangeASize) kChanges[] = {
      ChangeAnOperand, ChangeAnOperand, ChangeASize, ChangeAnOption};
  AnyOf(kChanges, random)(prepared, random);
}

}  // namespace clblast::testing
