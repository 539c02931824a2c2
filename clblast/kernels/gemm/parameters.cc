#include "clblast/kernels/gemm/parameters.h"

namespace clblast::internal {
namespace {

// An item's sums and loads are unrolled. With more, compilers take minutes.
constexpr Index kMaxSumsPerItem = 256;
constexpr Index kMaxRowsLoadedPerItem = 4;
constexpr Index kMaxTileSide = 1024;

void CheckTiled(const GemmParameters& p, Precision precision,
                ParameterRules& rules) {
  const Index items = p.mdimc * p.ndimc;
  rules.GroupFits({"MDIMC NDIMC", items});
  rules.AtMost({"MWG NWG / (MDIMC NDIMC)", p.mwg * p.nwg / items},
               kMaxSumsPerItem);
  rules.AtMost({"KREG", p.kreg}, 64);
  rules.Divides({"KWI", p.kwi}, {"KWG", p.kwg});
  rules.Divides({"MDIMC VWM", p.mdimc * p.vwm}, {"MWG", p.mwg});
  rules.Divides({"MDIMA VWM", p.mdima * p.vwm}, {"MWG", p.mwg});
  rules.Divides({"NDIMC VWN", p.ndimc * p.vwn}, {"NWG", p.nwg});
  rules.Divides({"NDIMB VWN", p.ndimb * p.vwn}, {"NWG", p.nwg});
  if (p.gemmk == 1) {
    rules.Require(p.kwg == 1, "with GEMMK = 1, KWG must be 1");
    rules.Require(p.sa + p.sb == 0, "with GEMMK = 1, SA and SB must be 0");
    rules.Divides({"VWN", p.vwn}, {"KREG", p.kreg});
  } else {
    rules.Require(p.kreg == 1, "with GEMMK = 0, KREG must be 1");
  }
  rules.LocalMemoryFits(p.kwg * (p.sa * p.mwg + p.sb * p.nwg) *
                        ElementBytes(precision));
}

void CheckCpu(const GemmParameters& p, const DeviceInfo& device,
              ParameterRules& rules) {
  rules.Require(device.is_cpu, "VARIANT 1 is for CPU devices");
  rules.Require(p.mdimc * p.ndimc == 1,
                "with VARIANT 1, MDIMC and NDIMC must be 1");
  rules.Divides({"VWM", p.vwm}, {"MWG", p.mwg});
  rules.Divides({"VWM", p.vwm}, {"KWG", p.kwg});
  rules.AtMost({"MWG / VWM", p.mwg / p.vwm}, 8);
  rules.AtMost({"NWG", p.nwg}, 32);
  rules.AtMost({"MWG KWG", p.mwg * p.kwg}, 32 * kKiB);
}

void CheckHopper(const GemmParameters& p, const DeviceInfo& device,
                 Precision precision, ParameterRules& rules) {
  rules.Require(device.IsHopper(), "VARIANT 2 is for NVIDIA's Hopper GPUs");
  rules.Require(
      precision == Precision::kHalf || precision == Precision::kSingle,
      "VARIANT 2 is for half and single precision");
  const GemmParameters only = GemmParameters::Hopper(precision);
  rules.Require(p.mwg == only.mwg && p.nwg == only.nwg && p.kwg == only.kwg,
                "with VARIANT 2, MWG x NWG x KWG must be 128 x 128 x 32, or in "
                "half precision 256 x 128 x 64");
}

}  // namespace

GemmParameters GemmParameters::Hopper(Precision precision) {
  const bool is_half = precision == Precision::kHalf;
  GemmParameters p;
  p.variant = kHopper;
  p.mwg = is_half ? 256 : 128;
  p.nwg = 128;
  p.kwg = is_half ? 64 : 32;
  p.mdimc = p.ndimc = p.mdima = p.ndimb = 16;
  p.sa = p.sb = 1;
  return p;
}

std::vector<Field> GemmParameters::Fields() {
  return {{kVariantField, &variant},
          {"MWG", &mwg},
          {"NWG", &nwg},
          {"KWG", &kwg},
          {"MDIMC", &mdimc},
          {"NDIMC", &ndimc},
          {"MDIMA", &mdima},
          {"NDIMB", &ndimb},
          {"KWI", &kwi},
          {"VWM", &vwm},
          {"VWN", &vwn},
          {"STRM", &strm},
          {"STRN", &strn},
          {"SA", &sa},
          {"SB", &sb},
          {"GEMMK", &gemmk},
          {"KREG", &kreg}};
}

absl::Status GemmParameters::Check(const DeviceInfo& device,
                                   Precision precision) const {
  ParameterRules rules(device);
  rules.AtMost({kVariantField, variant}, kHopper);
  rules.Positive({{"MWG", mwg},
                  {"NWG", nwg},
                  {"KWG", kwg},
                  {"MDIMC", mdimc},
                  {"NDIMC", ndimc},
                  {"KREG", kreg}});
  rules.AtMost({"MWG", mwg}, kMaxTileSide);
  rules.AtMost({"NWG", nwg}, kMaxTileSide);
  rules.AtMost({"KWG", kwg}, kMaxTileSide);
  rules.AtMost({"SA", sa}, 1);
  rules.AtMost({"SB", sb}, 1);
  rules.AtMost({"GEMMK", gemmk}, 1);
  rules.VectorWidth({"VWM", vwm});
  rules.VectorWidth({"VWN", vwn});
  CLBLAST_RETURN_IF_ERROR(rules.status());
  if (variant == kTiled) CheckTiled(*this, precision, rules);
  if (variant == kCpu) CheckCpu(*this, device, rules);
  if (variant == kHopper) CheckHopper(*this, device, precision, rules);
  return rules.status();
}

std::vector<Field> DirectParameters::Fields() {
  return {{"WGD", &wgd},       {"MDIMCD", &mdimcd}, {"NDIMCD", &ndimcd},
          {"MDIMAD", &mdimad}, {"NDIMBD", &ndimbd}, {"KWID", &kwid},
          {"VWMD", &vwmd},     {"VWND", &vwnd},     {"PADA", &pada},
          {"PADB", &padb}};
}

absl::Status DirectParameters::Check(const DeviceInfo& device,
                                     Precision precision) const {
  ParameterRules rules(device);
  rules.Positive({{"WGD", wgd}, {"MDIMCD", mdimcd}, {"NDIMCD", ndimcd}});
  rules.AtMost({"WGD", wgd}, kMaxTileSide);
  rules.VectorWidth({"VWMD", vwmd});
  rules.VectorWidth({"VWND", vwnd});
  CLBLAST_RETURN_IF_ERROR(rules.status());
  rules.GroupFits({"MDIMCD NDIMCD", mdimcd * ndimcd});
  rules.AtMost({"WGD WGD / (MDIMCD NDIMCD)", wgd * wgd / (mdimcd * ndimcd)},
               kMaxSumsPerItem);
  rules.AtMost({"WGD / (MDIMCD NDIMCD)", wgd / (mdimcd * ndimcd)},
               kMaxRowsLoadedPerItem);
  rules.Divides({"KWID", kwid}, {"WGD", wgd});
  rules.Divides({"MDIMCD VWMD", mdimcd * vwmd}, {"WGD", wgd});
  rules.Divides({"MDIMAD VWMD", mdimad * vwmd}, {"WGD", wgd});
  rules.Divides({"NDIMCD VWND", ndimcd * vwnd}, {"WGD", wgd});
  rules.Divides({"NDIMBD VWND", ndimbd * vwnd}, {"WGD", wgd});
  // The kernel takes fewer steps of k at a time if it must, down to one.
  rules.LocalMemoryFits(2 * (wgd + 4) * ValueBytes(precision));
  return rules.status();
}

std::vector<Field> GemmRoutineParameters::Fields() {
  return {{"XGEMM_MIN_INDIRECT_SIZE", &min_indirect_size}};
}

absl::Status GemmRoutineParameters::Check(const DeviceInfo&, Precision) const {
  return absl::OkStatus();
}

}  // namespace clblast::internal
