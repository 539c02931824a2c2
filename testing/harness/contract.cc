#include "testing/harness/contract.h"

#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gtest/gtest.h"

namespace clblast::testing {
namespace {

using Operands = std::deque<Operand>;
using S = StatusCode;

std::vector<Bytes> DownloadAll(const Operands& operands) {
  std::vector<Bytes> all;
  for (const Operand& operand : operands) all.push_back(operand.Download());
  return all;
}

void UploadAll(Operands& operands) {
  for (Operand& operand : operands) operand.Upload();
}

// With `value` in place of `argument`, the call must fail with `status`.
template <typename T>
void ExpectRefusal(const ApiCall& call, T& argument, T value,
                   StatusCode status) {
  std::swap(argument, value);
  cl_event event = nullptr;
  EXPECT_EQ(call.run(&Device().queue(), &event), status)
      << GetLastErrorMessage();
  EXPECT_EQ(event, nullptr);
  EXPECT_NE(GetLastErrorMessage(), "");
  std::swap(argument, value);
}

void CheckRefusals(const ApiCall& call, Operands& operands) {
  constexpr size_t kHuge = std::numeric_limits<size_t>::max();
  UploadAll(operands);
  EXPECT_EQ(call.run(nullptr, nullptr), S::kInvalidCommandQueue);
  for (size_t* size : call.sizes) {
    ExpectRefusal<size_t>(call, *size, 0, S::kInvalidDimension);
  }
  if (call.batch_count != nullptr) {
    ExpectRefusal<size_t>(call, *call.batch_count, 0, S::kInvalidBatchCount);
  }
  for (Operand& operand : operands) {
    SCOPED_TRACE(std::string("operand ") + operand.letter);
    const Blame blame = BlameFor(operand.letter);
    if (operand.min_step > 0) {
      ExpectRefusal(call, operand.step, operand.min_step - 1, blame.step);
    }
    for (const size_t huge : {kHuge, kHuge / 2 + 1}) {
      if (operand.step > 0) ExpectRefusal(call, operand.step, huge, blame.size);
      if (operand.stride > 0) {
        ExpectRefusal(call, operand.stride, huge, blame.size);
      }
      size_t& offset =
          operand.is_listed ? operand.offsets.back() : operand.offsets.front();
      ExpectRefusal(call, offset, huge, blame.size);
    }
    if (operand.stride > 0 && operand.is_output) {
      ExpectRefusal<size_t>(call, operand.stride, 0, S::kInvalidDimension);
    }
    ExpectRefusal(call, operand.device_buffer, cl::Buffer(), blame.buffer);
    const Bytes too_few(
        operand.RequiredElements() * ElementBytes(operand.precision) - 1);
    ExpectRefusal(call, operand.device_buffer, Upload(too_few), blame.size);
  }
  for (const Operand& operand : operands) {
    EXPECT_TRUE(operand.Download() == operand.uploaded);
  }
}

void CheckExactBuffers(const ApiCall& call, Operands& operands,
                       std::vector<Bytes> results) {
  for (size_t i = 0; i < operands.size(); ++i) {
    operands[i].Upload(operands[i].RequiredElements());
    results[i].resize(operands[i].uploaded.size());
  }
  ASSERT_EQ(call.run(&Device().queue(), nullptr), S::kSuccess)
      << GetLastErrorMessage();
  EXPECT_EQ(GetLastErrorMessage(), "");
  EXPECT_TRUE(DownloadAll(operands) == results);
}

// Each operand lies in the middle of a larger buffer, at the least alignment.
void CheckSubBuffers(const ApiCall& call, Operands& operands,
                     const std::vector<Bytes>& results) {
  const size_t margin =
      Device().device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8;
  const auto with_margins = [margin](Bytes bytes) {
    bytes.insert(bytes.begin(), margin, 0xff);
    bytes.insert(bytes.end(), margin, 0xff);
    return bytes;
  };
  UploadAll(operands);
  std::vector<cl::Buffer> parents;
  for (Operand& operand : operands) {
    const cl_buffer_region region = {margin, operand.uploaded.size()};
    operand.device_buffer =
        parents.emplace_back(Upload(with_margins(operand.uploaded)))
            .createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  }
  ASSERT_EQ(call.run(&Device().queue(), nullptr), S::kSuccess)
      << GetLastErrorMessage();
  for (size_t i = 0; i < operands.size(); ++i) {
    EXPECT_TRUE(Download<unsigned char>(parents[i]) == with_margins(results[i]))
        << "the sub-buffer of " << operands[i].letter;
  }
}

// A call that waited for the queue would never return.
void CheckHeldQueue(const ApiCall& call, Operands& operands,
                    const std::vector<Bytes>& results,
                    cl_command_queue_properties properties) {
  UploadAll(operands);
  cl::CommandQueue queue(Device().context, Device().device, properties);
  cl::UserEvent gate(Device().context);
  const std::vector<cl::Event> gates = {gate};
  queue.enqueueBarrierWithWaitList(&gates);
  cl::Event event;
  const StatusCode status = call.run(&queue(), &event());
  gate.setStatus(CL_COMPLETE);
  ASSERT_EQ(status, S::kSuccess) << GetLastErrorMessage();
  // Reading through another queue shows that the event covers the whole call.
  event.wait();
  EXPECT_TRUE(DownloadAll(operands) == results);
}

}  // namespace

Blame BlameFor(char letter) {
  const std::map<char, Blame> blames = {
      {'A', {S::kInvalidLeadDimA, S::kInvalidMatrixA, S::kInsufficientMemoryA}},
      {'B', {S::kInvalidLeadDimB, S::kInvalidMatrixB, S::kInsufficientMemoryB}},
      {'C', {S::kInvalidLeadDimC, S::kInvalidMatrixC, S::kInsufficientMemoryC}},
      {'X',
       {S::kInvalidIncrementX, S::kInvalidVectorX, S::kInsufficientMemoryX}},
      {'Y',
       {S::kInvalidIncrementY, S::kInvalidVectorY, S::kInsufficientMemoryY}},
      {'Z',
       {S::kInvalidIncrementZ, S::kInvalidVectorZ, S::kInsufficientMemoryZ}},
      {'S',
       {S::kSuccess, S::kInvalidVectorScalar, S::kInsufficientMemoryScalar}},
  };
  return blames.at(letter);
}

void CheckContract(const ApiCall& call, Operands& operands) {
  const std::vector<Bytes> results = DownloadAll(operands);
  CheckRefusals(call, operands);
  CheckExactBuffers(call, operands, results);
  CheckSubBuffers(call, operands, results);
  CheckHeldQueue(call, operands, results, 0);
  CheckHeldQueue(call, operands, results, OutOfOrder());
}

}  // namespace clblast::testing
