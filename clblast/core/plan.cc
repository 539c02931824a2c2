#include "clblast/core/plan.h"

#include <algorithm>
#include <cstring>

#include "absl/strings/str_format.h"

namespace clblast::internal {
namespace {

// Writes the type.value_bytes() that a kernel reads as `scalar`.
void Encode(Scalar scalar, DataType type, void* bytes) {
  const std::complex<float> narrow(scalar);
  std::memcpy(bytes,
              type.is_double() ? static_cast<const void*>(&scalar) : &narrow,
              type.value_bytes());
}

}  // namespace

void Launch::Append(const Buffer& buffer) {
  arguments_.emplace_back().buffer = buffer;
}

void Launch::Append(const Written& written) {
  writes_caller_memory_ |= written.buffer.kind == Buffer::Kind::kCaller;
  Append(written.buffer);
}

void Launch::Append(const Scalar& scalar) {
  std::array<char, sizeof(Scalar)> bytes;
  Encode(scalar, program_.types.input, bytes.data());
  AppendBytes(bytes.data(), program_.types.input.value_bytes());
}

void Launch::Append(const ScalarPair& pair) {
  const Index size = program_.types.input.value_bytes();
  std::array<char, sizeof pair> bytes;
  Encode(pair.first, program_.types.input, bytes.data());
  Encode(pair.second, program_.types.input, bytes.data() + size);
  AppendBytes(bytes.data(), 2 * size);
}

void Launch::AppendBytes(const void* bytes, std::size_t size) {
  const std::size_t position = values_.size();
  values_.resize(position + size);
  std::memcpy(&values_[position], bytes, size);
  Argument& argument = arguments_.emplace_back();
  argument.position = position;
  argument.size = size;
}

Index Launch::ArgumentBytes() const {
  Index bytes = 0;
  for (const Argument& argument : arguments_) {
    bytes += argument.size > 0 ? argument.size : sizeof(cl_mem);
  }
  return bytes;
}

std::string Launch::Describe() const {
  return absl::StrFormat("%s: %s, %d groups of %d, %s", program_.source->name,
                         kernel_, grid_.groups, grid_.group_size,
                         program_.Defines());
}

void Plan::KeepOnlyLaunchesOf(const ProgramKey& program) {
  const auto is_other = [&](const Launch& launch) {
    return !(launch.program() == program);
  };
  launches_.erase(std::remove_if(launches_.begin(), launches_.end(), is_other),
                  launches_.end());
}

Index Plan::AllocateScratch(Index count, Index unit_bytes) {
  const Index start = RoundUp(scratch_top_, kScratchAlignment);
  scratch_top_ = start + count * unit_bytes;
  scratch_bytes_ = std::max(scratch_bytes_, scratch_top_);
  return start / unit_bytes;
}

Index Plan::ScratchAvailable() const {
  return std::max<Index>(0,
                         scratch_limit_ - scratch_top_ - 8 * kScratchAlignment);
}

Index Plan::AddToTable(absl::Span<const std::size_t> offsets) {
  const Index first = table_.size();
  table_.insert(table_.end(), offsets.begin(), offsets.end());
  return first;
}

Index Plan::AddToTable(absl::Span<const Scalar> scalars, DataType type) {
  const Index first = RoundUp(table_.size(), kTableWordsPerScalar);
  table_.resize(first + scalars.size() * kTableWordsPerScalar);
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    Encode(scalars[i], type, &table_[first + i * kTableWordsPerScalar]);
  }
  return first;
}

Index Plan::AddCounterToTable() {
  table_.push_back(0);
  return table_.size() - 1;
}

Buffer Plan::TableBuffer() const {
  return {table_.empty() ? Buffer::Kind::kNone : Buffer::Kind::kTable, nullptr};
}

}  // namespace clblast::internal
