// The functions of clblast_c.h that do more than forward their arguments.

#include "clblast/api/boundary.h"
#include "clblast/api/c_values.h"
#include "clblast/api/precision.h"
#include "clblast/core/error.h"
#include "clblast/dispatch/devices.h"
#include "clblast_c.h"

namespace internal = clblast::internal;

CLBlastStatusCode CLBlastOverrideParameters(cl_device_id device,
                                            const char* kernel_name,
                                            CLBlastPrecision precision,
                                            size_t num_parameters,
                                            const char** parameters_names,
                                            const size_t* parameters_values) {
  return internal::ToC(
      internal::AtBoundary("OverrideParameters", [&]() -> absl::Status {
        if (kernel_name == nullptr) {
          return internal::Error(clblast::StatusCode::kInvalidOverrideKernel,
                                 "kernel_name is null");
        }
        internal::ParameterMap parameters;
        for (size_t i = 0; i < num_parameters; ++i) {
          if (parameters_names == nullptr || parameters_names[i] == nullptr ||
              parameters_values == nullptr) {
            return internal::Error(
                clblast::StatusCode::kInvalidValue,
                "the name or the value of parameter %d is null", i);
          }
          parameters[parameters_names[i]] = parameters_values[i];
        }
        CLBLAST_ASSIGN_OR_RETURN(state, internal::FindDevice(device));
        CLBLAST_ASSIGN_OR_RETURN(
            type,
            internal::TypeOrError(static_cast<clblast::Precision>(precision),
                                  clblast::StatusCode::kInvalidValue));
        return state->database.Apply(
            {kernel_name, type, parameters, "override"});
      }));
}

CLBlastStatusCode CLBlastClearCache() {
  return internal::ToC(clblast::ClearCache());
}

CLBlastStatusCode CLBlastFillCache(cl_device_id device) {
  return internal::ToC(clblast::FillCache(device));
}

const char* CLBlastGetLastErrorMessage() {
  return internal::LastErrorMessage();
}
