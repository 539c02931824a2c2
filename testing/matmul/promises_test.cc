// The promises of docs/promises.md, for a Matmul of several launches.

#include <chrono>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "testing/harness/interposer.h"
#include "testing/matmul/product.h"

namespace clblast::testing {
namespace {

// Its weights are converted in scratch, and its batches need a table.
Product SeveralLaunches() {
  Product product = {Type::kQ4_0, Type::kFloat, Type::kFloat, {6, 5, 32}};
  product.a = product.b = product.d = {{0, 1, 2, 3}, 1, 1};
  product.a.order = kByRows.order;
  product.shape.n = 70;
  product.a_batch = {2, 3};
  product.b_batch = {3, 2};
  product.d_batch = {6, 6};
  product.bias = {Type::kFloat, 0b1101};
  return product;
}

cl_int StateOf(const cl::Event& event) {
  return event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
}

// `call` gets a wait list, and where its event goes.
template <typename Call>
void ExpectToWait(const Call& call) {
  cl::UserEvent gate(Device().context);
  cl::Event done;
  ASSERT_EQ(call({gate()}, &done()), StatusCode::kSuccess);
  Device().queue.flush();
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_GT(StateOf(done), CL_RUNNING);
  gate.setStatus(CL_COMPLETE);
  done.wait();
}

TEST(MatmulPromisesTest, NothingStartsBeforeTheWaitList) {
  if (IsSimulated()) GTEST_SKIP() << "its flush waits";
  for (const cl_command_queue_properties properties :
       {cl_command_queue_properties{0}, OutOfOrder()}) {
    const ScopedDevice device(AnotherQueue(Device().context, properties));
    for (const std::size_t m : {6, 0}) {
      Product product = SeveralLaunches();
      product.shape.m = m;
      Operands x(product);
      ExpectToWait(
          [&](const std::vector<cl_event>& wait_list, cl_event* event) {
            return x.Enqueue(wait_list, event);
          });
      EXPECT_TRUE(x.HaveTheRightResult());
    }
    HostTensor from(Type::kQ4_0, {2, 32, 1, 1}, kByRows),
        to(Type::kFloat, from.sizes(), kByRows);
    ExpectToWait([&](const std::vector<cl_event>& wait_list, cl_event* event) {
      return clblast::Convert(from.Upload(), to.Upload(), &Device().queue(),
                              wait_list, event);
    });
  }
}

TEST(MatmulPromisesTest, ThreadsShareAQueueAndGetTheSameBits) {
  std::vector<std::vector<unsigned char>> results(4);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (std::vector<unsigned char>& result : results) {
    threads.emplace_back([&] {
      Operands x(SeveralLaunches());
      for (int call = 0; call < 5; ++call) {
        EXPECT_EQ(x.Enqueue(), StatusCode::kSuccess);
      }
      EXPECT_TRUE(x.HaveTheRightResult());
      result = x.result_bytes();
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(results, ::testing::Each(results[0]));
}

TEST(MatmulPromisesTest, AFaultGivesAStatusOrARightResult) {
  const Product product = SeveralLaunches();
  ASSERT_TRUE(IsRight(product));
  int refusals = 0;
  for (int victim = 0;; ++victim) {
    Operands x(product);
    OneFault hooks(victim);
    cl::Event event;
    if (WithHooks(hooks, [&] { return x.Enqueue({}, &event()); }) ==
        StatusCode::kSuccess) {
      EXPECT_TRUE(x.HaveTheRightResult()) << victim;
    } else {
      ++refusals;
      EXPECT_EQ(event(), nullptr);
      EXPECT_NE(GetLastErrorMessage(), "");
      Device().queue.finish();
    }
    if (!hooks.has_struck()) break;
  }
  EXPECT_GT(refusals, 0);
  EXPECT_TRUE(IsRight(product));
}

}  // namespace
}  // namespace clblast::testing
