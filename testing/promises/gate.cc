#include "testing/promises/gate.h"

#include <chrono>
#include <utility>
#include <vector>

#include "gtest/gtest.h"

namespace clblast::testing {
namespace {

std::function<void()> Hold(const cl::CommandQueue& queue) {
  cl::UserEvent event(queue.getInfo<CL_QUEUE_CONTEXT>());
  const std::vector<cl::Event> events = {event};
  queue.enqueueBarrierWithWaitList(&events);
  return [event]() mutable { event.setStatus(CL_COMPLETE); };
}

}  // namespace

Gate::Gate(const cl::CommandQueue& queue) : Gate(Hold(queue)) {}

Gate::Gate(std::function<void()> open)
    : keeper_([open = std::move(open), is_done = is_done_.get_future()] {
        if (is_done.wait_for(std::chrono::minutes(3)) !=
            std::future_status::ready) {
          ADD_FAILURE() << "a call waits for work that is held back";
        }
        open();
      }) {}

Gate::~Gate() {
  is_done_.set_value();
  keeper_.join();
}

}  // namespace clblast::testing
