// Makes a GemmVariant of a struct like that in variant.h.

#ifndef CLBLAST_KERNELS_GEMM_DEFINE_VARIANT_H_
#define CLBLAST_KERNELS_GEMM_DEFINE_VARIANT_H_

#include <memory>
#include <vector>

#include "clblast/kernels/gemm/variant.h"

namespace clblast::internal {

template <typename Own>
class GemmKernelOf final : public GemmKernel {
 public:
  explicit GemmKernelOf(const Own& own) : own_(own) {}

  static std::unique_ptr<GemmKernel> Make(const Own& own) {
    return std::make_unique<GemmKernelOf>(own);
  }

  const GemmVariant& variant() const override { return VariantOf<Own>(); }
  std::unique_ptr<GemmKernel> Clone() const override { return Make(own_); }
  std::vector<Field> Fields() override { return own_.Fields(); }
  void Check(ParameterRules& rules) const override { own_.Check(rules); }
  double Seconds(const Planner& planner,
                 const GemmProblem& problem) const override {
    return own_.Seconds(planner, problem);
  }
  void Append(const Planner& planner,
              const GemmProblem& problem) const override {
    own_.Append(planner, problem);
  }
  void AppendEvery(const Planner& planner,
                   const GemmProblem& square) const override {
    own_.AppendEvery(planner, square);
  }

 private:
  Own own_;
};

// The members that a variant with no parameters needs.
template <typename Own>
struct WithoutParameters {  // NOLINT(*-crtp-*): variants stay aggregates.
  static std::vector<Space<Own>> Spaces(const GemmTarget&) { return {}; }
  std::vector<Field> Fields() { return {}; }
  void Check(ParameterRules&) const {}
};

template <typename Own>
const GemmVariant& VariantOf() {
  using Kernel = GemmKernelOf<Own>;
  static constexpr GemmVariant kVariant = {
      Own::kTraits, [] { return Kernel::Make(Own()); },
      [](const GemmTarget& target) {
        std::vector<GemmKernelPtr> kernels;
        for (const Own& own : Own::Defaults(target)) {
          kernels.push_back(Kernel::Make(own));
        }
        return kernels;
      },
      [](const GemmTarget& target) {
        std::vector<Space<GemmKernelPtr>> spaces;
        for (const Space<Own>& own : Own::Spaces(target)) {
          spaces.push_back({own.axes, [own](const auto& values) {
                              return Kernel::Make(own.make(values));
                            }});
        }
        return spaces;
      }};
  return kVariant;
}

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_DEFINE_VARIANT_H_
