// Every routine's trial, for the tests that go through them all.

#ifndef CLBLAST_TESTING_TRIALS_CATALOG_H_
#define CLBLAST_TESTING_TRIALS_CATALOG_H_

#include <string>
#include <vector>

#include "testing/harness/sweep.h"

namespace clblast::testing {

// What a trial makes of its first three sizes a, b and c.
enum class Shape {
  kVector,      // a elements
  kMatrix,      // a x b
  kBand,        // a x b, with few diagonals
  kSquare,      // a x a
  kSquareBand,  // a x a, with few diagonals
  kProduct,     // a x c times c x b
  kProducts,    // A few of those
  kSided,       // a x b, with a square matrix on either side
  kRankUpdate,  // a x b times its transpose
  kImage,       // A few of a x b, and c filters
};

struct CatalogEntry {
  bool Has(Precision precision) const;

  const char* name;
  const char* precisions;
  TrialFunction function;
  Shape shape;
};

using Catalog = std::vector<CatalogEntry>;

Catalog Level1Routines();
Catalog Level2Routines();
Catalog Level3Routines();
Catalog ExtensionRoutines();

// The one that is so called.
CatalogEntry RoutineNamed(const std::string& name);

// All that the device can run in this precision.
Catalog RoutinesIn(Precision precision);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_TRIALS_CATALOG_H_
