#include "clblast/database/kernel_names.h"

namespace clblast::internal {
namespace {

template <auto kMember>
constexpr KernelName Named(const char* name) {
  return {name,
          [](Parameters& parameters) { return (parameters.*kMember).Fields(); },
          [](const Parameters& parameters, const DeviceInfo& device,
             Precision precision) {
            return (parameters.*kMember).Check(device, precision);
          }};
}

constexpr KernelName kKernelNames[] = {
    Named<&Parameters::map>("Xaxpy"),
    Named<&Parameters::reduce>("Xdot"),
    Named<&Parameters::matvec>("Xgemv"),
    Named<&Parameters::matvec_down>("XgemvFast"),
    Named<&Parameters::matvec_across>("XgemvFastRot"),
    Named<&Parameters::rank_update>("Xger"),
    Named<&Parameters::vector_solve>("TrsvRoutine"),
    Named<&Parameters::matrix_solve>("Invert"),
    Named<&Parameters::convolution_direct>("Xconvgemm"),
    Named<&Parameters::gemm>("Xgemm"),
    Named<&Parameters::gemm_direct>("XgemmDirect"),
    Named<&Parameters::gemm_routine>("GemmRoutine"),
    Named<&Parameters::copy>("Copy"),
    Named<&Parameters::pad>("Pad"),
    Named<&Parameters::transpose>("Transpose"),
    Named<&Parameters::pad_transpose>("Padtranspose"),
};

}  // namespace

absl::Span<const KernelName> KernelNames() { return kKernelNames; }

const KernelName* FindKernelName(absl::string_view name) {
  for (const KernelName& kernel : kKernelNames) {
    if (name == kernel.name) return &kernel;
  }
  return nullptr;
}

}  // namespace clblast::internal
