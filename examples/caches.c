/* Times a first SGEMM, which needs its program, a second one, and one after the
 * cache in memory has been cleared. With the argument "fill", every kernel is
 * compiled beforehand, which takes minutes. Run it twice to see the disk cache.
 */

#define _POSIX_C_SOURCE 199309L /* NOLINT: for clock_gettime. */

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "clblast_c.h"

enum { kSide = 512 };

static double Now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Returns 0 if the step that began at `start` has failed. */
static int Report(const char* step, double start, CLBlastStatusCode status) {
  if (status != CLBlastSuccess) {
    fprintf(stderr, "%s\n", CLBlastGetLastErrorMessage());
    return 0;
  }
  printf("%-22s %8.3f s\n", step, Now() - start);
  return 1;
}

static int TimeGemm(const char* step, cl_command_queue queue, cl_mem a,
                    cl_mem c) {
  const double start = Now();
  const CLBlastStatusCode status = CLBlastSgemm(
      CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, kSide,
      kSide, kSide, 1, a, 0, kSide, a, 0, kSide, 0, c, 0, kSide, &queue, NULL);
  clFinish(queue);
  return Report(step, start, status);
}

int main(int argc, char** argv) {
  static float values[kSide * kSide];
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) !=
          CL_SUCCESS) {
    fprintf(stderr, "There is no OpenCL device.\n");
    return 1;
  }
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem a = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values,
                            values, NULL);
  cl_mem c =
      clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof values, NULL, NULL);

  int ok = 1;
  if (argc > 1 && strcmp(argv[1], "fill") == 0) {
    const double start = Now();
    ok = Report("CLBlastFillCache", start, CLBlastFillCache(device));
  }
  ok = ok && TimeGemm("First SGEMM", queue, a, c) &&
       TimeGemm("Second SGEMM", queue, a, c) &&
       CLBlastClearCache() == CLBlastSuccess &&
       TimeGemm("After clearing memory", queue, a, c);

  clReleaseMemObject(c);
  clReleaseMemObject(a);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return !ok;
}
