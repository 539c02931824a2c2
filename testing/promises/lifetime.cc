// Usage: lifetime SCENARIO [LIBRARY]
// With no arguments, lists the scenarios. Otherwise works on the device at an
// awkward time in a process's life: through the shared library, or without one
// through a kernel of its own.

#include <dlfcn.h>

#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "clblast/device_list/device_list.h"
#include "clblast_c.h"

namespace {

constexpr size_t kSide = 256;

const char* library_path = nullptr;
void* library = nullptr;
cl_context context = nullptr;
cl_command_queue queue = nullptr;
cl_mem ones = nullptr;
cl_mem product = nullptr;

void Require(bool holds, const char* claim) {
  if (holds) return;
  std::cerr << "It is not so that " << claim << ".\n";
  std::_Exit(1);
}

void Start() {
  cl_device_id device = clblast::internal::DeviceAt().id;
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueue(context, device, 0, nullptr);
  std::vector<float> values(kSide * kSide, 1);
  for (cl_mem* buffer : {&ones, &product}) {
    *buffer =
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR,
                       values.size() * sizeof(float), values.data(), nullptr);
  }
}

// Like any useful kernel it takes a value, for whose size POCL consults a
// static table.
void MultiplyBare() {
  static cl_kernel kernel = [] {
    const char* source =
        "kernel void Multiply(global float* a, global float* c, long n) {"
        "  const int i = get_global_id(0); float sum = 0;"
        "  for (int k = 0; k < n; ++k) sum += a[i % n + n * k] * a[k];"
        "  c[i] = sum; }";
    cl_program program =
        clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
    return clCreateKernel(program, "Multiply", nullptr);
  }();
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &ones);
  clSetKernelArg(kernel, 1, sizeof(cl_mem), &product);
  clSetKernelArg(kernel, 2, sizeof kSide, &kSide);
  const size_t items = kSide * kSide;
  Require(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0,
                                 nullptr, nullptr) == CL_SUCCESS,
          "the launch succeeds");
}

// Only enqueues.
void Multiply() {
  if (library_path == nullptr) return MultiplyBare();
  if (library == nullptr) library = dlopen(library_path, RTLD_NOW);
  Require(library != nullptr, "the library loads");
  const auto sgemm =
      reinterpret_cast<decltype(&CLBlastSgemm)>(dlsym(library, "CLBlastSgemm"));
  const auto call = [&](size_t m) {
    return sgemm(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo,
                 m, kSide, kSide, 1, ones, 0, kSide, ones, 0, kSide, 0, product,
                 0, kSide, &queue, nullptr);
  };
  // An error leaves a message, which is the thread's own state.
  Require(call(0) == CLBlastInvalidDimension, "a bad call is refused");
  Require(call(kSide) == CLBlastSuccess, "the call succeeds");
}

void MultiplyAndCheck() {
  std::vector<float> values(kSide * kSide);
  const size_t bytes = values.size() * sizeof(float);
  clEnqueueWriteBuffer(queue, product, CL_TRUE, 0, bytes, values.data(), 0,
                       nullptr, nullptr);
  Multiply();
  clEnqueueReadBuffer(queue, product, CL_TRUE, 0, bytes, values.data(), 0,
                      nullptr, nullptr);
  Require(values == std::vector<float>(values.size(), kSide),
          "the result is right");
}

void LeaveWorkInFlight() {
  MultiplyAndCheck();
  for (int i = 0; i < 100; ++i) Multiply();
  clFlush(queue);
}

struct CallsWhenDestroyed {
  ~CallsWhenDestroyed() {
    if (is_armed) MultiplyAndCheck();
  }
  bool is_armed = false;
};

// Made before the library is loaded, and so destroyed after all that it has.
CallsWhenDestroyed static_object;
thread_local CallsWhenDestroyed thread_object;

void ReleaseEverything() {
  MultiplyAndCheck();
  clReleaseMemObject(ones);
  clReleaseMemObject(product);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}

void Unload() {
  for (int round = 0; round < 3; ++round) {
    LeaveWorkInFlight();
    if (library != nullptr) Require(dlclose(library) == 0, "dlclose succeeds");
    library = nullptr;
  }
}

}  // namespace

int main(int count, char** arguments) try {
  const std::map<std::string, void (*)()> scenarios = {
      {"return_after_one_call", MultiplyAndCheck},
      {"return_after_releasing", ReleaseEverything},
      {"return_with_work_in_flight", LeaveWorkInFlight},
      {"exit_with_work_in_flight",
       [] {
         LeaveWorkInFlight();
         std::exit(0);
       }},
      {"exit_from_a_thread",
       [] {
         std::thread([] {
           LeaveWorkInFlight();
           std::exit(0);
         }).join();
       }},
      {"static_destructor",
       [] {
         MultiplyAndCheck();
         static_object.is_armed = true;
       }},
      {"first_call_in_a_static_destructor",
       [] { static_object.is_armed = true; }},
      {"thread_local_destructor",
       [] {
         std::thread([] {
           thread_object.is_armed = true;
           MultiplyAndCheck();
         }).join();
       }},
      {"dlclose", Unload}};
  if (count < 2) {
    for (const auto& [name, scenario] : scenarios) std::cout << name << "\n";
    return 0;
  }
  library_path = arguments[2];
  Start();
  scenarios.at(arguments[1])();
  return 0;
} catch (const std::exception& exception) {
  std::cerr << exception.what() << "\n";
  return 1;
}
