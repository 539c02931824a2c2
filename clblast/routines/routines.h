// Every routine is a pure function from its arguments to a plan. clblast.h says
// what each computes. None adds a launch unless all its arguments are right.

#ifndef CLBLAST_ROUTINES_ROUTINES_H_
#define CLBLAST_ROUTINES_ROUTINES_H_

#include "clblast/routines/batched.h"
#include "clblast/routines/convolution.h"
#include "clblast/routines/level1.h"
#include "clblast/routines/level2.h"
#include "clblast/routines/level3.h"

#endif  // CLBLAST_ROUTINES_ROUTINES_H_
