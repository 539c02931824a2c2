// Each routine's call and its reference, for the harness to sweep. Where a real
// routine has a complex twin, such as Symv and Hemv, one trial serves both.

#ifndef CLBLAST_TESTING_TRIALS_TRIALS_H_
#define CLBLAST_TESTING_TRIALS_TRIALS_H_

#include "testing/harness/trial.h"

namespace clblast::testing {

void TryRotg(Trial& t);
void TryRotmg(Trial& t);
void TryRot(Trial& t);
void TryRotm(Trial& t);
void TrySwap(Trial& t);
void TryScal(Trial& t);
void TryCopy(Trial& t);
void TryAxpy(Trial& t);
void TryHad(Trial& t);
void TryDot(Trial& t);
void TryDotc(Trial& t);
void TryNrm2(Trial& t);
void TryAsum(Trial& t);
void TrySum(Trial& t);
void TryAmax(Trial& t);
void TryAmin(Trial& t);
void TryMax(Trial& t);
void TryMin(Trial& t);

void TryGemv(Trial& t);
void TryGbmv(Trial& t);
void TryHemv(Trial& t);
void TryHbmv(Trial& t);
void TryHpmv(Trial& t);
void TryTrmv(Trial& t);
void TryTbmv(Trial& t);
void TryTpmv(Trial& t);
void TryTrsv(Trial& t);
void TryTbsv(Trial& t);
void TryTpsv(Trial& t);
void TryGer(Trial& t);
void TryGerc(Trial& t);
void TryHer(Trial& t);
void TryHpr(Trial& t);
void TryHer2(Trial& t);
void TryHpr2(Trial& t);

void TryGemm(Trial& t);
void TrySymm(Trial& t);
void TryHemm(Trial& t);
void TrySyrk(Trial& t);
void TryHerk(Trial& t);
void TrySyr2k(Trial& t);
void TryHer2k(Trial& t);
void TryTrmm(Trial& t);
void TryTrsm(Trial& t);
void TryOmatcopy(Trial& t);

void TryAxpyBatched(Trial& t);
void TryGemmBatched(Trial& t);
void TryGemmStridedBatched(Trial& t);

void TryIm2col(Trial& t);
void TryCol2im(Trial& t);
void TryConvgemm(Trial& t);

// The trial kTry, whose size number kWhich is kSize.
template <int kWhich, size_t kSize, void (*kTry)(Trial&)>
void TryWith(Trial& t) {
  t.Stretch(kWhich, kSize);
  kTry(t);
}

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_TRIALS_TRIALS_H_
