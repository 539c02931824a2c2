#include "clblast/tuning/routine_kernels.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace clblast::internal {
namespace {

constexpr RoutineKernels kTable[] = {
    {"Rot Rotm Swap Scal Copy Axpy Had AxpyBatched", "Xaxpy", ""},
    {"Dot Dotu Dotc Nrm2 Asum Sum Amax Amin Max Min", "Xdot", ""},
    {"Gemv Trmv Tpmv", "XgemvFast XgemvFastRot", "Xgemv"},
    {"Hemv Hpmv Symv Spmv", "XgemvFast", "Xgemv"},
    {"Gbmv Hbmv Sbmv Tbmv", "Xgemv", ""},
    {"Trsv", "TrsvRoutine XgemvFast XgemvFastRot", ""},
    {"Tpsv", "TrsvRoutine XgemvFast XgemvFastRot", "Xgemv"},
    {"Tbsv", "TrsvRoutine Xgemv", ""},
    {"Ger Geru Gerc Her Hpr Her2 Hpr2 Syr Spr Syr2 Spr2", "Xger", ""},
    {"Gemm", "Xgemm XgemmDirect GemmRoutine",
     "Copy Pad Transpose Padtranspose Xgemv XgemvFast XgemvFastRot"},
    {"Symm Hemm Syrk Herk Syr2k Her2k Trmm GemmBatched GemmStridedBatched",
     "Xgemm XgemmDirect GemmRoutine", "Copy Pad Transpose Padtranspose"},
    {"Trsm", "Invert Xgemm XgemmDirect GemmRoutine",
     "TrsvRoutine XgemvFast XgemvFastRot Copy Pad Transpose Padtranspose"},
    {"Omatcopy", "Copy Pad Transpose Padtranspose", ""},
    {"Im2col Col2im", "Copy", ""},
    {"Convgemm", "Xconvgemm Xgemm GemmRoutine",
     "Copy Pad Transpose Padtranspose"},
};

}  // namespace

absl::Span<const RoutineKernels> RoutineKernelsTable() { return kTable; }

const RoutineKernels* KernelsOfRoutine(absl::string_view routine) {
  for (const RoutineKernels& row : kTable) {
    for (const std::string& name : Words(row.routines)) {
      if (absl::EqualsIgnoreCase(name, routine)) return &row;
    }
  }
  return nullptr;
}

std::vector<std::string> Words(absl::string_view list) {
  return absl::StrSplit(list, ' ', absl::SkipEmpty());
}

}  // namespace clblast::internal
