#include "clblast/kernels/gemm/parameters.h"

#include <algorithm>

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
  rules.Require(!IsDouble(precision), "VARIANT 2 is not for doubles");
  rules.Require(precision != Precision::kHalf || device.CanWriteTensorMaps(),
                "in half, VARIANT 2 needs NVIDIA's driver 555 or later");
  const GemmParameters only = GemmParameters::Hopper(precision);
  rules.Require(
      p.mwg == only.mwg && p.nwg == only.nwg && p.kwg == only.kwg,
      "with VARIANT 2, MWG x NWG x KWG must be 128 x 128 x 32 in "
      "single precision, 64 x 128 x 16 in complex, and 256 x 128 x 64 in half");
}

void CheckMma(const GemmParameters& p, const DeviceInfo& device,
              Precision precision, ParameterRules& rules) {
  const bool is_half = precision == Precision::kHalf;
  rules.Require(is_half ? device.nvidia_capability >= 80
                        : IsDouble(precision) && device.IsHopper(),
                "VARIANT 3 is for half on NVIDIA's GPUs from Ampere on, and "
                "for doubles on Hopper");
  rules.Require(
      IsPowerOfTwo(p.mwg * p.nwg * p.kwg * p.mdimc * p.ndimc),
      "with VARIANT 3, MWG, NWG, KWG, MDIMC and NDIMC must be powers of two");
  const Index items = p.mdimc * p.ndimc;
  rules.Divides({"8", 8}, {"MDIMC", p.mdimc});
  rules.Divides({"4", 4}, {"NDIMC", p.ndimc});
  rules.AtMost({"MDIMC NDIMC", items}, 256);
  rules.Divides({"4 MDIMC", 4 * p.mdimc}, {"MWG", p.mwg});
  rules.Divides({"4 NDIMC", 4 * p.ndimc}, {"NWG", p.nwg});
  rules.Divides({is_half ? "16" : "8", is_half ? 16 : 8}, {"KWG", p.kwg});
  rules.AtMost({"MWG NWG / (MDIMC NDIMC)", p.mwg * p.nwg / items},
               512 / ValueBytes(precision));
  // The group copies whole lines of a stage, in whole passes.
  const Index pass = items * (is_half ? 8 : 1);
  rules.Require(
      std::max({p.mwg, p.nwg, p.kwg}) <= pass &&
          pass <= std::min(p.mwg, p.nwg) * p.kwg,
      "with VARIANT 3, the group is too large or too small for the tile");
  rules.Require(p.kreg >= 2 && p.kreg <= 8,
                "with VARIANT 3, KREG must be from 2 to 8");
  // Doubles' lines are padded, and Hopper grants more than it reports.
  const Index padding = is_half ? 0 : 4;
  rules.AtMost(
      {"the bytes of KREG tiles",
       p.kreg * (p.mwg + p.nwg) * (p.kwg + padding) * ElementBytes(precision)},
      is_half ? device.local_memory_bytes : 227 * kKiB);
}

}  // namespace

GemmParameters GemmParameters::Hopper(Precision precision) {
  GemmParameters p;
  p.variant = kHopper;
  p.mwg = 512 / ElementBytes(precision);
  p.nwg = 128;
  p.kwg = 128 / ElementBytes(precision);
  p.mdimc = p.ndimc = p.mdima = p.ndimb = 16;
  p.sa = p.sb = 1;
  return p;
}

GemmParameters GemmParameters::Mma(Index rows, Index columns, Index depth,
                                   Index row_warps, Index column_warps,
                                   Index stages) {
  GemmParameters p;
  p.variant = kMma;
  p.kreg = stages;
  p.mwg = rows;
  p.nwg = columns;
  p.kwg = depth;
  p.mdimc = p.mdima = 8 * row_warps;
  p.ndimc = p.ndimb = 4 * column_warps;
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
  rules.AtMost({kVariantField, variant}, kMma);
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
  if (variant == kMma) CheckMma(*this, device, precision, rules);
  return rules.status();
}

DirectParameters DirectParameters::Cpu(Index lanes) {
  DirectParameters p;
  p.variant = kCpu;
  p.wgd = p.vwmd = lanes;
  return p;
}

std::vector<Field> DirectParameters::Fields() {
  return {{kVariantField, &variant}, {"WGD", &wgd},       {"MDIMCD", &mdimcd},
          {"NDIMCD", &ndimcd},       {"MDIMAD", &mdimad}, {"NDIMBD", &ndimbd},
          {"KWID", &kwid},           {"VWMD", &vwmd},     {"VWND", &vwnd},
          {"PADA", &pada},           {"PADB", &padb}};
}

absl::Status DirectParameters::Check(const DeviceInfo& device,
                                     Precision precision) const {
  ParameterRules rules(device);
  rules.AtMost({kVariantField, variant}, kCpu);
  rules.Require(variant != kCpu || device.is_cpu,
                "VARIANT 1 is for CPU devices");
  rules.Positive({{"WGD", wgd}, {"MDIMCD", mdimcd}, {"NDIMCD", ndimcd}});
  rules.AtMost({"WGD", wgd}, kMaxTileSide);
  rules.VectorWidth({"VWMD", vwmd});
  rules.VectorWidth({"VWND", vwnd});
  CLBLAST_RETURN_IF_ERROR(rules.status());
  if (variant == kCpu) return absl::OkStatus();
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
  // If it must, the kernel takes 16 bytes along k at a time, and writes one
  // column of each item at a time.
  rules.LocalMemoryFits(
      std::max(2 * 16 * (wgd + 8), wgd * ndimcd * ValueBytes(precision)));
  return rules.status();
}

std::vector<Field> GemmRoutineParameters::Fields() {
  return {{"XGEMM_MIN_INDIRECT_SIZE", &min_indirect_size}};
}

absl::Status GemmRoutineParameters::Check(const DeviceInfo&, Precision) const {
  return absl::OkStatus();
}

}  // namespace clblast::internal
