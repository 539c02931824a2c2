#include "testing/trials/catalog.h"

#include <cstring>
#include <stdexcept>

#include "testing/trials/trials.h"

namespace clblast::testing {

bool CatalogEntry::Has(Precision precision) const {
  return std::strchr(precisions, LetterOf(precision)) != nullptr;
}

Catalog Level1Routines() {
  return {
      {"Rotg", "SD", TryRotg, Shape::kVector},
      {"Rotmg", "SD", TryRotmg, Shape::kVector},
      {"Rot", "SD", TryRot, Shape::kVector},
      {"Rotm", "SD", TryRotm, Shape::kVector},
      {"Swap", "SDCZH", TrySwap, Shape::kVector},
      {"Scal", "SDCZH", TryScal, Shape::kVector},
      {"Copy", "SDCZH", TryCopy, Shape::kVector},
      {"Axpy", "SDCZH", TryAxpy, Shape::kVector},
      {"Had", "SDCZH", TryHad, Shape::kVector},
      {"DotDotu", "SDCZH", TryDot, Shape::kVector},
      {"Dotc", "CZ", TryDotc, Shape::kVector},
      {"Nrm2", "SDCZH", TryNrm2, Shape::kVector},
      {"Asum", "SDCZH", TryAsum, Shape::kVector},
      {"Sum", "SDCZH", TrySum, Shape::kVector},
      {"Amax", "SDCZH", TryAmax, Shape::kVector},
      {"Amin", "SDCZH", TryAmin, Shape::kVector},
      {"Max", "SDCZH", TryMax, Shape::kVector},
      {"Min", "SDCZH", TryMin, Shape::kVector},
  };
}

Catalog Level2Routines() {
  return {
      {"Gemv", "SDCZH", TryGemv, Shape::kMatrix},
      {"Gbmv", "SDCZH", TryGbmv, Shape::kBand},
      {"SymvHemv", "SDCZH", TryHemv, Shape::kSquare},
      {"SbmvHbmv", "SDCZH", TryHbmv, Shape::kSquareBand},
      {"SpmvHpmv", "SDCZH", TryHpmv, Shape::kSquare},
      {"Trmv", "SDCZH", TryTrmv, Shape::kSquare},
      {"Tbmv", "SDCZH", TryTbmv, Shape::kSquareBand},
      {"Tpmv", "SDCZH", TryTpmv, Shape::kSquare},
      {"Trsv", "SDCZ", TryTrsv, Shape::kSquare},
      {"Tbsv", "SDCZ", TryTbsv, Shape::kSquareBand},
      {"Tpsv", "SDCZ", TryTpsv, Shape::kSquare},
      {"GerGeru", "SDCZH", TryGer, Shape::kMatrix},
      {"Gerc", "CZ", TryGerc, Shape::kMatrix},
      {"SyrHer", "SDCZH", TryHer, Shape::kSquare},
      {"SprHpr", "SDCZH", TryHpr, Shape::kSquare},
      {"Syr2Her2", "SDCZH", TryHer2, Shape::kSquare},
      {"Spr2Hpr2", "SDCZH", TryHpr2, Shape::kSquare},
  };
}

Catalog Level3Routines() {
  return {
      {"Gemm", "SDCZH", TryGemm, Shape::kProduct},
      {"Symm", "SDCZH", TrySymm, Shape::kSided},
      {"Hemm", "CZ", TryHemm, Shape::kSided},
      {"Syrk", "SDCZH", TrySyrk, Shape::kRankUpdate},
      {"Herk", "CZ", TryHerk, Shape::kRankUpdate},
      {"Syr2k", "SDCZH", TrySyr2k, Shape::kRankUpdate},
      {"Her2k", "CZ", TryHer2k, Shape::kRankUpdate},
      {"Trmm", "SDCZH", TryTrmm, Shape::kSided},
      {"Trsm", "SDCZ", TryTrsm, Shape::kSided},
      {"Omatcopy", "SDCZH", TryOmatcopy, Shape::kMatrix},
  };
}

Catalog ExtensionRoutines() {
  return {
      {"AxpyBatched", "SDCZH", TryAxpyBatched, Shape::kVector},
      {"GemmBatched", "SDCZH", TryGemmBatched, Shape::kProducts},
      {"GemmStridedBatched", "SDCZH", TryGemmStridedBatched, Shape::kProducts},
      {"Im2col", "SDCZH", TryIm2col, Shape::kImage},
      {"Col2im", "SDCZH", TryCol2im, Shape::kImage},
      {"Convgemm", "SDH", TryConvgemm, Shape::kImage},
  };
}

namespace {

Catalog AllRoutines() {
  Catalog all;
  for (const Catalog& part : {Level1Routines(), Level2Routines(),
                              Level3Routines(), ExtensionRoutines()}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

}  // namespace

CatalogEntry RoutineNamed(const std::string& name) {
  for (const CatalogEntry& routine : AllRoutines()) {
    if (routine.name == name) return routine;
  }
  throw std::invalid_argument("there is no routine " + name);
}

Catalog RoutinesIn(Precision precision) {
  Catalog routines;
  if (IsDouble(precision) && !Device().info.has_double) {
    return routines;
  }
  for (const CatalogEntry& routine : AllRoutines()) {
    if (routine.Has(precision)) routines.push_back(routine);
  }
  return routines;
}

}  // namespace clblast::testing
