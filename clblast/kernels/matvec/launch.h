// The host's side of arguments.cl, and the variants that use it.

#ifndef CLBLAST_KERNELS_MATVEC_LAUNCH_H_
#define CLBLAST_KERNELS_MATVEC_LAUNCH_H_

#include <optional>

#include "clblast/kernels/matvec/matvec.h"
#include "clblast/kernels/task_queue.h"
#include "clblast/kernels/variant.h"

namespace clblast::internal {

// An argument of every kernel. Some use only the operands.
struct MatvecLayout {
  MatrixLayout a;
  VectorLayout x;
  VectorLayout y;
  Index tile_rows = 0;
  Index tile_columns = 0;
  Index row_tiles = 0;
  Index first_across_split = 0;
  Index log_group_m = 0;
  Index partials = -1;  // The byte in scratch, or -1 to write y.
};

// How a variant would take a problem.
struct MatvecLaunch {
  ProgramKey program;
  const char* kernel;
  Grid grid;
  MatvecLayout layout;
  Index splits;                  // With several, a second launch adds them up.
  double seconds;                // The kernel's own estimate.
  bool may_overwrite_x = false;  // It reads all of x before it writes.
  std::optional<TaskQueue> queue = std::nullopt;  // If the kernel takes one.
};

// The time for the elements that `a` stores to come from memory.
double ReadSeconds(const Planner& planner, const MatrixView& a);

double MatvecSeconds(const Planner& planner, const MatvecProblem& problem,
                     const MatvecLaunch& launch);
void AppendMatvecLaunch(const Planner& planner, const MatvecProblem& problem,
                        MatvecLaunch launch);

// A variant's estimate. Most also give their launch, since a small call has no
// time to plan it twice.
struct MatvecOffer {
  double seconds = kNever;
  std::optional<MatvecLaunch> launch = std::nullopt;
};

struct MatvecVariant {
  MatvecOffer (*offer)(const Planner& planner, const MatvecProblem& problem);
  // For offers without a launch.
  void (*append)(const Planner& planner,
                 const MatvecProblem& problem) = nullptr;
};

// From a function that gives a launch, or none if it does not take a problem.
template <std::optional<MatvecLaunch> kPlan(const Planner&,
                                            const MatvecProblem&)>
constexpr MatvecVariant kVariantOf = {
    [](const Planner& planner, const MatvecProblem& problem) {
      MatvecOffer offer = {kNever, kPlan(planner, problem)};
      if (offer.launch) {
        offer.seconds = MatvecSeconds(planner, problem, *offer.launch);
      }
      return offer;
    }};

// The column-major matrix that `a` or its transpose is. That of a mirrored
// matrix has the same values as `a`.
MatrixView AsStored(const MatrixView& a);

extern const MatvecVariant kCpuSmallMatvec, kCpuMatvec, kGeneralMatvec,
    kSymmetricRowsMatvec, kSymmetricMatvec, kTilesMatvec, kRowsMatvec;

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_MATVEC_LAUNCH_H_
