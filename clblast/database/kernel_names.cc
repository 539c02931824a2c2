#include "clblast/database/kernel_names.h"

#include <type_traits>

#include "absl/strings/str_join.h"

namespace clblast::internal {
namespace {

Setting SettingOf(const std::vector<Field>& fields) {
  Setting setting;
  for (const Field& field : fields) {
    setting.emplace_back(field.name, *field.value);
  }
  return setting;
}

// Counts through the points of a space. False after the last.
bool Advance(Point& point, const Axes& axes) {
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (++point[axis] < axes[axis].size()) return true;
    point[axis] = 0;
  }
  return false;
}

template <typename Set>
std::vector<std::vector<Candidate>> Enumerate(const DeviceInfo& device,
                                              Precision precision) {
  std::vector<std::vector<Candidate>> spaces;
  for (const auto& space : Set::Spaces(device, precision)) {
    std::vector<Candidate> members;
    Point point(space.axes.size());
    do {
      std::vector<Index> values(point.size());
      for (std::size_t axis = 0; axis < point.size(); ++axis) {
        values[axis] = space.axes[axis][point[axis]];
      }
      Set member = {space.make(values)};
      if (member.Check(device, precision).ok()) {
        members.push_back({point, SettingOf(member.Fields())});
      }
    } while (Advance(point, space.axes));
    if (!members.empty()) spaces.push_back(std::move(members));
  }
  return spaces;
}

template <auto kMember>
constexpr KernelName Named(const char* name) {
  return {name,
          [](Parameters& parameters) { return (parameters.*kMember).Fields(); },
          [](const Parameters& parameters, const DeviceInfo& device,
             Precision precision) {
            return (parameters.*kMember).Check(device, precision);
          },
          Enumerate<std::remove_reference_t<decltype(Parameters().*kMember)>>};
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

std::string ToString(const Setting& setting) {
  return absl::StrJoin(setting, " ", absl::PairFormatter("="));
}

Setting KernelName::Get(Parameters parameters) const {
  return SettingOf(fields(parameters));
}

void KernelName::Set(const Setting& setting, Parameters& parameters) const {
  const std::vector<Field> targets = fields(parameters);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    *targets[i].value = setting[i].second;
  }
}

absl::Span<const KernelName> KernelNames() { return kKernelNames; }

const KernelName* FindKernelName(absl::string_view name) {
  for (const KernelName& kernel : kKernelNames) {
    if (name == kernel.name) return &kernel;
  }
  return nullptr;
}

}  // namespace clblast::internal
