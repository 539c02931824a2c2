// Multiplies two small matrices on the first OpenCL device, in C.

#include <stdio.h>
#include <stdlib.h>

#include "clblast_c.h"

static void Check(int error, const char* step) {
  if (error == CL_SUCCESS) return;
  fprintf(stderr, "%s failed with error %d\n", step, error);
  exit(EXIT_FAILURE);
}

static cl_mem Upload(cl_context context, float* values, size_t bytes) {
  cl_int error;
  cl_mem buffer =
      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values, &error);
  Check(error, "clCreateBuffer");
  return buffer;
}

int main(void) {
  const size_t m = 2;
  const size_t n = 2;
  const size_t k = 3;
  float a[] = {1, 2, 3, 4, 5, 6};     // m x k, row by row
  float b[] = {7, 8, 9, 10, 11, 12};  // k x n
  float c[4] = {0};

  cl_platform_id platform;
  cl_device_id device;
  cl_int error;
  Check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
  Check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL),
        "clGetDeviceIDs");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
  Check(error, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &error);
  Check(error, "clCreateCommandQueue");
  cl_mem a_buffer = Upload(context, a, sizeof a);
  cl_mem b_buffer = Upload(context, b, sizeof b);
  cl_mem c_buffer = Upload(context, c, sizeof c);

  // C = 1 A B + 0 C. The call only enqueues: the event tells when it is done.
  cl_event done;
  Check(CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo,
                     CLBlastTransposeNo, m, n, k, 1.0f, a_buffer, 0, k,
                     b_buffer, 0, n, 0.0f, c_buffer, 0, n, &queue, &done),
        "CLBlastSgemm");
  Check(clEnqueueReadBuffer(queue, c_buffer, CL_TRUE, 0, sizeof c, c, 1, &done,
                            NULL),
        "clEnqueueReadBuffer");
  printf("A B is\n%g %g\n%g %g\n", c[0], c[1], c[2], c[3]);

  clReleaseEvent(done);
  clReleaseMemObject(c_buffer);
  clReleaseMemObject(b_buffer);
  clReleaseMemObject(a_buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return EXIT_SUCCESS;
}
