#include "clblast/tuning/workloads.h"

#include <algorithm>

#include "clblast/routines/routines.h"

namespace clblast::internal {
namespace {

using Buffers = Workload::Buffers;

constexpr Layout kColumns = Layout::kColMajor;
constexpr Transpose kNo = Transpose::kNo;

bool IsOneOf(absl::string_view kernel,
             std::initializer_list<absl::string_view> names) {
  return std::find(names.begin(), names.end(), kernel) != names.end();
}

Workload VectorWorkload(absl::string_view kernel, std::size_t n, Scalar alpha) {
  if (kernel == "Xaxpy") {
    return {{1.0 * n, 1, 1.0 * n}, [=](const Planner& p, const Buffers& x) {
              return PlanAxpy(p, n, alpha, {x.a, 0, 1}, {x.c, 0, 1});
            }};
  }
  return {{1.0 * n, 1.0 * n, 1}, [=](const Planner& p, const Buffers& x) {
            return PlanDot(p, n, {x.c}, {x.a, 0, 1}, {x.b, 0, 1});
          }};
}

Workload MatvecWorkload(absl::string_view kernel, std::size_t m, std::size_t n,
                        Scalar alpha, Scalar beta) {
  if (kernel == "Xgemv") {
    constexpr std::size_t kBandWidth = Workload::kBandWidth;
    constexpr std::size_t kLd = 2 * kBandWidth + 1;
    return {{1.0 * kLd * n, 1.0 * n, 1.0 * m},
            [=](const Planner& p, const Buffers& x) {
              return PlanGbmv(p, kColumns, kNo, m, n, kBandWidth, kBandWidth,
                              alpha, {x.a, 0, kLd}, {x.b, 0, 1}, beta,
                              {x.c, 0, 1});
            }};
  }
  const bool by_columns = kernel == "XgemvFast";
  return {{1.0 * m * n, 1.0 * n, 1.0 * m},
          [=](const Planner& p, const Buffers& x) {
            return PlanGemv(p, by_columns ? kColumns : Layout::kRowMajor, kNo,
                            m, n, alpha, {x.a, 0, by_columns ? m : n},
                            {x.b, 0, 1}, beta, {x.c, 0, 1});
          }};
}

Workload SolveWorkload(absl::string_view kernel, std::size_t m, std::size_t n) {
  if (kernel == "TrsvRoutine") {
    return {{1.0 * n * n, 1, 1.0 * n},
            [=](const Planner& p, const Buffers& x) {
              return PlanTrsv(p, kColumns, Triangle::kLower, kNo,
                              Diagonal::kNonUnit, n, {x.a, 0, n}, {x.c, 0, 1});
            },
            n};
  }
  return {{1.0 * n * n, 1, 1.0 * n * m},
          [=](const Planner& p, const Buffers& x) {
            return PlanTrsm(p, kColumns, Side::kLeft, Triangle::kLower, kNo,
                            Diagonal::kNonUnit, n, m, 1.0, {x.a, 0, n},
                            {x.c, 0, n});
          },
          n};
}

Workload ConvolutionWorkload(const WorkloadOptions& options) {
  const ConvolutionArgument& g = options.geometry;
  const double padded_pixels = (g.height + 2.0 * g.pad_h) *
                               (g.width + 2.0 * g.pad_w) * options.batch_count;
  return {{padded_pixels * g.channels,
           1.0 * options.num_kernels * g.channels * g.kernel_h * g.kernel_w,
           padded_pixels * options.num_kernels},
          [=](const Planner& p, const Buffers& x) {
            return PlanConvgemm(p, options.geometry, options.num_kernels,
                                options.batch_count, {x.a}, {x.b}, {x.c});
          }};
}

}  // namespace

Workload WorkloadOf(absl::string_view kernel, const Shape& shape,
                    const WorkloadOptions& options) {
  const std::size_t m = shape.m, n = shape.n, k = shape.k;
  const Scalar alpha = options.alpha, beta = options.beta;
  if (IsOneOf(kernel, {"Xaxpy", "Xdot"})) {
    return VectorWorkload(kernel, n, alpha);
  }
  if (IsOneOf(kernel, {"Xgemv", "XgemvFast", "XgemvFastRot"})) {
    return MatvecWorkload(kernel, m, n, alpha, beta);
  }
  if (IsOneOf(kernel, {"Invert", "TrsvRoutine"})) {
    return SolveWorkload(kernel, m, n);
  }
  if (kernel == "Xconvgemm") return ConvolutionWorkload(options);
  if (kernel == "Xger") {
    return {{1.0 * m, 1.0 * n, 1.0 * m * n},
            [=](const Planner& p, const Buffers& x) {
              return PlanGer(p, kColumns, m, n, alpha, {x.a, 0, 1}, {x.b, 0, 1},
                             {x.c, 0, m});
            }};
  }
  if (IsOneOf(kernel, {"Copy", "Pad", "Transpose", "Padtranspose"})) {
    const bool transposes = IsOneOf(kernel, {"Transpose", "Padtranspose"});
    return {
        {1.0 * m * n, 1, 1.0 * m * n}, [=](const Planner& p, const Buffers& x) {
          return PlanOmatcopy(p, kColumns, transposes ? Transpose::kYes : kNo,
                              m, n, alpha, {x.a, 0, m},
                              {x.c, 0, transposes ? n : m});
        }};
  }
  return {{1.0 * m * k, 1.0 * k * n, 1.0 * m * n},
          [=](const Planner& p, const Buffers& x) {
            return PlanGemm(p, kColumns, kNo, kNo, m, n, k, alpha, {x.a, 0, m},
                            {x.b, 0, k}, beta, {x.c, 0, m});
          }};
}

void RouteTo(absl::string_view kernel, Parameters& p) {
  if (kernel == "Xgemm") p.gemm.min_indirect_size = 0;
  if (IsOneOf(kernel, {"XgemmDirect", "Xconvgemm"})) {
    p.gemm.min_indirect_size = kUnbounded;
  }
  if (kernel == "Copy") p.edge_copy = p.copy;
  if (kernel == "Pad") p.copy = p.edge_copy;
  if (kernel == "Transpose") p.edge_transpose = p.transpose;
  if (kernel == "Padtranspose") p.transpose = p.edge_transpose;
}

std::vector<Shape> DefaultShapes(absl::string_view kernel,
                                 const DeviceInfo& device) {
  const std::size_t side =
      device.is_cpu || device.compute_units < 32 ? 1024 : 4096;
  if (IsOneOf(kernel, {"Xaxpy", "Xdot"})) return {{1, 2 * side * side}};
  if (kernel == "Xgemv") return {{64 * side, 64 * side}};
  if (IsOneOf(kernel, {"XgemvFast", "XgemvFastRot", "Xger", "TrsvRoutine"})) {
    return {{2 * side, 2 * side}};
  }
  if (IsOneOf(kernel, {"Pad", "Padtranspose"})) return {{side - 3, side + 5}};
  if (kernel == "XgemmDirect") {
    return {{side / 16, side / 16, side / 16}, {side, 16, side}};
  }
  if (kernel != "GemmRoutine") return {{side, side, side}};
  // One size between each two thresholds, as far as the direct kernel could
  // win.
  std::vector<Shape> cubes;
  for (const std::size_t size : {32, 64, 128, 256, 512, 640, 1024}) {
    if (size <= side / 4 || !device.is_cpu) cubes.push_back({size, size, size});
  }
  return cubes;
}

}  // namespace clblast::internal
